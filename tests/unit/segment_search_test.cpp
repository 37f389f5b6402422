// Finding segments that stray bytes follow, or that are out of their places.
#include "formats/message/segment_search.hpp"

#include "formats/message/local_key.hpp"
#include "tests/salvaged.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

std::unique_ptr<LocalKey> seeded_key(std::size_t bytes = max_key_bytes) {
  auto key = std::make_unique<LocalKey>(fastest(), bytes);
  std::ranges::copy(Seeded{bytes}.bytes(bytes), key->bytes().begin());
  return key;
}

Salvaged searched(MessageKey& key, ByteView stream, SearchStep step = SearchStep::binary, unsigned threads = 1) {
  Trickle source{stream, 200'000, stream.size(), true};
  return salvaged_segments(key, source, step, threads);
}

PublicBytes joined(std::initializer_list<ByteView> parts) {
  PublicBytes out;
  for (const ByteView part : parts) { append(out, part); }
  return out;
}

TEST_CASE("tags alone give a segment's length and its index", "[salvage]") {
  Seeded random{1};
  for (const std::size_t key_bytes : {max_key_bytes / 2, max_key_bytes}) {
    const auto key = seeded_key(key_bytes);
    const auto locator = key->locator(Context::payload);
    for (const std::size_t piece_bytes : {std::size_t{0}, std::size_t{16}, full_piece_bytes - 1, full_piece_bytes}) {
      for (const std::uint64_t index : {std::uint64_t{0}, std::uint64_t{77}, max_segments - 1}) {
        CAPTURE(key_bytes, piece_bytes, index);
        const PublicBytes segment = sealed_piece(*key, index, random.bytes(piece_bytes));
        const PublicBytes junk = random.bytes(random.below(20000));
        REQUIRE(locator->segment_starting(index, joined({segment, junk})) == segment.size());
        REQUIRE_FALSE(locator->segment_starting(index + 1, segment));
        const auto found = locator->segment_ending(joined({junk, segment}));
        REQUIRE((found && found->index == index && found->bytes == segment.size()));
        REQUIRE_FALSE(locator->segment_ending(ByteView{segment}.subspan(1)));
        REQUIRE_FALSE(key->locator(Context::raw_message)->segment_ending(segment));
      }
    }
    REQUIRE_FALSE(locator->segment_ending(sealed_piece(*key, max_segments, {})));
  }
}

TEST_CASE("a full segment is seen at any offset, and once even if its data looks like padding", "[salvage]") {
  const auto key = seeded_key();
  const PublicBytes segment = sealed_piece(*key, 5, PublicBytes(full_piece_bytes, 0x10));
  for (const std::size_t offset : {std::size_t{0}, std::size_t{1}, std::size_t{4007}, full_segment_bytes - 1}) {
    const PublicBytes bytes = joined({Seeded{2}.bytes(offset), segment, Seeded{3}.bytes(full_segment_bytes - offset)});
    REQUIRE(key->locator(Context::payload)->padded_like_full_segments(bytes) == std::vector{offset});
  }
}

TEST_CASE("every segment that lost and inserted bytes have spared is recovered", "[salvage]") {
  const auto key = seeded_key();
  for (std::size_t seed = 0; seed < 200; seed += stride) {
    CAPTURE(seed);
    Seeded random{seed};
    const Original original{*key, random.bytes(random.below((seed % 20 == 0 ? 90 : 8) * full_piece_bytes))};
    const auto length = [&] {
      return std::array{std::size_t{0}, random.below(20), random.below(50000), full_segment_bytes}.at(random.below(4));
    };
    PublicBytes stream = original.stream();
    for (std::size_t edits = random.below(5); edits > 0; --edits) {
      const std::size_t anywhere = random.below(stream.size() + 1);
      const std::size_t at = random.below(3) == 0 ? anywhere - anywhere % full_segment_bytes : anywhere;
      const std::size_t removed = length();
      stream = spliced(stream, at, removed, random.bytes(length()));
    }
    stream.resize(stream.size() + length(), seed % 2 == 0 ? 0x00 : 0xFF);
    REQUIRE_NOTHROW(original.check(searched(*key, stream, SearchStep::binary, 3), stream));
  }
}

TEST_CASE("a gap may be longer than the search looks ahead", "[salvage][threads]") {
  const auto key = seeded_key();
  const Original original{*key, Seeded{4}.bytes(2 * SegmentSearch::lookahead_bytes)};
  const PublicBytes stream = spliced(original.stream(), 20000, 3);
  const Salvaged result = searched(*key, stream, SearchStep::binary, 3);
  REQUIRE(result.data == spliced(original.data, full_piece_bytes, full_piece_bytes, PublicBytes(full_piece_bytes)));
  REQUIRE(result.flaws == "3 bytes are missing before byte 32861, where the segments go on\n");
  REQUIRE(searched(*key, stream, SearchStep::none).lost.at(0).end == Range::to_the_end);
}

TEST_CASE("indices only rise, and a stray copy of a later segment costs no other", "[salvage]") {
  const auto key = seeded_key();
  const Original original{*key, Seeded{5}.bytes(5 * full_piece_bytes + 9)};
  const std::vector<PublicBytes>& s = original.segments;
  REQUIRE(searched(*key, joined({s[0], s[1], s[0], s[1], s[2], s[3], s[4], s[5]})).data == original.data);
  for (const ByteView copy : {ByteView{s[4]}, ByteView{s[5]}}) {
    const Salvaged result = searched(*key, spliced(original.stream(), full_segment_bytes, copy.size(), copy));
    REQUIRE((result.lost.size() == 1 && result.has_lost(1) && !result.has_lost(2) && result.flaws.empty()));
  }
}

TEST_CASE("a jump past the true end leaves the end in doubt", "[salvage]") {
  const auto key = seeded_key();
  const std::size_t last = 2 * SegmentSearch::lookahead_bytes / full_segment_bytes;
  PublicBytes stream = sealed_piece(*key, last + 5, PublicBytes(full_piece_bytes, 1));
  stream.resize(last * full_segment_bytes);
  append(stream, sealed_piece(*key, last, {}));
  const Salvaged result = searched(*key, stream);
  REQUIRE((result.has_lost(last) && !result.has_lost(last + 5) && result.lost.back().end == Range::to_the_end));
}

TEST_CASE("an index cannot ask for zeros without end", "[salvage]") {
  const auto key = seeded_key();
  const PublicBytes piece(full_piece_bytes, 1);
  const std::uint64_t too_far = SegmentSearch::most_missing_bytes / full_piece_bytes + 8;
  const PublicBytes stream = joined({sealed_piece(*key, max_segments - 2, piece), sealed_piece(*key, too_far, piece),
                                     sealed_piece(*key, 9, bytes_of("end"))});
  const Salvaged result = searched(*key, stream);
  REQUIRE(result.data == joined({PublicBytes(9 * full_piece_bytes), bytes_of("end")}));
  REQUIRE(result.mentions("the segment at byte 0 belongs at byte"));
}

TEST_CASE("the walks back from a tag are limited, whatever the data", "[salvage]") {
  const auto key = seeded_key();
  PublicBytes decoys(full_piece_bytes, 0x10);
  for (std::size_t i = 0; i < decoys.size(); i += 32) { decoys[i] = 0; }
  // Each of these asks for 512 walks. The limit is reached before the segment that follows them, and has risen again
  // by the time of the one after the junk.
  const PublicBytes spoiled = spliced(sealed_piece(*key, 0, decoys), 0, 1);
  PublicBytes stream;
  for (std::size_t i = 0; i < 50; ++i) { append(stream, spoiled); }
  append(stream, sealed_piece(*key, 1, Seeded{6}.bytes(full_piece_bytes)));
  append(stream, Seeded{7}.bytes(2 * SegmentSearch::lookahead_bytes + 1));
  append(stream, sealed_piece(*key, 2, decoys));
  append(stream, Seeded{8}.bytes(100));
  const Salvaged result = searched(*key, stream);
  REQUIRE((result.has_lost(1) && same(result.piece(2), decoys)));
}

TEST_CASE("stray bytes are counted, and a blank tail gives no zeros", "[salvage]") {
  const auto key = seeded_key();
  const Original original{*key, Seeded{9}.bytes(full_piece_bytes + 100)};
  for (const SearchStep step : {SearchStep::none, SearchStep::binary}) {
    for (const std::size_t count : {std::size_t{2}, std::size_t{16}, 3 * SegmentSearch::lookahead_bytes}) {
      const Salvaged result = searched(*key, joined({original.stream(), PublicBytes(count)}), step);
      REQUIRE((result.data == original.data && result.lost.empty()));
      REQUIRE(result.flaws == fmt::format("{} stray bytes follow its end\n", count));
    }
  }
  const PublicBytes on_tape = joined({original.stream(), PublicBytes(2 * SegmentSearch::lookahead_bytes)});
  MemorySource pipe{on_tape};
  REQUIRE(salvaged_segments(*key, pipe, SearchStep::binary).flaws.starts_with("at least"));

  const Salvaged cut = searched(*key, joined({original.segments[0], PublicBytes(100'000)}));
  REQUIRE((same(cut.data, original.piece(0)) && cut.has_lost(1)));
}

TEST_CASE("stray bytes stop a reader only if its range passes the end of the data", "[salvage]") {
  const auto key = seeded_key();
  const Original original{*key, Seeded{10}.bytes(full_piece_bytes + 100)};
  const std::size_t size = original.data.size();
  for (const std::size_t padding : {1U, 32U, 100'000U}) {
    for (const bool can_jump : {false, true}) {
      const PublicBytes stream = joined({original.stream(), PublicBytes(padding)});
      PublicBytes data;
      const auto open = [&](Range range) {
        Trickle source{stream, 50000, padding, can_jump};
        MemorySink sink{data};
        data.clear();
        return reason_of([&] { open_stream({*key, Context::payload, source, {}}, sink, 1, range); });
      };
      REQUIRE((!open({size - 200, size}) && same(data, ByteView{original.data}.last(200))));
      REQUIRE((open({size - 50, size + 1}) == Reason::stray_bytes && data.empty()));
      REQUIRE((open({}) == Reason::stray_bytes && same(data, original.piece(0))));
      REQUIRE(open({4 * full_piece_bytes}) == (padding < full_segment_bytes ? Reason::stray_bytes : Reason::damaged));
    }
  }
}

/// As the agent's or a board's, which only open segments.
class KeptElsewhere final : public MessageKey {
 public:
  KeptElsewhere(MessageKey& key, bool is_quick) : key_{key}, is_quick_{is_quick} {}
  void seal(const SegmentRun& run, std::size_t piece_bytes) override { key_.seal(run, piece_bytes); }
  void open(const SegmentRun& run, std::span<Opened> results) override { key_.open(run, results); }
  bool is_concurrent() const override { return is_quick_; }

 private:
  MessageKey& key_;
  bool is_quick_;
};

TEST_CASE("a key that is kept elsewhere finds the last segment, and no displaced one", "[salvage]") {
  const auto key = seeded_key();
  for (const bool is_quick : {false, true}) {
    KeptElsewhere far{*key, is_quick};
    const Original original{far, Seeded{11}.bytes(2 * full_piece_bytes + 100)};
    REQUIRE(searched(far, joined({original.stream(), PublicBytes(40000)})).data == original.data);
    REQUIRE(searched(far, joined({original.stream(), Seeded{12}.bytes(99)})).has_lost(2) == !is_quick);
    const Salvaged result = searched(far, spliced(original.stream(), 20000, 1));
    REQUIRE((!result.has_lost(0) && result.has_lost(2) && result.mentions("only with a key file")));
  }
}

}  // namespace
}  // namespace mdpc::internal::test
