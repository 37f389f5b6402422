// Streams of spans whose segments have right tags, as a recipient could make them: spans of other signers, files and
// places, with any bytes in their stamps and signatures, and cut anywhere. tests/spans.hpp has the model.
#include "tests/spans.hpp"

#include "tests/fuzz/recipe.hpp"

namespace mdpc::internal::test {
namespace {

/// The ends of a trailer hold the most structure: the hint, and Ed25519's signature.
void spoil_span(Recipe& recipe, PublicBytes& span, bool is_last) {
  if (recipe.below(4) != 3) { return; }
  const std::size_t from_end = recipe.below(2) == 0 ? recipe.below(128) : recipe.below(trailer_bytes + 64);
  const Bytes tail = Bytes{span}.last(std::min(from_end, span.size()));
  ByteView patch = recipe.bytes(64);
  take_front(tail, patch);
  if (is_last && recipe.rarely()) { span.resize(recipe.below(std::min<std::size_t>(span.size() + 32, 65536))); }
}

/// A place in the data that is near the start of a part.
std::uint64_t place_near_a_part(Recipe& recipe) {
  const std::uint64_t start = recipe.below(4) * part_bytes;
  return recipe.rarely() ? start - std::min<std::uint64_t>(start, recipe.below(4)) : start + recipe.mostly(0, 40000);
}

}  // namespace

void fuzz(Recipe recipe) {
  // A full span takes long, so most streams have none.
  const std::size_t count = 1 + recipe.mostly(0, 3);
  const std::size_t job = recipe.below(3);
  const auto expected = recipe.below(2) == 0 ? std::optional<std::size_t>{0} : std::nullopt;
  ForgedSpans stream;
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_last = i + 1 == count;
    const SpanPlan plan{recipe.mostly(0, 2), static_cast<std::uint8_t>(recipe.mostly(0, 2)),
                        static_cast<std::uint8_t>(recipe.mostly(0, 2)), recipe.mostly(i, 3),
                        is_last ? recipe.mostly(recipe.below(16), 40000) : part_bytes};
    spoil_span(recipe, stream.add(plan), is_last);
    if (recipe.rarely()) { stream.break_segment(recipe.below(64)); }
  }

  if (job == 0) {
    if (stream.check_range({}, expected, false, 1) && count > 1) { reach_planted_bug(); }
  } else if (job == 1) {
    const std::uint64_t begin = place_near_a_part(recipe);
    stream.check_range({begin, std::max(begin, place_near_a_part(recipe))}, expected, recipe.below(2) == 0, 1);
  } else {
    stream.check_salvage(expected, 1);
  }
}

}  // namespace mdpc::internal::test
