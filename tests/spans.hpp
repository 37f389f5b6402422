// Streams of spans as a recipient could forge them, and a plain model of what a reader must make of each.
// It builds spans from docs/formats.md, and shares only the signature scheme and the segments with the product.
#pragma once

#include <map>

#include "core/kem/catalogue.hpp"
#include "formats/message/local_key.hpp"
#include "formats/signature/span_salvage.hpp"
#include "formats/signature/span_stream.hpp"
#include "tests/salvaged.hpp"

namespace mdpc::internal::test {

inline constexpr std::size_t part_bytes = 1'043'179;
inline constexpr std::size_t trailer_bytes = 5'397;

/// Signer 0 or 1.
inline const Signer& signer_number(std::size_t number) {
  static const LocalSigner first{fastest(), Seeded{10}.bytes(seed_bytes)};
  static const LocalSigner second{fastest(), Seeded{11}.bytes(seed_bytes)};
  return number == 0 ? first : second;
}

inline ExpectedSigners expecting(std::optional<std::size_t> number) {
  if (!number) { return {}; }
  return {{signing_suite.fingerprint(signer_number(*number).public_key())}, {}};
}

/// What a span is signed as. Two spans have the same stamp if their first three fields are the same.
struct SpanPlan {
  std::size_t signer = 0;
  std::uint8_t file = 0;
  std::uint8_t time = 0;
  std::size_t index = 0;
  std::size_t data_bytes = part_bytes;

  auto operator<=>(const SpanPlan&) const = default;
  bool has_stamp_of(const SpanPlan& other) const {
    return signer == other.signer && file == other.file && time == other.time;
  }

  PublicBytes span() const {
    PublicBytes stamp;
    append(stamp, signer_number(signer).public_key());
    append(stamp, big_endian<32>(file));
    append(stamp, big_endian<8>(time));
    PublicBytes bytes = Seeded{index + 16 * file}.bytes(data_bytes);
    SpanDigest digest{};
    platform::hash(platform::Hash::sha512, digest, {stamp, big_endian<8>(index), bytes});
    append(bytes, stamp);
    append(bytes, signer_number(signer).sign(digest));
    return bytes;
  }
};

class ForgedSpans {
 public:
  /// Only the last is not full. It returns the span's bytes, which may be changed until the next call of any member.
  PublicBytes& add(const SpanPlan& plan) {
    static std::map<SpanPlan, PublicBytes> full_spans;  // They are slow to make.
    if (plan.data_bytes == part_bytes && !full_spans.contains(plan)) { full_spans[plan] = plan.span(); }
    const PublicBytes genuine = plan.data_bytes == part_bytes ? full_spans[plan] : plan.span();
    return spans_.emplace_back(Entry{plan, genuine, genuine, std::nullopt}).bytes;
  }

  /// One of the segments of the span that was last added will have a wrong tag.
  void break_segment(std::size_t segment) {
    spans_.back().broken_segment =
        std::min(segment, (std::max<std::size_t>(spans_.back().bytes.size(), 1) - 1) / 16384);
  }

  /// Compares a reading of the range with the model. True if it succeeds.
  bool check_range(Range range, std::optional<std::size_t> expected, bool can_jump, unsigned threads) {
    PublicBytes wanted;
    std::optional<Failure> failure;
    for (std::size_t i = 0; i < spans_.size() && !failure; ++i) {
      if (!is_needed(i, range)) { continue; }
      failure = failure_at(i, expected);
      if (!failure) { append(wanted, range.share_of(part(i), i * part_bytes)); }
    }
    PublicBytes data;
    MemorySink sink{data};
    Trickle source{segments(), 1 << 20, 1, can_jump};
    const auto error =
        error_of([&] { open_spans(fastest(), sealed(source), expecting(expected), sink, threads, range); });
    require((error ? std::optional{error->failure()} : std::nullopt) == failure,
            fmt::format("a reader misjudges spans: {}", error ? error->what() : "it accepts them"));
    require(data == wanted, "a reader releases the wrong data");
    return !error;
  }

  /// The same for a salvage, and for the judgement of a verification.
  void check_salvage(std::optional<std::size_t> expected, unsigned threads) {
    const auto is_accepted = [&](std::size_t i) { return is_signed(i) && is_by(i, expected); };
    std::optional<std::size_t> first;
    bool has_any_signed = false;
    for (std::size_t i = spans_.size(); i-- > 0;) {
      if (is_accepted(i)) { first = i; }
      has_any_signed = has_any_signed || is_signed(i);
    }

    std::optional<Failure> failure;
    for (std::size_t i = 0; i < spans_.size() && !failure; ++i) { failure = failure_at(i, expected); }
    require(salvaged(expected, threads, SearchStep::none).second == failure, "verify differs from decrypt");

    const auto [result, outcome] = salvaged(expected, threads, SearchStep::binary);
    if (!first && has_any_signed) {
      return require(outcome == Failure::signer && result.data.empty(), "another's spans were salvaged");
    }
    require(outcome == (failure ? std::optional{Failure::damaged} : std::nullopt), "a salvage misjudges spans");
    for (std::size_t i = 0; i < spans_.size(); ++i) {
      const Range place{i * part_bytes, (i + 1) * part_bytes};
      const bool is_kept = first && is_signed(i) && spans_[i].plan.has_stamp_of(spans_[*first].plan);
      const bool is_lost = std::ranges::any_of(
          result.lost, [&](Range lost) { return lost.begin <= place.begin && place.end <= lost.end; });
      require(is_lost != is_kept, fmt::format("span {} is misjudged", i));
      require(is_lost || same(place.share_of(result.data, 0), part(i)), fmt::format("part {} is wrong", i));
    }
  }

 private:
  struct Entry {
    SpanPlan plan;
    PublicBytes genuine;
    PublicBytes bytes;
    std::optional<std::size_t> broken_segment;
  };

  ByteView part(std::size_t i) const { return ByteView{spans_[i].genuine}.first(spans_[i].plan.data_bytes); }
  bool is_by(std::size_t i, std::optional<std::size_t> expected) const {
    return !expected || spans_[i].plan.signer == expected;
  }
  bool is_signed(std::size_t i) const {
    return spans_[i].bytes == spans_[i].genuine && spans_[i].plan.index == i && !spans_[i].broken_segment;
  }

  std::optional<Failure> failure_at(std::size_t i, std::optional<std::size_t> expected) const {
    if (!is_signed(i) || !spans_[i].plan.has_stamp_of(spans_[0].plan)) { return Failure::damaged; }
    return is_by(i, expected) ? std::nullopt : std::optional{Failure::signer};
  }

  /// A reader cannot tell an empty last part from one that the padding hides.
  bool is_needed(std::size_t i, Range range) const {
    const std::uint64_t start = i * part_bytes;
    const bool starts_before_end = range.end > start || range.begin >= start;
    if (i + 1 < spans_.size()) { return i == 0 || (starts_before_end && range.begin < start + part_bytes); }
    return starts_before_end || (range.end == start && spans_[i].bytes.size() / 16 <= trailer_bytes / 16);
  }

  SealedStream sealed(Source& source) { return {key_, Context::payload, source, {0, true}}; }

  ByteView segments() {
    if (!segments_.empty()) { return segments_; }
    PublicBytes all;
    for (const Entry& span : spans_) { append(all, span.bytes); }
    MemorySource source{all};
    MemorySink sink{segments_};
    seal_stream(key_, Context::payload, source, sink, 1);
    for (std::size_t i = 0; i < spans_.size(); ++i) {
      if (const auto broken = spans_[i].broken_segment) { segments_.at((64 * i + *broken) * 16432) ^= 1; }
    }
    return segments_;
  }

  std::pair<Salvaged, std::optional<Failure>> salvaged(std::optional<std::size_t> expected, unsigned threads,
                                                       SearchStep step) {
    MemorySource source{segments()};
    std::optional<Error> error;
    Salvaged result = record_of([&](Sink& sink, const DamageReport& report) {
      error =
          error_of([&] { salvage_spans(fastest(), sealed(source), expecting(expected), sink, threads, step, report); });
    });
    std::optional<Failure> failure = result.is_silent() ? std::nullopt : std::optional{Failure::damaged};
    if (error) { failure = error->failure(); }
    return {std::move(result), failure};
  }

  LocalKey key_{fastest(), max_key_bytes};
  std::vector<Entry> spans_;
  PublicBytes segments_;
};

}  // namespace mdpc::internal::test
