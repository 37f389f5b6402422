// Looks for stanzas in a header that cannot be parsed, and for one that an identity fits.
#pragma once

#include "formats/file/stanzas.hpp"
#include "formats/message/damage.hpp"
#include "formats/message/identity_search.hpp"
#include "host/streams/lookahead.hpp"

namespace mdpc::internal {

/// The bits of the file that a stanza takes up, with its id and its length.
struct StanzaPlace {
  std::uint16_t suite_id;
  std::uint64_t begin;
  std::uint64_t end;
};

struct FittingStanza {
  StanzaPlace place;
  SecretBytes file_key;
};

/// A stanza's *marker* is its first four bytes: the id of a known suite, and the length that goes with it.
class StanzaSearch {
 public:
  /// The search for markers ends so far after the last one, at the start of another file, or at `most_bytes`, which is
  /// more than 1,024 stanzas of any suite that is meant for real data.
  static constexpr std::size_t reach_bytes = std::size_t{256} << 10;
  static constexpr std::size_t most_bytes = std::size_t{8} << 20;

  /// Only peeks at the input.
  StanzaSearch(Lookahead& input, SearchStep step);

  bool has_found_markers() const { return !marked_.empty(); }

  /// Tries the identities on the stanzas that have their suite's marker, and wherever a marker is due but missing.
  /// If none fits, it throws `failure`, with what was tried.
  FittingStanza fit(const FindIdentities& find_identities, const Error& failure) const;

  /// The stanzas from `first` on that no marker follows directly. One of them is probably the header's last.
  std::vector<StanzaPlace> ends_of_runs(StanzaPlace first) const;

 private:
  bool is_marked(std::uint64_t bit) const;
  std::vector<StanzaPlace> places_for(std::uint16_t suite_id) const;
  std::optional<PublicBytes> message_at(StanzaPlace place) const;
  std::vector<std::uint16_t> suite_ids() const;

  PublicBytes bytes_;
  std::vector<StanzaPlace> marked_;  ///< In order.
};

}  // namespace mdpc::internal
