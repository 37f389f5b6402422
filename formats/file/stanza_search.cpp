#include "formats/file/stanza_search.hpp"

#include <map>

#include "core/kem/catalogue.hpp"
#include "formats/file_magic.hpp"
#include "formats/message/passphrase.hpp"
#include "formats/message/suite_ids.hpp"

namespace mdpc::internal {
namespace {

constexpr std::uint64_t stanza_marker_bits = 32;

/// After the first bytes and the count, or in a signed file after the extension that follows those.
constexpr std::uint64_t first_stanza_bit = 8 * (file_start.size() + 2);
constexpr std::uint64_t first_signed_stanza_bit = first_stanza_bit + 8 * entry_bytes(2);

std::size_t stanza_message_bytes(std::uint16_t suite_id) {
  return encapsulation_bytes(suite_id).value_or(0) + sealed_bytes(file_key_bytes);
}

StanzaPlace stanza_from(std::uint64_t bit, std::uint16_t suite_id) {
  return {suite_id, bit, bit + stanza_marker_bits + 8 * stanza_message_bytes(suite_id)};
}

std::map<std::uint32_t, std::uint16_t> suites_by_marker() {
  std::map<std::uint32_t, std::uint16_t> suites;
  const auto add = [&](std::uint16_t id) {
    suites[(std::uint32_t{id} << 16) | static_cast<std::uint16_t>(stanza_message_bytes(id))] = id;
  };
  add(Passphrase::id);
  for (const Suite& suite : all_suites()) { add(suite.id); }
  return suites;
}

}  // namespace

StanzaSearch::StanzaSearch(Lookahead& input, SearchStep step) {
  const std::map<std::uint32_t, std::uint16_t> suites = suites_by_marker();
  ByteView bytes;
  std::size_t end = reach_bytes;
  for (std::size_t bit = 0; bit / 8 < end && marked_.size() < max_stanzas; bit += bits_in(step)) {
    if (bit / 8 + 8 > bytes.size()) { bytes = input.peek(2 * end); }
    const ByteView here = bytes.subspan(bit / 8);
    // Another file ends the search. The first, even after other bytes, is the one that is looked for.
    if (here.size() < 8 || (bit >= 8 && has_file_magic(here) && (has_file_magic(bytes) || !marked_.empty()))) { break; }
    const auto suite = suites.find(static_cast<std::uint32_t>(read_big_endian<std::uint64_t>(here) >> (32 - bit % 8)));
    if (suite == suites.end()) { continue; }
    marked_.push_back(stanza_from(bit, suite->second));
    end = std::min(bit / 8 + reach_bytes, most_bytes);
  }
  append(bytes_, input.peek(end + reach_bytes));
}

bool StanzaSearch::is_marked(std::uint64_t bit) const {
  return std::ranges::binary_search(marked_, bit, {}, &StanzaPlace::begin);
}

std::vector<StanzaPlace> StanzaSearch::ends_of_runs(StanzaPlace first) const {
  std::vector<StanzaPlace> ends;
  if (!is_marked(first.end)) { ends.push_back(first); }
  for (const StanzaPlace& place : marked_) {
    if (place.begin >= first.end && !is_marked(place.end)) { ends.push_back(place); }
  }
  return ends;
}

/// Nothing if it is cut off or its s' is malformed.
std::optional<PublicBytes> StanzaSearch::message_at(StanzaPlace place) const {
  const std::size_t length = stanza_message_bytes(place.suite_id);
  PublicBytes message = bytes_from_bit(bytes_, place.begin + stanza_marker_bits, length);
  if (message.size() < length ||
      flaw_in_encapsulation(place.suite_id, ByteView{message}.first(length - sealed_bytes(file_key_bytes)))) {
    return std::nullopt;
  }
  return message;
}

std::vector<StanzaPlace> StanzaSearch::places_for(std::uint16_t suite_id) const {
  // A passphrase's stanza is the only one in its header, and trying it is costly. So only the first place counts.
  if (is_symmetric(suite_id)) {
    if (!marked_.empty() && marked_.front().suite_id == suite_id) { return {marked_.front()}; }
    const StanzaPlace first = stanza_from(first_stanza_bit, suite_id);
    return {message_at(first) ? first : stanza_from(first_signed_stanza_bit, suite_id)};
  }
  std::vector<StanzaPlace> places;
  for (const StanzaPlace& place : marked_) {
    if (place.suite_id == suite_id) { places.push_back(place); }
  }
  const auto add_if_new = [&](std::uint64_t bit) {
    if (std::ranges::count(places, bit, &StanzaPlace::begin) == 0) { places.push_back(stanza_from(bit, suite_id)); }
  };
  add_if_new(first_stanza_bit);
  add_if_new(first_signed_stanza_bit);
  for (const StanzaPlace& place : marked_) {
    if (!is_marked(place.end)) { add_if_new(place.end); }
  }
  return places;
}

/// Other bytes are all but never a passphrase's s', whose costs have narrow limits.
std::vector<std::uint16_t> StanzaSearch::suite_ids() const {
  if (message_at(places_for(Passphrase::id).front())) { return {Passphrase::id}; }
  std::vector<std::uint16_t> ids;
  for (const StanzaPlace& place : marked_) {
    if (!is_symmetric(place.suite_id)) { ids.push_back(place.suite_id); }
  }
  return ids;
}

FittingStanza StanzaSearch::fit(const FindIdentities& find_identities, const Error& failure) const {
  std::optional<FittingStanza> found;
  const auto fits = [&](Identity& identity) {
    return std::ranges::any_of(places_for(identity.suite_id()), [&](StanzaPlace place) {
      const std::optional<PublicBytes> message = message_at(place);
      std::optional<SecretBytes> file_key = message ? identity.unwrap(*message) : std::nullopt;
      if (file_key && file_key->size() == file_key_bytes) { found = {place, std::move(*file_key)}; }
      return found.has_value();
    });
  };
  const IdentitySearch search{find_identities, suite_ids(), fits};
  if (!found) { throw search.failure(failure); }
  return std::move(*found);
}

}  // namespace mdpc::internal
