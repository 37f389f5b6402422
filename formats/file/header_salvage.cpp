#include "formats/file/header_salvage.hpp"

#include "formats/check.hpp"
#include "formats/file/stanza_search.hpp"
#include "formats/message/salvage.hpp"

namespace mdpc::internal {
namespace {

/// Looks for the nonce, which nothing marks: only a segment's τ tells it.
class NonceSearch {
 public:
  NonceSearch(const Kernels& kernels, Lookahead& input, SearchStep step, const FittingStanza& stanza)
      : kernels_{kernels}, input_{input}, step_{step}, stanza_{stanza} {}

  /// The bit at which it starts, if the header's last stanza is among these.
  std::optional<std::uint64_t> after_one_of(std::vector<StanzaPlace> stanzas) const {
    std::ranges::reverse(stanzas);
    stanzas.resize(std::min(stanzas.size(), most_stanzas));
    for (const StanzaPlace& last : stanzas) {
      const std::uint64_t due = last.end + 8 * (header_tag_bytes + check_bytes);
      if (has_any_segment_after(due)) { return due; }
    }
    // Bytes were lost or inserted, or the last stanzas are illegible.
    for (const StanzaPlace& last : stanzas) {
      const std::uint64_t end = last.end + 8 * reach_bytes;
      for (std::uint64_t bit = std::max(last.begin, stanza_.place.end); bit <= end; bit += bits_in(step_)) {
        const PublicBytes segment = bytes_at(bit + 8 * nonce_bytes, full_segment_bytes);
        if (segment.size() < min_segment_bytes) { break; }
        if (key_for(bit)->locator(Context::payload)->segment_starting(0, segment)) { return bit; }
      }
    }
    return std::nullopt;
  }

  std::unique_ptr<MessageKey> key_for(std::uint64_t bit) const {
    return payload_key(kernels_, stanza_.file_key, bytes_at(bit, nonce_bytes));
  }

 private:
  static constexpr std::size_t most_stanzas = 3;  ///< The payload may have a marker by chance.
  static constexpr std::size_t most_segments = 16;
  static constexpr std::size_t reach_bytes = 16384;

  PublicBytes bytes_at(std::uint64_t bit, std::size_t count) const {
    // In long steps, since each longer peek copies all before it.
    const std::size_t needed = round_up(static_cast<std::size_t>(bit / 8) + count + 1, StanzaSearch::reach_bytes);
    return bytes_from_bit(input_.peek(needed), bit, count);
  }

  bool has_any_segment_after(std::uint64_t bit) const {
    const PublicBytes segments = bytes_at(bit + 8 * nonce_bytes, most_segments * full_segment_bytes);
    MemorySource source{segments};
    NullSink nowhere;
    const DamageReport silence{[](Range /*lost*/) {}, [](const Error& /*flaw*/) {}};
    return salvage_stream({*key_for(bit), Context::payload, source, {}}, nowhere, 1, step_, silence);
  }

  const Kernels& kernels_;
  Lookahead& input_;
  SearchStep step_;
  const FittingStanza& stanza_;
};

/// Whether the header would pass its check with version 1. If not, a later version may be just what it says.
bool is_only_version_changed(Lookahead& input) {
  PublicBytes start;
  append(start, input.peek(StanzaSearch::most_bytes));
  std::ranges::copy(bytes_of(file_start), start.begin());
  MemorySource source{start};
  try {
    return Header{source}.size() != 0;
  } catch (const Error&) { return false; }
}

/// Reads the header and the nonce as any reader does. After damage to the header, it rewinds and gives that as `cause`.
std::optional<Payload> read_if_intact(const Kernels& kernels, Lookahead& input, const FindIdentities& find_identities,
                                      std::optional<Error>& cause) {
  std::optional<Header> header;
  input.mark();
  try {
    const SecretBytes file_key = header.emplace(input).open(find_identities);
    input.unmark();
    return Payload{kernels, input, header.value(), file_key};
  } catch (const Error& error) {
    if (header ? error.reason() != Reason::damaged_header : error.failure() != Failure::damaged) { throw; }
    // The advice for a damaged header is to salvage it, so that is dropped.
    cause = error.reason() == Reason::damaged_header ? error.advised("") : error;
    const ByteView refused = input.peek(input.rewind());
    if (!header && ends_with_its_check(refused)) { throw Error{*cause}; }
    if (error.reason() == Reason::needs_later_release && !is_only_version_changed(input)) { throw; }
    return std::nullopt;
  }
}

}  // namespace

Payload salvage_header(const Kernels& kernels, Ciphertext& file, const FindIdentities& find_identities, SearchStep step,
                       const DamageReport& report) {
  Lookahead& input = file.bytes();
  std::optional<Error> cause = file.why_unknown();
  if (!cause) {
    if (auto payload = read_if_intact(kernels, input, find_identities, cause)) { return std::move(*payload); }
  }
  const Error& failure = cause.value();

  const StanzaSearch stanzas{input, step};
  if (file.why_unknown() && !stanzas.has_found_markers()) { throw Error{failure}; }
  const FittingStanza stanza =
      stanzas.fit(find_identities, failure.with_remark("No stanza that is left in it fits your key or passphrase"));

  const NonceSearch nonces{kernels, input, step, stanza};
  const std::optional<std::uint64_t> nonce = nonces.after_one_of(stanzas.ends_of_runs(stanza.place));
  if (!nonce) { throw failure.with_remark("Your stanza is intact, but the nonce or the first segments are lost"); }
  report.flaw(
      {Reason::damaged, fmt::format("its header is damaged or was altered; the stanza at byte {} opens the data",
                                    stanza.place.begin / 8)});

  // If the segments start within a byte, the search for them finds them there.
  std::unique_ptr<MessageKey> key = nonces.key_for(*nonce);
  const Layout layout{*nonce / 8 + nonce_bytes};
  input.skip(static_cast<std::size_t>(layout.start));
  return {input, layout, std::move(key)};
}

}  // namespace mdpc::internal
