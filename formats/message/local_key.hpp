// A message key in this process's memory.
#pragma once

#include "formats/message/message_key.hpp"

namespace mdpc::internal {

class LocalKey final : public MessageKey {
 public:
  /// The creator fills `bytes` before any other use.
  LocalKey(const Kernels& kernels, std::size_t key_bytes) : kernels_{kernels}, key_(key_bytes) {}
  Bytes bytes() { return key_; }

  void seal(const SegmentRun& run, std::size_t piece_bytes) override;
  void open(const SegmentRun& run, std::span<Opened> results) override;
  void open_or_keep(const SegmentRun& run, std::span<Opened> results) override;
  std::unique_ptr<SegmentLocator> locator(Context context) const override;
  bool is_concurrent() const override { return true; }

 private:
  const Kernels& kernels_;
  SecretBytes key_;
};

}  // namespace mdpc::internal
