#include "cli/edit/edited_file.hpp"

#include "cli/advice.hpp"
#include "cli/edit/reviser.hpp"
#include "cli/report.hpp"
#include "host/files/replacement.hpp"
#include "host/streams/memory_stream.hpp"

namespace mdpc::internal::cli {

EditedFile::EditedFile(const Kernels& kernels, const std::string& path) : name_{input_name(path)}, to_{path} {
  if (to_.place().empty()) { throw Error{Reason::usage, "only a plain file can be edited", name_}; }
  if (to_.existing) {
    original_.emplace(path);
    if (original_->status().size() > max_edited_bytes) {
      throw Error{Reason::past_limit, "it is past the limit of 256 MiB for editing", name_};
    }
    if (original_->status().size() == 0) {
      throw Error{Reason::empty_input, "it is empty, and so is no encrypted file; remove it, and `edit` makes one",
                  name_};
    }
    advising(Reason::not_mdpc, "; to edit it in encrypted form, start with `mdpc encrypt -O`",
             [&] { concerning(name_, [&] { stored_.emplace(kernels, *original_); }); });
  }
  const StagedFile trial{to_.path, name_, private_mode, true};
}

SecretBytes EditedFile::decrypt(const Engine& engine, const FindIdentities& find_identities,
                                const ExpectedSigners& signers) {
  SecretBytes text;
  text.reserve(original_.value().status().size());
  MemorySink sink{text};
  concerning(name_, [&] {
    if (!is_signed()) { signers.allow_unsigned(); }
    stored_.value().open(find_identities);
    stored_.value().read_segments([&](const SealedStream& segments) { open_data(engine, sink, segments, signers); });
  });
  return text;
}

void EditedFile::save(const std::function<void(Sink&)>& write) {
  if (original_) {
    const mode_t mode = status_of(original_->place()).value_or(original_->status()).permissions();
    Replacement replacement{*original_, mode, report_problem};
    replacement.keep_attributes();
    write(replacement);
    return replacement.commit();
  }
  if (status_of_link(to_.path)) {
    throw Error{Reason::io, "another program made it meanwhile, so it was left alone", name_};
  }
  OutputFile output{to_, OutputFile::Readers::as_usual, false};
  write(output);
  output.commit();
}

}  // namespace mdpc::internal::cli
