// An input to decrypt: binary or armored, a file or a raw message.
#pragma once

#include "formats/armor/ciphertext.hpp"
#include "host/error.hpp"
#include "host/streams/lookahead.hpp"

namespace mdpc::internal {

class Ciphertext {
 public:
  /// What becomes of input that is neither a binary file nor armor. It may be a file whose first bytes are damaged.
  enum class IfUnknown : std::uint8_t { refuse, take_as_binary };

  /// Reads just enough to tell the kind. `said_raw` is the user's word for it, which only binary input needs.
  Ciphertext(const Kernels& kernels, Source& input, bool said_raw, IfUnknown if_unknown = IfUnknown::refuse);

  /// What would have been thrown for input that was taken as binary.
  const std::optional<Error>& why_unknown() const { return why_unknown_; }

  bool is_raw() const { return is_raw_; }
  bool is_armored() const { return armor_.has_value(); }
  /// Among what has been read so far.
  bool has_other_text() const { return armor_ && armor_->saw_other_text(); }
  std::vector<Error> skipped() const { return armor_ ? armor_->skipped() : std::vector<Error>{}; }

  /// The binary form, from its first byte.
  Lookahead& bytes() { return decoded_ ? *decoded_ : input_; }

  /// For a salvage: broken armor then looks like a binary form that has lost or gained some bits, or was cut short.
  void go_on_past_broken_armor(const std::function<void(const Error&)>& report) {
    if (armor_) { armor_->go_on_past_damage(report); }
  }

  /// Adds to an error about the binary form where that lies in the armor, if there is any.
  Error explain(const Error& error) const;

 private:
  Lookahead input_;
  std::optional<ArmoredCiphertext> armor_;
  std::optional<Lookahead> decoded_;
  bool is_raw_;
  std::optional<Error> why_unknown_;
};

}  // namespace mdpc::internal
