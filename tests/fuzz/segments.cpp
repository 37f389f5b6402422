// Streams of segments whose tags are right for any length, padding, index and context, and then damaged.
// A plain model of the format says what decrypting, a range of it, salvaging and resealing must give.
// Well-formed streams also lose and gain bytes, and a salvage must then find each segment that is left.
#include "formats/message/local_key.hpp"
#include "tests/fuzz/recipe.hpp"

namespace mdpc::internal::test {
namespace {

constexpr std::array<std::uint8_t, 32> half_key{};

/// How a stream arrives.
struct Supply {
  std::size_t read_bytes;
  bool can_jump;
};

/// Seals text as it is, whatever its padding.
PublicBytes build_segment(Recipe& recipe, std::size_t index, bool is_last) {
  const std::size_t piece_bytes = recipe.mostly(is_last ? recipe.below(64) : full_piece_bytes, full_piece_bytes + 16);
  PublicBytes segment(sealed_bytes(piece_bytes));
  const SegmentRun run{static_cast<Context>(recipe.mostly(2, 4)), recipe.mostly(index, 8), segment.size(), segment};
  std::ranges::fill(run.text(0), static_cast<std::uint8_t>(run.text_bytes() - piece_bytes));
  std::ranges::fill(run.text(0).first(piece_bytes), static_cast<std::uint8_t>('a' + index));
  if (recipe.rarely()) {
    const ByteView ending = recipe.bytes(16);
    std::ranges::copy(ending, run.text(0).last(ending.size()).begin());
  }
  fastest().cipher->seal(half_key, half_key, run);
  return segment;
}

/// The piece in the segment of at most this length, if it is intact.
std::optional<PublicBytes> model_piece(ByteView stream, std::size_t index, std::size_t length = full_segment_bytes) {
  const ByteView rest = stream.subspan(index * full_segment_bytes);
  const ByteView bytes = rest.first(std::min({rest.size(), length, full_segment_bytes}));
  if (bytes.size() < 48 || bytes.size() % 16 != 0) { return std::nullopt; }
  PublicBytes piece{bytes.begin(), bytes.end()};
  const SegmentRun run{Context::payload, index, piece.size(), piece};
  fastest().cipher->open(half_key, half_key, run);
  const std::uint8_t padding = run.text(0).back();
  if (std::ranges::max(run.tag(0)) != 0 || padding < 1 || padding > 16 ||
      std::ranges::count(run.text(0).last(padding), padding) != padding) {
    return std::nullopt;
  }
  piece.resize(run.text_bytes() - padding);
  return bytes.size() < full_segment_bytes || piece.size() == full_piece_bytes ? std::optional{piece} : std::nullopt;
}

struct Result {
  PublicBytes data;
  bool is_whole = true;

  bool operator==(const Result&) const = default;
};

/// The piece in a last segment that stray bytes follow. Only the `lengths` that were sealed can have a right tag.
std::optional<PublicBytes> model_last_piece(ByteView stream, std::size_t index, std::span<const std::size_t> lengths) {
  for (const std::size_t length : lengths) {
    if (auto piece = model_piece(stream, index, length)) { return piece; }
  }
  return std::nullopt;
}

Result model(ByteView stream, Range range, std::span<const std::size_t> lengths = {}) {
  Result result;
  const std::uint64_t last = (range.end > range.begin ? range.end - 1 : range.begin) / full_piece_bytes;
  const std::size_t final = stream.size() / full_segment_bytes;
  for (std::size_t i = std::min<std::size_t>(range.begin / full_piece_bytes, final); i <= std::min(last, final); ++i) {
    std::optional<PublicBytes> piece = model_piece(stream, i);
    if (!piece) {
      piece = model_last_piece(stream, i, lengths);
      if (piece && range.end > i * full_piece_bytes + piece->size()) { piece.reset(); }
    }
    if (!piece) { return {result.data, false}; }
    const auto place = [&](std::uint64_t at) {
      return std::min(std::max(at, i * full_piece_bytes) - i * full_piece_bytes, piece->size());
    };
    append(result.data, ByteView{*piece}.first(place(range.end)).subspan(place(range.begin)));
  }
  return result;
}

template <typename Action>
Result product(ByteView stream, Supply supply, Action action) {
  LocalKey key{fastest(), max_key_bytes};
  Trickle source{stream, supply.read_bytes, supply.read_bytes, supply.can_jump};
  Result result;
  MemorySink sink{result.data};
  result.is_whole = !error_of([&] { action(SealedStream{key, Context::payload, source, {}}, sink); });
  return result;
}

Result opened(ByteView stream, Supply supply, Range range) {
  return product(stream, supply, [&](const SealedStream& sealed, Sink& sink) { open_stream(sealed, sink, 1, range); });
}

Salvaged salvaged(ByteView stream, Supply supply, SearchStep step) {
  LocalKey key{fastest(), max_key_bytes};
  Trickle source{stream, supply.read_bytes, supply.read_bytes, supply.can_jump};
  return salvaged_segments(key, source, step);
}

/// Without a search, each segment counts only in its place. One with a search sees at least the same damage.
void check_salvage(ByteView stream, Supply supply, const Result& whole, std::span<const std::size_t> lengths) {
  for (const SearchStep step : {SearchStep::binary, SearchStep::armor}) {
    const Salvaged saved = salvaged(stream, supply, step);
    require(saved.is_silent() == whole.is_whole && (!whole.is_whole || saved.data == whole.data),
            "a search misjudges a stream");
  }
  const Salvaged saved = salvaged(stream, supply, SearchStep::none);
  require(saved.is_silent() == whole.is_whole, "salvage misjudges a stream");
  require(!whole.is_whole || saved.data == whole.data, "salvage changes an intact stream");
  for (std::size_t i = 0; i <= stream.size() / full_segment_bytes; ++i) {
    const std::optional<PublicBytes> piece = model_piece(stream, i);
    // A last segment amid others may end the data, or be passed over.
    if (!piece && model_last_piece(stream, i, lengths)) { break; }
    require(saved.has_lost(i) != piece.has_value(), "salvage names the wrong ranges");
    require(!piece || same(saved.piece(i), *piece), "salvage gives the wrong piece");
  }
}

/// The data may be all 0x10, which looks like the padding that the search goes by.
void check_search(Recipe& recipe, Supply supply) {
  LocalKey key{fastest(), max_key_bytes};
  const std::size_t pieces = recipe.below(5);
  const std::size_t data_bytes = pieces * full_piece_bytes + recipe.mostly(40, full_piece_bytes);
  const Original original{key, recipe.rarely() ? PublicBytes(data_bytes, 0x10) : Seeded{1}.bytes(data_bytes)};
  PublicBytes stream = original.stream();
  for (std::size_t edits = 1 + recipe.below(4); edits > 0; --edits) { recipe.splice(stream, 40000); }
  if (recipe.rarely()) { stream.resize(stream.size() + recipe.below(65536)); }
  original.check(salvaged(stream, supply, recipe.rarely() ? SearchStep::armor : SearchStep::binary), stream);
}

/// There and back again, so that the model can read it.
void check_resealing(ByteView stream, Supply supply, const Result& whole) {
  LocalKey other{fastest(), max_key_bytes};
  other.bytes().front() = other.bytes().back() = 1;
  const Result there =
      product(stream, supply, [&](const SealedStream& sealed, Sink& sink) { reseal_stream(sealed, other, sink, 1); });
  require(model(there.data, {}) == Result{{}, false}, "the old key still opens a resealed stream");
  const Result back = product(there.data, supply, [&](const SealedStream& sealed, Sink& sink) {
    reseal_stream({other, sealed.context, sealed.segments, {}}, sealed.key, sink, 1);
  });
  const Result found = model(back.data, {});
  require(there.is_whole == whole.is_whole && found.is_whole == whole.is_whole, "resealing hides or adds damage");
  // Of a damaged stream, the whole batch that holds the damage is lost.
  const std::size_t kept = whole.is_whole ? whole.data.size() : std::min(found.data.size(), whole.data.size());
  require(same(found.data, ByteView{whole.data}.first(kept)), "resealing changes the data");
}

}  // namespace

void fuzz(Recipe recipe) {
  const Supply supply{65536 / (1 + recipe.below(64)), recipe.below(2) == 1};
  const std::size_t job = recipe.below(4);
  if (job == 3) { return check_search(recipe, supply); }

  PublicBytes stream;
  std::vector<std::size_t> lengths(1 + recipe.mostly(recipe.below(3), 9));
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    PublicBytes segment = build_segment(recipe, i, i + 1 == lengths.size());
    lengths[i] = segment.size();
    recipe.spoil(segment);
    append(stream, segment);
  }
  if (recipe.rarely()) { stream.resize(stream.size() + recipe.below(40000)); }
  const Result whole = model(stream, {});

  if (job == 0) {
    Range range;
    range.begin = recipe.below(65536);
    if (!recipe.rarely()) { range.end = range.begin + recipe.below(65536); }
    require(opened(stream, supply, range) == model(stream, range, lengths), "a range differs from the model's");
  } else if (job == 1) {
    check_salvage(stream, supply, whole, lengths);
  } else {
    require(opened(stream, supply, {}) == whole, "a stream differs from the model's");
    check_resealing(stream, supply, whole);
    if (whole.is_whole && lengths.size() > 1) { reach_planted_bug(); }
  }
}

}  // namespace mdpc::internal::test
