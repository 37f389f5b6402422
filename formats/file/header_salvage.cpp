#include "formats/file/header_salvage.hpp"

#include "formats/check.hpp"
#include "formats/file/stanza_search.hpp"
#include "formats/message/salvage.hpp"

namespace mdpc::internal {
namespace {

/// Where a nonce starts, and which of the two keys that come from it fits the segments.
struct FoundNonce {
  std::uint64_t bit;
  bool is_signed;
};

/// Looks for the nonce, which nothing marks: only a segment's τ tells it.
class NonceSearch {
 public:
  NonceSearch(const Kernels& kernels, Lookahead& input, SearchStep step, const FittingStanza& stanza)
      : kernels_{kernels}, input_{input}, step_{step}, stanza_{stanza} {}

  /// It is found if the header's last stanza is among these.
  std::optional<FoundNonce> after_one_of(std::vector<StanzaPlace> stanzas) const {
    std::ranges::reverse(stanzas);
    stanzas.resize(std::min(stanzas.size(), most_stanzas));
    for (const StanzaPlace& last : stanzas) {
      const std::uint64_t due = last.end + 8 * (header_tag_bytes + check_bytes);
      if (const auto found = as_either_kind(due, [&](FoundNonce nonce) { return has_any_segment_after(nonce); })) {
        return found;
      }
    }
    // Bytes were lost or inserted, or the last stanzas are illegible.
    for (const StanzaPlace& last : stanzas) {
      const std::uint64_t end = last.end + 8 * reach_bytes;
      for (std::uint64_t bit = std::max(last.begin, stanza_.place.end); bit <= end; bit += bits_in(step_)) {
        const PublicBytes segment = bytes_at(bit + 8 * nonce_bytes, full_segment_bytes);
        if (segment.size() < min_segment_bytes) { break; }
        const auto starts_segment = [&](FoundNonce nonce) {
          return key_for(nonce)->locator(Context::payload)->segment_starting(0, segment).has_value();
        };
        if (const auto found = as_either_kind(bit, starts_segment)) { return found; }
      }
    }
    return std::nullopt;
  }

  std::unique_ptr<MessageKey> key_for(FoundNonce nonce) const {
    return payload_key(kernels_, stanza_.file_key, bytes_at(nonce.bit, nonce_bytes), nonce.is_signed);
  }

 private:
  static constexpr std::size_t most_stanzas = 3;  ///< The payload may have a marker by chance.
  static constexpr std::size_t most_segments = 16;
  static constexpr std::size_t reach_bytes = 16384;

  static std::optional<FoundNonce> as_either_kind(std::uint64_t bit, const std::function<bool(FoundNonce)>& fits) {
    for (const bool is_signed : {false, true}) {
      if (fits({bit, is_signed})) { return FoundNonce{bit, is_signed}; }
    }
    return std::nullopt;
  }

  PublicBytes bytes_at(std::uint64_t bit, std::size_t count) const {
    // In long steps, since each longer peek copies all before it.
    const std::size_t needed = round_up(static_cast<std::size_t>(bit / 8) + count + 1, StanzaSearch::reach_bytes);
    return bytes_from_bit(input_.peek(needed), bit, count);
  }

  bool has_any_segment_after(FoundNonce nonce) const {
    const PublicBytes segments = bytes_at(nonce.bit + 8 * nonce_bytes, most_segments * full_segment_bytes);
    MemorySource source{segments};
    NullSink nowhere;
    const DamageReport silence{[](Range /*lost*/) {}, [](const Error& /*flaw*/) {}};
    return salvage_stream({*key_for(nonce), Context::payload, source, {}}, nowhere, 1, step_, silence);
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
                                      const ExpectedSigners& signers, std::optional<Error>& cause) {
  std::optional<Header> header;
  input.mark();
  try {
    if (!header.emplace(input).is_signed()) { signers.allow_unsigned(); }
    const SecretBytes file_key = header.value().open(find_identities);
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

Payload salvage_header(const Kernels& kernels, Ciphertext& file, const FindIdentities& find_identities,
                       const ExpectedSigners& signers, SearchStep step, const DamageReport& report) {
  Lookahead& input = file.bytes();
  std::optional<Error> cause = file.why_unknown();
  if (!cause) {
    if (auto payload = read_if_intact(kernels, input, find_identities, signers, cause)) { return std::move(*payload); }
  }
  const Error& failure = cause.value();

  const StanzaSearch stanzas{input, step};
  if (file.why_unknown() && !stanzas.has_found_markers()) { throw Error{failure}; }
  const FittingStanza stanza =
      stanzas.fit(find_identities, failure.with_remark("No stanza that is left in it fits your key or passphrase"));

  const NonceSearch nonces{kernels, input, step, stanza};
  const std::optional<FoundNonce> nonce = nonces.after_one_of(stanzas.ends_of_runs(stanza.place));
  if (!nonce) { throw failure.with_remark("Your stanza is intact, but the nonce or the first segments are lost"); }
  if (!nonce->is_signed) { signers.allow_unsigned(); }
  report.flaw(
      {Reason::damaged, fmt::format("its header is damaged or was altered; the stanza at byte {} opens the data",
                                    stanza.place.begin / 8)});

  // If the segments start within a byte, the search for them finds them there.
  std::unique_ptr<MessageKey> key = nonces.key_for(*nonce);
  const Layout layout{nonce->bit / 8 + nonce_bytes, nonce->is_signed};
  input.skip(static_cast<std::size_t>(layout.start));
  return {input, layout, std::move(key)};
}

}  // namespace mdpc::internal
