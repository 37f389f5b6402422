// The one ciphertext in a text, as a stream of its bytes.
#pragma once

#include "formats/armor/reader.hpp"

namespace mdpc::internal {

/// The stream only ends once the whole text has been read and has shown no second ciphertext.
class ArmoredCiphertext final : public Source {
 public:
  /// Reads up to the ciphertext's BEGIN marker. If there is none, the error says what the input is instead, for which
  /// `start` is a copy of its first bytes.
  ArmoredCiphertext(const Kernels& kernels, Source& text, ByteView start);

  Label label() const { return label_; }
  bool saw_other_text() const { return reader_.other_text().any(); }
  /// Why each ciphertext in the other text so far was too mangled to count as one.
  std::vector<Error> skipped() const;
  std::uint64_t first_line() const { return first_line_; }

  /// From now on, damaged armor ends the stream and is kept in `damage`, instead of being thrown.
  void end_at_damage() { ends_at_damage_ = true; }
  const std::optional<Error>& damage() const { return damage_; }

  std::size_t read(Bytes out) override;
  bool ready() override;
  void interrupt() override { text_.interrupt(); }

 private:
  std::optional<Label> next_ciphertext();
  template <typename Decode>
  void refill(Decode decode);

  Source& text_;
  ArmorReader reader_;
  Label label_ = Label::unknown;
  std::uint64_t first_line_ = 0;
  ByteView decoded_;
  bool ends_at_damage_ = false;
  std::optional<Error> damage_;
};

}  // namespace mdpc::internal
