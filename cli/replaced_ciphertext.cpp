#include "cli/replaced_ciphertext.hpp"

#include <fmt/format.h>

#include "cli/report.hpp"
#include "formats/file/ciphertext.hpp"
#include "formats/file/payload.hpp"
#include "formats/message/suite_ids.hpp"

namespace mdpc::internal::cli {

ReplacedCiphertext::ReplacedCiphertext(const Kernels& kernels, const Destination& output)
    : output_{output}, replaces_data_{output.existing && output.existing->size() != 0 && !output.place().empty()} {
  if (!replaces_data_) { return; }
  try {
    InputFile file{output.place()};
    Ciphertext ciphertext{kernels, file, false};
    if (ciphertext.is_raw()) { return; }
    const Header header{ciphertext.bytes()};
    suite_ids_ = header.suite_ids();
    is_signed_ = header.is_signed();
    const std::size_t least_payload = nonce_bytes + sealed_bytes(is_signed_ ? Spans::trailer_bytes : 0);
    may_be_empty_ = ciphertext.bytes().peek(least_payload + 1).size() == least_payload;
  } catch (const Error& error) { report_detail(error.about(output.name).what()); }
}

bool ReplacedCiphertext::has_other_kind_than(std::span<Recipient* const> recipients) const {
  const auto is_kept = [&](std::uint16_t id) { return std::ranges::count(recipients, id, &Recipient::suite_id) != 0; };
  return !std::ranges::all_of(suite_ids_, is_kept);
}

void ReplacedCiphertext::warn_of_lost_recipients(std::span<Recipient* const> recipients, bool are_by_default) const {
  if (recipients.size() < suite_ids_.size()) {
    report_warning(
        fmt::format("{}: it had {} recipients, and the file that replaces it has {}; to keep them, give each with -r",
                    output_.name, suite_ids_.size(), recipients.size()));
  } else if (are_by_default && has_other_kind_than(recipients)) {
    report_warning(
        fmt::format("{}: it was for another recipient ({}), and the file that replaces it is for the default key; name "
                    "the right one with -r, or use -p",
                    output_.name, list_suites(suite_ids_)));
  }
}

void ReplacedCiphertext::warn_if_empty(const InputFile& input, bool is_command) const {
  const bool is_file = input.status().is_regular();
  if (!replaces_data_ || input.bytes_taken() != 0 || (is_file && may_be_empty_)) { return; }
  report_warning(fmt::format(
      "{}: the file that replaces it holds no data, because {} {}{}", output_.name, input.name(),
      is_command ? "wrote nothing" : "is empty",
      is_file || is_command ? "" : ". If a command before mdpc failed, --exec would have kept the old file"));
}

}  // namespace mdpc::internal::cli
