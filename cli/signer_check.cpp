#include "cli/signer_check.hpp"

#include <fmt/chrono.h>

#include "cli/advice.hpp"
#include "cli/key_options.hpp"
#include "formats/armor/markers.hpp"
#include "host/streams/memory_stream.hpp"
#include "host/text.hpp"
#include "keyring/public_key_files.hpp"

namespace mdpc::internal::cli {
namespace {

/// A signer may claim any time, also one that no calendar has.
std::string time_text(std::uint64_t seconds) {
  constexpr std::uint64_t year_10000 = 253'402'300'800;
  if (seconds >= std::min<std::uint64_t>(year_10000, std::numeric_limits<std::time_t>::max())) {
    return fmt::format("{} seconds after 1970", seconds);
  }
  return fmt::format("{:%Y-%m-%d %H:%M:%S} UTC", fmt::gmtime(static_cast<std::time_t>(seconds)));
}

std::string unchecked(const Fingerprint& signer) {
  return fmt::format("signed by {}, but whose key that is was not checked; --from does that", fingerprint_text(signer));
}

}  // namespace

void declare_from(Syntax& syntax, std::vector<std::string>& arguments) {
  syntax.values("--from", "SIGNER", arguments,
                "Insist on this signer: a .pub, its text or SHA256:...; may be repeated");
}

SignerCheck::SignerCheck(Session& session, std::span<const std::string> arguments, Notice notice) : notice_{notice} {
  std::set<std::string> seen;
  for (const std::string& argument : arguments) {
    if (seen.insert(argument).second) { add(session, argument); }
  }
}

// As with a fingerprint, no file can stand in for a key's text.
void SignerCheck::add(Session& session, const std::string& argument) {
  if (const std::optional<Fingerprint> fingerprint = fingerprint_given_to("--from", argument)) {
    names_.try_emplace(*fingerprint);
    return;
  }
  const KeyFile<PublicKey> file =
      advising(Reason::no_key_in_file, "; a fingerprint is given as the argument itself", [&] {
        if (!mentions_begin(bytes_of(argument)) && !looks_like_key_text(argument)) {
          return read_public_key_file(session.key_context(), argument, Purpose::signing);
        }
        MemorySource text{bytes_of(argument)};
        return read_public_key_text(session.key_context(), text, "the text given to --from", Purpose::signing);
      });
  for (const PublicKey& key : file.keys) {
    std::string& name = names_[key.fingerprint()];
    if (name.empty()) { name = key.name; }
  }
}

std::string SignerCheck::name_of(const Fingerprint& signer) const {
  const auto found = names_.find(signer);
  return found == names_.end() ? "" : found->second;
}

ExpectedSigners SignerCheck::for_file(const std::string& name) {
  ExpectedSigners signers{{}, [this, name](const Stamp& stamp) { tell_of(name, stamp); }};
  for (const auto& entry : names_) { signers.fingerprints.insert(entry.first); }
  return signers;
}

void SignerCheck::tell_of(const std::string& name, const Stamp& stamp) {
  const Fingerprint signer = stamp.signer();
  report_detail(fmt::format("{}: signer {}, file id {}, time {}", name, key_title(signer, name_of(signer)),
                            stamp.file_id_text(), time_text(stamp.seconds_since_1970())));
  if (expects_any()) { return; }
  if (notice_ == Notice::each_file) { return report_warning(fmt::format("{}: it is {}", name, unchecked(signer))); }
  const std::scoped_lock lock{mutex_};
  ++files_by_[signer];
}

void SignerCheck::sum_up() const {
  for (const auto& [signer, count] : files_by_) {
    report_warning(fmt::format("{} {} {}", count, count == 1 ? "file is" : "files are", unchecked(signer)));
  }
}

Json SignerCheck::json_of(const std::optional<Stamp>& stamp) const {
  Json object{{"signer", nullptr}, {"signer_checked", stamp && names_.contains(stamp->signer())}};
  if (!stamp) { return object; }
  object["signer"] = fingerprint_text(stamp->signer());
  if (const std::string name = name_of(stamp->signer()); !name.empty()) { object["signer_name"] = name; }
  object.update({{"file_id", stamp->file_id_text()}, {"time", stamp->seconds_since_1970()}});
  return object;
}

}  // namespace mdpc::internal::cli
