// The file that `encrypt -f` is about to replace, and what the new one lacks beside it.
#pragma once

#include "core/kernels/kernels.hpp"
#include "formats/message/recipient_and_identity.hpp"
#include "host/files/input_file.hpp"
#include "host/files/output_file.hpp"

namespace mdpc::internal::cli {

class ReplacedCiphertext {
 public:
  /// The output need not replace anything, and what it replaces need not be a ciphertext.
  ReplacedCiphertext(const Kernels& kernels, const Destination& output);

  /// Whether it is for a passphrase or a suite that none of these is.
  bool has_other_kind_than(std::span<Recipient* const> recipients) const;
  /// A header tells only the number of its recipients, and their suites. Those matter if no option named the new ones.
  void warn_of_lost_recipients(std::span<Recipient* const> recipients, bool are_by_default) const;
  bool is_signed() const { return is_signed_; }
  /// For an input that has been read.
  void warn_if_empty(const InputFile& input, bool is_command) const;

 private:
  const Destination& output_;
  bool replaces_data_;
  std::vector<std::uint16_t> suite_ids_;
  bool is_signed_ = false;
  bool may_be_empty_ = false;  ///< It holds less than a block, and its padding hides how much.
};

}  // namespace mdpc::internal::cli
