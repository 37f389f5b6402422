#include "cli/edit/edited_file.hpp"

#include "cli/advice.hpp"
#include "cli/edit/reviser.hpp"
#include "cli/report.hpp"
#include "host/files/output_file.hpp"
#include "host/files/replacement.hpp"
#include "host/streams/memory_stream.hpp"

namespace mdpc::internal::cli {

EditedFile::EditedFile(const Kernels& kernels, const std::string& path) : name_{input_name(path)} {
  const Destination to{path};
  place_ = to.place();
  if (place_.empty()) { throw Error{Reason::usage, "only a plain file can be edited", name_}; }
  if (to.existing) {
    original_.emplace(path);
    if (original_->status().size() > max_edited_bytes) {
      throw Error{Reason::past_limit, "it is past the limit of 256 MiB for editing", name_};
    }
    advising(Reason::not_mdpc, "; to edit it in encrypted form, start with `mdpc encrypt -O`",
             [&] { concerning(name_, [&] { stored_.emplace(kernels, *original_); }); });
  }
  const StagedFile trial{place_, name_, private_mode, true};
}

SecretBytes EditedFile::decrypt(const FindIdentities& find_identities, unsigned threads) {
  SecretBytes text;
  text.reserve(original_.value().status().size());
  MemorySink sink{text};
  concerning(name_, [&] {
    stored_.value().open(find_identities);
    stored_.value().read_segments([&](const SealedStream& segments) { open_stream(segments, sink, threads); });
  });
  return text;
}

void EditedFile::save(const std::function<void(Sink&)>& write) {
  if (original_) {
    Replacement replacement{*original_, original_->status().permissions(), report_problem};
    replacement.keep_attributes();
    write(replacement);
    return replacement.commit();
  }
  if (status_of_link(place_)) {
    throw Error{Reason::io, "another program made it meanwhile, so it was left alone", name_};
  }
  OutputFile output{Destination{place_}, OutputFile::Readers::as_usual, false};
  write(output);
  output.commit();
}

}  // namespace mdpc::internal::cli
