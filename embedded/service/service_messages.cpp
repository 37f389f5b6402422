// The requests that make and open messages. k stays here, and serves one context in one direction.
#include "embedded/service/service.hpp"

namespace mdpc::internal::board {
namespace {

/// Payloads and locked keys are never a public key's messages.
bool is_message_context(Context context) { return context == Context::raw_message || context == Context::stanza; }

}  // namespace

void Service::forget_message_key() {
  direction_ = Direction::none;
  wipe(key_.expose());
}

Reply Service::begin_seal(FieldReader& in, FieldWriter& /*out*/) {
  forget_message_key();
  context_ = static_cast<Context>(in.u8());
  const Suite* suite = usable_suite(in.u16());
  if (!in.complete() || !is_message_context(context_)) { return Reply::bad_request; }
  if (suite == nullptr) { return Reply::unknown_suite; }

  Secret<coins_bytes> coins;
  if (!hardware_.random(coins.expose())) { return Reply::random_failed; }
  const Kem::Sizes sizes = suite->kem.sizes();
  const Bytes encapsulation = buffer().last(sizes.encapsulation);
  key_bytes_ = sizes.key;
  if (!suite->encapsulate(work_, encapsulation, message_key(), buffer().first(sizes.public_key), coins.expose())) {
    return Reply::bad_key;
  }
  std::ranges::copy(encapsulation, buffer().begin());
  direction_ = Direction::seal;
  return Reply::done;
}

Reply Service::seal(FieldReader& in, FieldWriter& /*out*/) {
  const std::uint64_t index = in.u64();
  const std::size_t piece_bytes = in.u16();
  if (!in.complete() || direction_ != Direction::seal || index >= max_segments || piece_bytes > full_piece_bytes) {
    return Reply::bad_request;
  }
  const SegmentRun run{context_, index, sealed_bytes(piece_bytes), buffer().first(sealed_bytes(piece_bytes))};
  if (!hardware_.random(run.iv(0))) { return Reply::random_failed; }
  seal_segments(work_.kernels(), message_key(), run, piece_bytes);
  return Reply::done;
}

// A wrong key and a failed decoding both end in `done` here, and in a wrong tag at the first segment.
Reply Service::begin_open(FieldReader& in, FieldWriter& /*out*/) {
  forget_message_key();
  context_ = static_cast<Context>(in.u8());
  const std::size_t slot = in.u8();
  if (!in.complete() || !is_message_context(context_)) { return Reply::bad_request; }
  if (const Reply refusal = check_stored_key(slot); refusal != Reply::done) { return refusal; }

  const KeyLabel key = store_.slot(slot);
  Secret<seed_bytes> seed;
  store_.read_seed(seed.expose(), slot);
  const Suite& suite = *usable_suite(key.suite_id);
  key_bytes_ = suite.kem.sizes().key;
  if (!suite.decapsulate(work_, message_key(), seed.expose(), key.fingerprint,
                         buffer().first(suite.kem.sizes().encapsulation))) {
    return Reply::for_nobody;
  }
  direction_ = Direction::open;
  return Reply::done;
}

Reply Service::open(FieldReader& in, FieldWriter& out) {
  const std::uint64_t index = in.u64();
  const std::size_t segment_bytes = in.u16();
  if (!in.complete() || direction_ != Direction::open || index >= max_segments || !is_segment_size(segment_bytes)) {
    return Reply::bad_request;
  }
  Opened opened{};
  open_segments(work_.kernels(), message_key(), {context_, index, segment_bytes, buffer().first(segment_bytes)},
                {&opened, 1});
  out.u8(static_cast<std::uint8_t>(opened.verdict)).u16(opened.piece_bytes);
  return Reply::done;
}

}  // namespace mdpc::internal::board
