#include "keyring/secret_text.hpp"

#include <fmt/ranges.h>
#include <utf8proc.h>

#include "formats/armor/markers.hpp"

namespace mdpc::internal {
namespace {

struct Survey {
  bool is_utf8 = true;
  bool has_control = false;
  bool has_unassigned = false;
  bool has_outer_space = false;
};

Survey survey(ByteView text) {
  const DeadStackWiper wiper;
  Survey found;
  for (ByteView rest = text; !rest.empty();) {
    utf8proc_int32_t point = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(rest.data(), static_cast<utf8proc_ssize_t>(rest.size()), &point);
    const bool is_first = rest.size() == text.size();
    rest = rest.subspan(length > 0 ? static_cast<std::size_t>(length) : 1);
    if (length <= 0) {
      found.is_utf8 = false;
      continue;
    }
    // Printable ASCII is kept away from Unicode's tables, whose addresses would show it.
    const utf8proc_category_t category = point > ' ' && point < 0x7F ? UTF8PROC_CATEGORY_LL : utf8proc_category(point);
    const bool is_space = point == '\t' || category == UTF8PROC_CATEGORY_ZS || category == UTF8PROC_CATEGORY_CF;
    found.has_outer_space = found.has_outer_space || (is_space && (is_first || rest.empty()));
    found.has_control = found.has_control || (category == UTF8PROC_CATEGORY_CC && !is_space);
    found.has_unassigned = found.has_unassigned || category == UTF8PROC_CATEGORY_CN;
  }
  return found;
}

/// The last of these words is "-----BEGIN" in base64.
bool is_marker(ByteView text) {
  const DeadStackWiper wiper;
  return mentions_begin(text) ||
         std::ranges::any_of(std::array{"BEGIN MDPC ", "-----END ", "LS0tLS1CRUdJTi"},
                             [&](const char* part) { return text_of(text).find(part) != std::string_view::npos; });
}

}  // namespace

void refuse_unfit_secret(ByteView text, const std::string& noun, FurtherLines further) {
  if (is_marker(text)) {
    throw Error{
        Reason::usage,
        fmt::format("the {0} would be an armor marker, which anyone can guess; a key's file cannot serve as a {0} file",
                    noun)};
  }
  if (further == FurtherLines::key && text_of(text).starts_with('#')) {
    throw Error{
        Reason::usage,
        fmt::format(
            "the {0} would be the comment above a key or an armor marker; a key's file cannot serve as a {0} file",
            noun)};
  }
  if (const Survey found = survey(text); found.is_utf8 && found.has_unassigned) {
    throw Error{Reason::usage, fmt::format("the {} has a character that Unicode {} does not know, and that a later "
                                           "version may normalise in another way; leave it out",
                                           noun, utf8proc_unicode_version())};
  }
}

std::string oddities_of(ByteView text, const std::string& noun, FurtherLines further) {
  const Survey found = survey(text);
  std::vector<std::string_view> oddities;
  if (text.empty()) { oddities.emplace_back("is empty"); }
  if (is_marker(text)) { oddities.emplace_back("is an armor marker"); }
  if (further != FurtherLines::none) {
    oddities.emplace_back("is only the first line of a file that has further lines");
  }
  if (found.has_control) { oddities.emplace_back("has binary content that can never be typed"); }
  if (!found.is_utf8) { oddities.emplace_back("is not UTF-8 text, and may be binary"); }
  if (found.has_outer_space) { oddities.emplace_back("has a space at its start or end, which is not trimmed"); }
  return oddities.empty() ? "" : fmt::format("{} {}", noun, fmt::join(oddities, ", and "));
}

std::string RecalledSecret::doubts() const {
  const std::string oddities = oddities_of(text, noun, further);
  return oddities.empty() ? "" : "The " + oddities;
}

}  // namespace mdpc::internal
