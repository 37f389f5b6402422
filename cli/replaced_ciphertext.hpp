// The file that `encrypt -f` is about to replace, and what the new one lacks beside it.
#pragma once

#include "cli/output.hpp"
#include "core/kernels/kernels.hpp"
#include "formats/message/recipient_and_identity.hpp"
#include "host/files/input_file.hpp"

namespace mdpc::internal::cli {

class ReplacedCiphertext {
 public:
  /// The output need not replace anything, and what it replaces need not be a ciphertext.
  ReplacedCiphertext(const Kernels& kernels, const Output& output);

  /// Whether it is for a passphrase or a suite that none of these is.
  bool has_other_kind_than(std::span<Recipient* const> recipients) const;
  /// A header tells only the number of its recipients, and their suites. Those matter if no option named the new ones.
  void warn_of_lost_recipients(std::span<Recipient* const> recipients, bool are_by_default) const;
  /// For a new file that is not signed. If the old one is, only -f replaces it, and with a warning.
  void guard_signature(bool is_forced) const;
  /// For an input that has been read.
  void warn_if_empty(const InputFile& input, bool is_command) const;

 private:
  const Output& output_;
  std::vector<std::uint16_t> suite_ids_;
  bool is_signed_ = false;
  bool may_be_empty_ = false;  ///< It holds less than a block, and its padding hides how much.
};

}  // namespace mdpc::internal::cli
