// Writes one armored block, as RFC 7468 lays it out.
#pragma once

#include "core/kernels/kernels.hpp"
#include "formats/armor/label.hpp"
#include "host/memory.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal {

/// Constant time in the data. Only `finish` writes the END marker, so an abandoned block cannot pass for a whole one.
class ArmorWriter final : public Sink {
 public:
  ArmorWriter(const Kernels& kernels, Sink& sink, Label label);

  void write(ByteView data) override;
  void finish();

 private:
  void write_lines(ByteView data);

  const Base64Kernels& base64_;
  Sink& sink_;
  Label label_;
  bool begun_ = false;
  SecretBytes partial_line_;
  SecretBytes text_;
};

/// The length of the block for so many bytes.
std::uint64_t armored_bytes(Label label, std::uint64_t data_bytes);

/// A whole block at once.
SecretBytes armor(const Kernels& kernels, Label label, ByteView data);

}  // namespace mdpc::internal
