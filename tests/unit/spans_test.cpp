// What readers make of spans that a recipient has tampered with. tests/spans.hpp has the model.
#include "tests/spans.hpp"

#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

using Tampering = std::function<void(ForgedSpans&, SpanPlan)>;

/// Each adds one span, in place of the right one.
std::vector<std::pair<const char*, Tampering>> tamperings() {
  const auto flip = [](std::size_t from_end) {
    return [=](ForgedSpans& stream, SpanPlan plan) { Bytes{stream.add(plan)}.last(from_end)[0] ^= 1; };
  };
  return {
      {"another signer",
       [](ForgedSpans& stream, SpanPlan plan) {
         plan.signer = 1;
         stream.add(plan);
       }},
      {"another file id",
       [](ForgedSpans& stream, SpanPlan plan) {
         plan.file = 1;
         stream.add(plan);
       }},
      {"another time",
       [](ForgedSpans& stream, SpanPlan plan) {
         plan.time = 1;
         stream.add(plan);
       }},
      {"another place",
       [](ForgedSpans& stream, SpanPlan plan) {
         plan.index ^= 1;
         stream.add(plan);
       }},
      {"a segment",
       [](ForgedSpans& stream, SpanPlan plan) {
         stream.add(plan);
         stream.break_segment(63);
       }},
      {"the data", flip(trailer_bytes + 1)},
      {"the key", flip(trailer_bytes)},
      {"ML-DSA's signature", flip(sizeof(SpanSignature))},
      {"Ed25519's signature", flip(64)},
  };
}

TEST_CASE("no span but the signer's own, in its own place, is released", "[signing]") {
  std::size_t round = 0;
  for (const auto& [name, tamper] : tamperings()) {
    for (std::size_t victim = 0; victim < 3; ++victim) {
      if (++round % stride != 0) { continue; }
      CAPTURE(name, victim);
      ForgedSpans stream;
      for (std::size_t i = 0; i < 3; ++i) {
        const SpanPlan plan{.index = i, .data_bytes = i < 2 ? part_bytes : 100};
        i == victim ? tamper(stream, plan) : static_cast<void>(stream.add(plan));
      }
      for (const auto expected : {std::optional<std::size_t>{0}, std::optional<std::size_t>{}}) {
        const auto threads = static_cast<unsigned>(1 + round % 2);
        REQUIRE_FALSE(stream.check_range({}, expected, false, threads));
        stream.check_salvage(expected, threads);
      }
    }
  }
}

TEST_CASE("a file that is all by someone else gives nothing, damaged or not", "[signing]") {
  for (const bool is_damaged : {false, true}) {
    ForgedSpans stream;
    stream.add({.signer = 1});
    if (is_damaged) { stream.break_segment(0); }
    stream.add({.signer = 1, .index = 1, .data_bytes = 5});
    REQUIRE_FALSE(stream.check_range({}, 0, true, 1));
    REQUIRE(stream.check_range({}, 1, true, 1) != is_damaged);
    stream.check_salvage(0, 1);
  }
}

TEST_CASE("spans that are cut off are noticed, also at a span's end", "[signing]") {
  for (const std::size_t left :
       {std::size_t{0}, std::size_t{1}, trailer_bytes - 1, trailer_bytes, 3 * full_piece_bytes}) {
    CAPTURE(left);
    ForgedSpans stream;
    stream.add({});
    stream.add({.index = 1}).resize(left);
    REQUIRE_FALSE(stream.check_range({}, 0, false, 1));
    stream.check_salvage(0, 1);
  }
}

/// One has a wrong signature. Victim 4 is an empty last span, and victim 5 is none.
void add_four_spans(ForgedSpans& stream, std::size_t victim) {
  const std::size_t last_bytes = victim == 4 ? 0 : 100;
  for (std::size_t i = 0; i < 4; ++i) {
    PublicBytes& span = stream.add({.index = i, .data_bytes = i < 3 ? part_bytes : last_bytes});
    if (victim < 5 && i == std::min<std::size_t>(victim, 3)) { span.back() ^= 1; }
  }
}

TEST_CASE("a range checks span 0, those that it touches, and the last if it reaches the end", "[signing][threads]") {
  constexpr std::array<std::uint64_t, 7> places{
      0, part_bytes - 1, part_bytes, 2 * part_bytes + 20'000, 3 * part_bytes, 3 * part_bytes + 1, 9 * part_bytes};
  std::size_t round = 0;
  std::size_t successes = 0;
  for (std::size_t victim = 0; victim < 6; ++victim) {
    ForgedSpans stream;
    add_four_spans(stream, victim);
    for (std::size_t first = 0; first < places.size(); ++first) {
      for (std::size_t last = first; last < places.size(); ++last) {
        if (++round % stride != 0) { continue; }
        CAPTURE(victim, first, last);
        for (const bool can_jump : {false, true}) {
          successes += stream.check_range({places.at(first), places.at(last)}, 0, can_jump, 2) ? 1U : 0U;
        }
      }
    }
  }
  REQUIRE(successes > 100 / stride);
}

TEST_CASE("a lost segment costs its span, even if it held only zeros", "[signing]") {
  LocalKey key{fastest(), max_key_bytes};
  const PublicBytes zeros(3 * full_piece_bytes);
  MemorySource data{zeros};
  PublicBytes segments;
  MemorySink sink{segments};
  seal_spans(key, signer_number(0), data, sink, 1);
  segments[full_segment_bytes] ^= 1;
  MemorySource source{segments};
  const Salvaged result = record_of([&](Sink& out, const DamageReport& report) {
    salvage_spans(fastest(), {key, Context::payload, source, {0, true}}, {}, out, 1, SearchStep::none, report);
  });
  REQUIRE(result.lost.size() == 1);
}

TEST_CASE("spans cannot be opened as plain data", "[signing]") {
  LocalKey key{fastest(), max_key_bytes};
  MemorySource source{{}};
  NullSink nowhere;
  REQUIRE_THROWS_AS(open_stream({key, Context::payload, source, {0, true}}, nowhere, 1), std::logic_error);
}

}  // namespace
}  // namespace mdpc::internal::test
