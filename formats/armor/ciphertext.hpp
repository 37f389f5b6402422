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

  /// From now on, damaged armor is not thrown. `report` gets the first damage to the base64, whose digits are still
  /// decoded, and any damage that ends the stream.
  void go_on_past_damage(const std::function<void(const Error&)>& report);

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
  std::function<void(const Error&)> report_;
  bool has_ended_at_damage_ = false;
};

}  // namespace mdpc::internal
