// A fuzzer's input, read as a list of choices. From those each fuzzer builds data whose checks and tags are right, so
// that mutations reach what lies behind them.
#pragma once

#include <cstdlib>
#include <utility>

#include "tests/salvaged.hpp"
#include "tests/tool.hpp"

namespace mdpc::internal::test {

/// Every input is a recipe: past its end all choices are zero. Zero is the well-formed choice.
class Recipe {
 public:
  explicit Recipe(ByteView bytes) : rest_{bytes} {}

  bool has_more() const { return !rest_.empty(); }

  /// `bound` is at most 65,536.
  std::size_t below(std::size_t bound) {
    std::array<std::uint8_t, 2> number{};
    take_front(Bytes{number}.last(bound > 256 ? 2 : 1), rest_);
    return read_big_endian<std::uint16_t>(number) % bound;
  }

  bool rarely() { return below(8) == 7; }

  /// Most often the right value.
  std::size_t mostly(std::size_t right, std::size_t bound) { return rarely() ? below(bound) : right; }

  /// As many bytes as the recipe says, and at most `most`.
  ByteView bytes(std::size_t most) {
    const std::size_t count = below(most + 1);
    const ByteView taken = rest_.first(std::min(count, rest_.size()));
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  ByteView rest() { return std::exchange(rest_, {}); }

  /// Now and then overwrites a few bytes, cuts some off, or appends some. True if it changed any.
  bool spoil(PublicBytes& data) {
    if (!rarely()) { return false; }
    const PublicBytes before = data;
    const std::size_t at = below(std::min<std::size_t>(data.size() + 1, 65536));
    const ByteView patch = bytes(20);
    data.resize(patch.empty() ? at : std::max(data.size(), at + patch.size()));
    std::ranges::copy(patch, Bytes{data}.subspan(at).begin());
    return data != before;
  }

  /// Removes a run of bytes, puts in another, or both. Either may be a few bytes or, with `most`, very many.
  void splice(PublicBytes& data, std::size_t most) {
    const auto length = [&] { return rarely() ? below(most) : below(4); };
    const std::size_t block = below(data.size() / 256 + 1);
    const std::size_t at = std::min(256 * block + below(256), data.size());
    const std::size_t removed = length();
    PublicBytes added = Seeded{at}.bytes(length());
    if (rarely()) { std::ranges::fill(added, static_cast<std::uint8_t>(below(256))); }
    data = spliced(data, at, removed, added);
  }

 private:
  ByteView rest_;
};

/// Each fuzzer calls this where all checks and tags have been passed. With MDPC_PLANTED set it is a bug there, which
/// scripts/evidence.sh requires the fuzzer to reach and AddressSanitizer to report.
inline void reach_planted_bug() {
  static const bool planted = std::getenv("MDPC_PLANTED") != nullptr;
  if (!planted) { return; }
  PublicBytes buffer(1);
  volatile std::uint8_t* const volatile start = buffer.data();
  start[1] = 0;
}

/// What each fuzzer defines. An Error is a refusal; any exception that escapes is a finding.
void fuzz(Recipe recipe);

}  // namespace mdpc::internal::test

// NOLINTBEGIN(readability-identifier-naming,misc-definitions-in-headers,misc-use-internal-linkage)
extern "C" {

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  mdpc::internal::test::fuzz(mdpc::internal::test::Recipe{{data, size}});
  return 0;
}

// In place of libsodium's. Its guard pages cost system calls, and AddressSanitizer's own are closer.
void* sodium_malloc(std::size_t bytes) { return std::aligned_alloc(64, bytes); }
void sodium_free(void* memory) { std::free(memory); }
}
// NOLINTEND(readability-identifier-naming,misc-definitions-in-headers,misc-use-internal-linkage)
