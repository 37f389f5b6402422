// The ways in which armor is changed on its way, and cannot be read without a guess.
#pragma once

#include <cstdint>
#include <string_view>

namespace mdpc::internal {

enum class Mangling : std::uint8_t {
  dashes,
  quoted_printable,
  html,
  url,
  escapes,
  utf16,
  not_utf16,
  base64_again,
  no_markers,
  label,
  after_comment,
};

/// The cause and the cure. It continues a sentence whose subject is a key or a block.
constexpr std::string_view explanation_of(Mangling mangling) {
  using enum Mangling;
  switch (mangling) {
    case dashes: return "has typographic dashes, or too few; put five plain hyphens at each end of both markers";
    case quoted_printable: return "is in quoted-printable; copy it as a mail program shows it, or decode it first";
    case html: return "is in HTML; copy it as a browser shows it, or save it as plain text";
    case url: return "is URL-encoded; decode it first";
    case escapes: return R"(has other escapes than \n and \r; take it out of its JSON or its quotes first)";
    case utf16: return "is in UTF-16, and the file does not start with its byte order mark; convert it to UTF-8";
    case not_utf16: return "is not in the UTF-16 that the file starts with; convert each part of the file to UTF-8";
    case base64_again: return "is wrapped in base64 a second time; decode it once";
    case no_markers: return "has lost its BEGIN and END markers; copy it again with those two lines";
    case label: return "has a marker that was changed; copy it again from the original";
    case after_comment: break;
  }
  return "shares its line with a comment, and may or may not be commented out; give it a line of its own, or remove it";
}

}  // namespace mdpc::internal
