// Text as it arrives from mail, chat, YAML and Windows, reduced to the characters that matter to armor.
#pragma once

#include <optional>

#include "core/kernels/kernels.hpp"
#include "formats/armor/comments.hpp"
#include "host/error.hpp"
#include "host/memory.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal {

/// A base64 digit may be part of a secret key. That a character is a digit is public, and so is any other character.
struct Character {
  static constexpr Word typographic_dash = 0x2014;  ///< The code that stands for every one.

  Word code;
  bool is_digit;
  Word value;  ///< Of a digit.

  bool is(char other) const { return !is_digit && code == static_cast<Word>(other); }
  bool is_typographic_dash() const { return !is_digit && code == typographic_dash; }
};

/// The text between two blocks, or before the first or after the last, as it is in the input.
struct Gap {
  ByteView bytes;
  std::uint64_t line;  ///< Its first.
  bool is_utf16;       ///< Whether the input started with such a byte order mark.
  bool is_big_endian = false;
};

/// "line N: CAUSE".
Error damaged_line(std::uint64_t line, const std::string& cause, Reason reason = Reason::damaged_armor);

/// Reads UTF-16 if the input starts with such a byte order mark, and otherwise bytes. Secret keys pass through here, so
/// no library converts it: armor is ASCII, and a code unit is simply taken for a character.
class Text {
 public:
  /// The most bytes in a row that may be ignored or skipped.
  static constexpr std::uint64_t max_ignored_bytes = std::uint64_t{1} << 20;

  /// With `comments`, those are ignored too.
  explicit Text(Source& source, std::optional<Comments> comments = {});

  /// The next character that is not ignored, left in place. Nothing at the end of the input. White space, '>',
  /// invisible characters and the escapes \n and \r are ignored.
  std::optional<Character> peek();
  void drop() { next_.reset(); }

  /// Drops as much of `word` as comes next, and says whether that was all of it. Not for use inside a block.
  bool drop_word(std::string_view word);

  /// Like `peek`, but false rather than wait for input. True at the end.
  bool can_peek();

  /// Decodes the regular lines that come next in the buffer, if any, into `data`, and returns the bytes they hold.
  std::size_t decode_regular_lines(const Base64Kernels& kernels, Bytes data);

  /// Where the character that was last peeked at starts.
  std::uint64_t character_offset() const { return character_offset_; }

  /// Says that all from `start` to here was wanted, which ends a run of ignored bytes.
  void mark_useful(std::uint64_t start);

  /// The most that `decode_regular_lines` can give at present.
  std::size_t most_decoded_bytes() const { return buffer_.size() / 4 * 3; }

  /// Keeps a copy of what is read from here, which ends where `end_gap` says, or else with the input.
  void start_gap();
  void end_gap(std::uint64_t end);
  /// It lasts until the next one is started.
  Gap gap() const { return {gap_, gap_line_, encoding_ != Encoding::bytes, encoding_ == Encoding::utf16_big}; }

  std::uint64_t line() const { return line_; }
  std::uint64_t offset() const { return buffer_offset_ + static_cast<std::uint64_t>(rest_.data() - buffer_.data()); }

 private:
  enum class Encoding : std::uint8_t { bytes, utf16_little, utf16_big };

  bool buffer_at_least(std::size_t count);
  std::size_t unit_bytes() const { return encoding_ == Encoding::bytes ? 1 : 2; }
  std::optional<Word> next_unit();
  void consume(std::size_t bytes);
  Word finish_character(Word first);
  void advance();
  void check_ignored_run(std::uint64_t end, std::uint64_t allowance = 0) const;

  Source& source_;
  SecretBytes buffer_;
  ByteView rest_;
  std::uint64_t buffer_offset_ = 0;
  bool source_ended_ = false;
  bool ended_ = false;
  Encoding encoding_ = Encoding::bytes;
  std::optional<Character> next_;
  std::uint64_t character_offset_ = 0;
  std::uint64_t useful_until_ = 0;
  std::uint64_t line_ = 1;
  bool after_carriage_return_ = false;
  bool after_dash_ = false;
  std::optional<Comments> comments_;

  SecretBytes gap_;
  std::uint64_t gap_line_ = 1;
  bool is_in_gap_ = false;
};

}  // namespace mdpc::internal
