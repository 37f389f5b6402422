// The service's routing, its sessions and its checks of itself. Keys are in service_keys.cpp, and messages in
// service_messages.cpp.
#include "embedded/service/service.hpp"

#include "core/kem/catalogue.hpp"
#include "core/kem/exchange.hpp"
#include "embedded/service/self_test.hpp"

namespace mdpc::internal::board {

constexpr std::array<Service::Route, 18> Service::routes{{
    {Request::hello, Needs::nothing, &Service::hello},
    {Request::goodbye, Needs::nothing, &Service::goodbye},
    {Request::put, Needs::nothing, &Service::put},
    {Request::get, Needs::nothing, &Service::get},
    {Request::self_test, Needs::nothing, &Service::self_test},
    {Request::measure, Needs::self_test, &Service::measure},
    {Request::unlock, Needs::store, &Service::unlock},
    {Request::set_pin, Needs::pin, &Service::set_pin},
    {Request::describe, Needs::store, &Service::describe},
    {Request::generate, Needs::pin, &Service::generate},
    {Request::import, Needs::pin, &Service::import},
    {Request::public_key, Needs::pin, &Service::public_key},  // It computes with the seed, which a thief could watch.
    {Request::erase, Needs::pin, &Service::erase},
    {Request::wipe_store, Needs::self_test, &Service::wipe_store},  // A damaged store has no PIN left to ask for.
    {Request::begin_seal, Needs::self_test, &Service::begin_seal},
    {Request::seal, Needs::self_test, &Service::seal},
    {Request::begin_open, Needs::pin, &Service::begin_open},
    {Request::open, Needs::pin, &Service::open},
}};

// The store's checksums and PIN rest on SHA-256, so a board that computes wrongly must not touch it.
Service::Service(Hardware& hardware, Flash& flash, Workspace work, std::uint32_t pin_iterations)
    : hardware_{hardware},
      work_{work},
      store_{flash, pin_iterations},
      healthy_{run_self_test()},
      store_started_{healthy_ && store_.start()} {}

Reply Service::handle(Request request, ByteView payload, FieldWriter& out) {
  const auto* route = std::ranges::find(routes, request, &Route::request);
  if (route == routes.end()) { return Reply::bad_request; }
  if (const Reply refusal = check_needs(route->needs); refusal != Reply::done) { return refusal; }
  FieldReader in{payload};
  const Reply reply = (this->*route->handler)(in, out);
  // A failure holds until the board is restarted: hardware that is wrong now and then cannot be trusted in between.
  if (reply == Reply::self_test_failed) { healthy_ = false; }
  return reply;
}

Reply Service::check_needs(Needs needs) {
  if (needs >= Needs::self_test && !healthy_) { return Reply::self_test_failed; }
  if (needs >= Needs::store && (!store_started_ || !store_.check())) { return Reply::storage_failed; }
  return needs >= Needs::pin && store_.is_locked() ? Reply::locked : Reply::done;
}

void Service::end_session() {
  store_.lock();
  forget_message_key();
  wipe(buffer());
}

const Suite* Service::usable_suite(std::uint16_t id) const {
  const Suite* suite = find_suite(id);
  const bool fits = suite != nullptr && suite->standing != Standing::research &&  // As in the firmware.
                    suite->kem.scratch(work_.kernels()) <= work_.free_memory().size() &&
                    Exchange::buffer_bytes(*suite) <= transfer_bytes;
  return fits ? suite : nullptr;
}

// Its payload is not looked at, so that a later host may put something there.
Reply Service::hello(FieldReader& /*in*/, FieldWriter& out) {
  end_session();
  const Description board = hardware_.describe();
  const bool is_damaged = healthy_ && !store_.check() && store_.is_damaged();
  const unsigned features = board.features | (healthy_ ? passed_self_test : 0U) | (is_damaged ? store_is_damaged : 0U) |
                            (store_.has_pin() ? has_pin : 0U) | (store_.is_encrypted() ? seeds_are_encrypted : 0U);
  out.u8(static_cast<std::uint8_t>(board.platform)).u8(features).u8(store_.tries_left()).u8(KeyStore::slots);
  constexpr std::string_view version = MDPC_VERSION;
  out.u32(board.cycles_per_second).bytes(board.serial_number).u8(version.size()).bytes(bytes_of(version));
  return Reply::done;
}

Reply Service::goodbye(FieldReader& /*in*/, FieldWriter& /*out*/) {
  end_session();
  return Reply::done;
}

Reply Service::put(FieldReader& in, FieldWriter& /*out*/) {
  const std::size_t offset = in.u16();
  const ByteView bytes = in.rest();
  if (!in.complete() || offset + bytes.size() > transfer_bytes) { return Reply::bad_request; }
  std::ranges::copy(bytes, buffer().subspan(offset).begin());
  return Reply::done;
}

Reply Service::get(FieldReader& in, FieldWriter& out) {
  const std::size_t offset = in.u16();
  const std::size_t count = in.u16();
  if (!in.complete() || count > max_payload_bytes || offset + count > transfer_bytes) { return Reply::bad_request; }
  out.bytes(buffer().subspan(offset, count));
  return Reply::done;
}

bool Service::run_self_test() {
  Secret<seed_bytes> sample;
  return passes_known_answers(work_, buffer()) && hardware_.random(sample.expose());
}

Reply Service::self_test(FieldReader& in, FieldWriter& /*out*/) {
  if (!in.complete()) { return Reply::bad_request; }
  return healthy_ && run_self_test() ? Reply::done : Reply::self_test_failed;
}

Reply Service::measure(FieldReader& in, FieldWriter& out) {
  const Suite* suite = usable_suite(in.u16());
  if (!in.complete()) { return Reply::bad_request; }
  if (suite == nullptr) { return Reply::unknown_suite; }
  std::array<std::uint8_t, Exchange::input_bytes> inputs{};
  if (!hardware_.random(Bytes{inputs}.first(64))) { return Reply::random_failed; }

  Exchange exchange{work_, *suite, buffer(), inputs};
  const auto timed = [&](auto step) {
    const std::uint32_t start = hardware_.cycles();
    healthy_ = healthy_ && step();
    out.u32(hardware_.cycles() - start);
  };
  timed([&] { return exchange.generate(); });
  timed([&] { return exchange.encapsulate(); });
  timed([&] {
    exchange.seal();
    return true;
  });
  timed([&] { return exchange.decapsulate(); });
  timed([&] { return exchange.open(); });
  return healthy_ ? Reply::done : Reply::self_test_failed;
}

}  // namespace mdpc::internal::board
