// What the tests of salvage share: a record of one, and a model of what it must find.
#pragma once

#include "formats/message/last_segment.hpp"
#include "tests/streams.hpp"
#include "tests/tool.hpp"

namespace mdpc::internal::test {

/// With `added` in place of up to `removed` bytes.
inline PublicBytes spliced(ByteView bytes, std::size_t at, std::size_t removed, ByteView added = {}) {
  PublicBytes out;
  append(out, bytes.first(at));
  append(out, added);
  append(out, bytes.subspan(std::min(at + removed, bytes.size())));
  return out;
}

struct Salvaged {
  PublicBytes data;
  std::vector<Range> lost;
  std::string flaws;  ///< A line for each.

  bool is_silent() const { return lost.empty() && flaws.empty(); }
  bool mentions(std::string_view words) const { return flaws.find(words) != std::string::npos; }

  bool has_lost(std::size_t index) const {
    const std::uint64_t at = Layout::piece_start(index);
    return std::ranges::any_of(lost, [&](Range range) { return range.begin <= at && at < range.end; });
  }
  ByteView piece(std::size_t index) const {
    const ByteView rest = ByteView{data}.subspan(std::min(index * full_piece_bytes, data.size()));
    return rest.first(std::min(rest.size(), full_piece_bytes));
  }
};

/// Records a salvage. Each range must be reported when all before it is written and none of it, and must be zeros.
inline Salvaged record_of(const std::function<void(Sink&, const DamageReport&)>& run) {
  Salvaged result;
  MemorySink sink{result.data};
  run(sink, {[&](Range range) {
               require(range.begin == result.data.size(), "a range was not reported just before its zeros");
               result.lost.push_back(range);
             },
             [&](const Error& flaw) { result.flaws += std::string{flaw.what()} + '\n'; }});
  for (const Range range : result.lost) {
    require(range.end == Range::to_the_end || range.end <= result.data.size(), "a lost range was left out");
    const ByteView zeros = range.share_of(result.data, 0);
    require(zeros.empty() || std::ranges::max(zeros) == 0, "a lost range is not zeros");
  }
  return result;
}

inline Salvaged salvaged_segments(MessageKey& key, Source& segments, SearchStep step, unsigned threads = 1) {
  return record_of([&](Sink& sink, const DamageReport& report) {
    salvage_stream({key, Context::payload, segments, {}}, sink, threads, step, report);
  });
}

inline Salvaged salvaged_file(const Engine& engine, Identity& identity, Source& file, bool said_raw = false) {
  return record_of([&](Sink& sink, const DamageReport& report) {
    salvage(engine, sink, file, keyring_of(identity), said_raw, report);
  });
}

/// A segment of a payload, with an IV that follows from its index.
inline PublicBytes sealed_piece(MessageKey& key, std::uint64_t index, ByteView piece) {
  PublicBytes segment = spliced(Seeded{index}.bytes(sealed_bytes(0) + piece.size() / 16 * 16), 0, piece.size(), piece);
  key.seal({Context::payload, index, segment.size(), segment}, piece.size());
  return segment;
}

/// Data and its segments, before any damage.
struct Original {
  Original(MessageKey& key, PublicBytes plain) : data{std::move(plain)} {
    for (std::size_t i = 0; i <= data.size() / full_piece_bytes; ++i) {
      segments.push_back(sealed_piece(key, i, piece(i)));
    }
  }

  ByteView piece(std::size_t index) const {
    return Range{Layout::piece_start(index), Layout::piece_start(index + 1)}.share_of(data, 0);
  }

  PublicBytes stream() const {
    PublicBytes out;
    for (const PublicBytes& segment : segments) { append(out, segment); }
    return out;
  }

  /// For a stream that has lost and gained bytes: every segment that is still whole must be recovered, and no other.
  /// The last is excused if it has stray bytes behind it that are not blank, and no whole segment just before it.
  void check(const Salvaged& result, ByteView damaged) const {
    require(result.is_silent() == same(damaged, stream()), "a salvage misjudges a stream");
    std::size_t due = 0;
    for (std::size_t i = 0; i < segments.size(); ++i) {
      const std::size_t at = text_of(damaged).find(text_of(segments[i]));
      const bool is_whole = at != std::string_view::npos;
      const bool is_excused = is_whole && i + 1 == segments.size() && at != due &&
                              !without_blank_tail(damaged.subspan(at + segments[i].size())).empty();
      require(result.has_lost(i) != is_whole || is_excused, fmt::format("segment {} is misjudged", i));
      require(result.has_lost(i) || same(result.piece(i), piece(i)), fmt::format("piece {} is wrong", i));
      due = (is_whole ? at : due) + full_segment_bytes;
    }
  }

  PublicBytes data;
  std::vector<PublicBytes> segments;
};

}  // namespace mdpc::internal::test
