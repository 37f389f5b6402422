#include "formats/age/command.hpp"

#include "core/base/base64.hpp"
#include "formats/age/digits.hpp"
#include "host/error.hpp"

namespace mdpc::internal::age {
namespace {

constexpr std::string_view arrow = "-> ";
constexpr unsigned base64_bits = 6;

/// A shorter line, which may be empty, ends a body.
constexpr std::size_t full_line_digits = 64;

bool is_layout(std::uint8_t byte, char wanted) {
  return Mask::if_equal(byte, static_cast<Word>(wanted)).declassify("no secret has a space or a line end in its text");
}

[[noreturn]] void refuse_command(const char* flaw) {
  throw Error{Reason::damaged, fmt::format("age has sent a malformed command: {}", flaw)};
}

}  // namespace

/// Appends a line without its end. False if the source ends first.
bool CommandReader::read_line(SecretBytes& line) {
  while (true) {
    if (unread_.empty()) { unread_ = ByteView{buffer_}.first(source_.read(buffer_)); }
    if (unread_.empty()) { return false; }
    if (++bytes_read_ - command_start_ > max_command_bytes) {
      throw Error{Reason::past_limit, "age has sent a command that is past the limit of 1 MiB"};
    }
    const std::uint8_t byte = unread_.front();
    unread_ = unread_.subspan(1);
    if (is_layout(byte, '\n')) { return true; }
    line.push_back(byte);
  }
}

void CommandReader::split_words() {
  if (!text_of(line_).starts_with(arrow)) { refuse_command("it does not start with an arrow"); }
  const ByteView text = ByteView{line_}.subspan(arrow.size());
  words_.clear();
  Word strangers = 0;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    if (at < text.size() && !is_layout(text[at], ' ')) {
      strangers |= (~Mask::if_within(text[at], '!', '~')).bits();
      continue;
    }
    if (at == start) { refuse_command("one of its words is empty"); }
    words_.push_back(text.subspan(start, at - start));
    start = at + 1;
  }
  if (!Mask::if_zero(strangers).declassify("malformed text is reported")) {
    refuse_command("it has a character that is not printable ASCII");
  }
}

bool CommandReader::read_body() {
  body_.clear();
  for (std::size_t full = 0; body_.size() == full; full += full_line_digits) {
    if (!read_line(body_)) { return false; }
    if (body_.size() > full + full_line_digits) { refuse_command("a line of its body is too long"); }
  }
  if (body_.empty()) { return true; }

  Word strangers = 0;
  for (std::uint8_t& character : body_) {
    const base64::Digit digit = base64::value_of(character);
    strangers |= (~digit.valid).bits();
    character = static_cast<std::uint8_t>(digit.value);
  }
  std::optional<SecretBytes> bytes = from_digits(body_, base64_bits);
  if (!bytes || !Mask::if_zero(strangers).declassify("malformed text is reported")) {
    refuse_command("its body is not base64 without padding");
  }
  body_ = std::move(*bytes);
  return true;
}

std::optional<Command> CommandReader::read() {
  const DeadStackWiper wiper;
  command_start_ = bytes_read_;
  line_.clear();
  if (!read_line(line_)) { return std::nullopt; }
  split_words();
  if (!read_body()) { return std::nullopt; }
  return Command{text_of(words_.front()), std::span{words_}.subspan(1), body_};
}

SecretBytes in_base64(ByteView bytes) {
  const DeadStackWiper wiper;
  SecretBytes text = to_digits(bytes, base64_bits);
  std::ranges::transform(text, text.begin(), base64::digit_of);
  return text;
}

SecretBytes encode_command(std::string_view words, ByteView body) {
  const DeadStackWiper wiper;
  const SecretBytes digits = in_base64(body);
  SecretBytes text;
  append(text, bytes_of(fmt::format("{}{}\n", arrow, words)));
  for (std::size_t at = 0; at <= digits.size(); at += full_line_digits) {
    append(text, ByteView{digits}.subspan(at, std::min(full_line_digits, digits.size() - at)));
    text.push_back('\n');
  }
  return text;
}

}  // namespace mdpc::internal::age
