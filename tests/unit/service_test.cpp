// The board's service, asked things that the command never asks.
#include "core/kem/catalogue.hpp"
#include "embedded/service/responder.hpp"
#include "embedded/virtual/strict_flash.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

using namespace board;

/// A board in memory, and the host's end of its line.
class Bench final : public Hardware, public Transport {
 public:
  explicit Bench(const Kernels& kernels = fastest()) : service_{*this, flash_, {kernels, scratch_}, pin_iterations} {}

  Description describe() const override { return {Platform::virtual_board, 0, 1, {}}; }
  bool random(Bytes out) override {
    std::ranges::copy(random_.bytes(out.size()), out.begin());
    return random_works;
  }
  std::uint32_t cycles() override { return 0; }
  void keep_sending(ByteView /*frame*/) override {}
  void send(ByteView frame) override {
    append(transcript, frame);
    reply_ = static_cast<Reply>(frame[3]);
    payload.assign(frame.begin() + frame_header_bytes, frame.end() - frame_check_bytes);
  }

  Reply ask(Request request, ByteView fields = {}, std::uint32_t step = 1, std::uint8_t version = protocol_version) {
    PublicBytes whole = token;
    append(whole, fields);
    reply_ = Reply::working;
    for (const std::uint8_t byte :
         bytes_of_frame({version, static_cast<std::uint8_t>(request), sequence_ += step, whole})) {
      responder_.receive(*link, byte);
    }
    return reply_;
  }
  Reply ask(Request request, std::initializer_list<std::uint8_t> fields) { return ask(request, PublicBytes{fields}); }

  void hang_up(Transport& gone) { responder_.hang_up(gone); }

  void put(ByteView bytes) {
    for (std::size_t at = 0; at < bytes.size(); at += 500) {
      PublicBytes fields;
      append(fields, big_endian<2>(at));
      append(fields, bytes.subspan(at, std::min<std::size_t>(500, bytes.size() - at)));
      REQUIRE(ask(Request::put, fields) == Reply::done);
    }
  }

  PublicBytes whole_buffer() {
    PublicBytes bytes;
    for (std::size_t at = 0; at < transfer_bytes; at += 208) {
      REQUIRE(ask(Request::get, {big_endian<2>(at)[0], big_endian<2>(at)[1], 0, 208}) == Reply::done);
      append(bytes, payload);
    }
    return bytes;
  }

  KeyLabel slot(std::size_t index) { return KeyStore{flash_, pin_iterations}.slot(index); }

  /// No PIN is set.
  PublicBytes seed(std::size_t index) {
    PublicBytes bytes(seed_bytes);
    KeyStore{flash_, pin_iterations}.read_seed(bytes, index);
    return bytes;
  }

  void damage_every_cell() {
    for (std::size_t at = 0; at < memory_.size(); at += 100) { memory_[at] ^= 1; }
  }

  Transport* link = this;
  PublicBytes token = Seeded{39}.bytes(token_bytes);
  bool random_works = true;
  PublicBytes payload;
  PublicBytes transcript;

 private:
  static constexpr std::uint32_t pin_iterations = 2;

  Seeded random_{40};
  PublicBytes memory_ = PublicBytes(8192);
  StrictFlash flash_{memory_};
  SecretBytes scratch_ = SecretBytes(256 * 1024);
  Service service_;
  Responder responder_{service_};
  std::uint32_t sequence_ = 0xFFFF'FFFC;
  Reply reply_ = Reply::working;
};

constexpr std::array<std::uint8_t, 4> bike_l1_in_slot_0{0, 0, 0x01, 0x01};
constexpr std::array<std::uint8_t, 10> first_short_segment{0, 0, 0, 0, 0, 0, 0, 0, 0, 48};

TEST_CASE("a request is carried out once, and only in sequence", "[service]") {
  Bench bench;
  REQUIRE(bench.ask(Request::describe, {0}) == Reply::no_session);
  REQUIRE(bench.ask(Request::hello, {}, 1, 2) == Reply::other_version);
  REQUIRE(bench.ask(Request::hello) == Reply::done);
  REQUIRE(bench.ask(Request::generate, bike_l1_in_slot_0) == Reply::done);
  REQUIRE(bench.ask(Request::generate, bike_l1_in_slot_0, 0) == Reply::done);
  REQUIRE(bench.ask(Request::generate, bike_l1_in_slot_0) == Reply::slot_occupied);
  REQUIRE(bench.ask(static_cast<Request>(Reply::done), {}, 0) == Reply::working);  // An echo gets no answer.

  REQUIRE(bench.ask(Request::set_pin, bytes_of("1234")) == Reply::done);
  for (const std::uint32_t step : {1U, 0U, 0U}) {
    REQUIRE(bench.ask(Request::unlock, bytes_of("0000"), step) == Reply::wrong_pin);
    REQUIRE(bench.payload == PublicBytes{7});
  }
  REQUIRE(bench.ask(Request::unlock, bytes_of("1234")) == Reply::done);
  REQUIRE(bench.ask(Request::erase, std::array<std::uint8_t, 1>{0}, 5) == Reply::no_session);
  REQUIRE(bench.ask(Request::erase, {0}) == Reply::no_session);
}

TEST_CASE("a session cannot be taken over with what the board has sent", "[service]") {
  Bench bench;
  bench.ask(Request::hello);
  REQUIRE(bench.ask(Request::describe, {0}) == Reply::done);
  REQUIRE(text_of(bench.transcript).find(text_of(bench.token)) == std::string_view::npos);
  bench.token[7] ^= 1;
  REQUIRE(bench.ask(Request::describe, {0}) == Reply::no_session);
  bench.token[7] ^= 1;
  REQUIRE(bench.ask(Request::describe, {0}) == Reply::no_session);
}

TEST_CASE("a session belongs to the link that opened it", "[service]") {
  struct OtherLink final : Transport {
    void keep_sending(ByteView /*frame*/) override {}
    void send(ByteView frame) override { reply = static_cast<Reply>(frame[3]); }
    Reply reply = Reply::working;
  } other;
  Bench bench;
  bench.ask(Request::hello);
  bench.hang_up(other);
  REQUIRE(bench.ask(Request::describe, {0}) == Reply::done);
  bench.hang_up(bench);
  REQUIRE(bench.ask(Request::describe, {0}) == Reply::no_session);

  bench.ask(Request::hello);
  bench.transcript.clear();
  bench.link = &other;
  bench.ask(Request::describe, {0});  // With the right token and number.
  REQUIRE(other.reply == Reply::no_session);
  REQUIRE(bench.transcript.empty());
}

TEST_CASE("a new session is locked, and finds nothing of the last", "[service]") {
  Bench bench;
  bench.ask(Request::hello);
  bench.ask(Request::generate, bike_l1_in_slot_0);
  bench.ask(Request::set_pin, bytes_of("1234"));
  REQUIRE(std::ranges::max(bench.whole_buffer()) != 0);
  bench.ask(Request::hello);
  REQUIRE(std::ranges::max(bench.whole_buffer()) == 0);
  for (const Request request : {Request::set_pin, Request::generate, Request::import, Request::public_key,
                                Request::erase, Request::begin_open, Request::open}) {
    REQUIRE(bench.ask(request, {0}) == Reply::locked);
  }
}

TEST_CASE("a wrong PIN locks a session that was unlocked, and a right one unlocks it again", "[service]") {
  Bench bench;
  bench.ask(Request::hello);
  REQUIRE(bench.ask(Request::set_pin, bytes_of("1234")) == Reply::done);
  REQUIRE(bench.ask(Request::generate, bike_l1_in_slot_0) == Reply::done);
  REQUIRE(bench.ask(Request::unlock, bytes_of("0000")) == Reply::wrong_pin);
  REQUIRE(bench.ask(Request::public_key, {0}) == Reply::locked);
  REQUIRE(bench.ask(Request::unlock, bytes_of("1234")) == Reply::done);
  REQUIRE(bench.ask(Request::public_key, {0}) == Reply::done);
}

TEST_CASE("only a damaged store can be wiped, and it serves nothing until then", "[service]") {
  Bench bench;
  bench.ask(Request::hello);
  REQUIRE(bench.ask(Request::wipe_store) == Reply::bad_request);
  bench.ask(Request::generate, bike_l1_in_slot_0);
  bench.ask(Request::set_pin, bytes_of("1234"));
  REQUIRE(bench.ask(Request::wipe_store) == Reply::bad_request);
  bench.ask(Request::hello);
  REQUIRE(bench.payload[1] == (passed_self_test | has_pin | seeds_are_encrypted));

  bench.damage_every_cell();
  for (const Request request : {Request::unlock, Request::set_pin, Request::describe, Request::generate,
                                Request::import, Request::public_key, Request::erase, Request::begin_open}) {
    REQUIRE(bench.ask(request, {0}) == Reply::storage_failed);
  }
  bench.ask(Request::hello);
  REQUIRE(bench.payload[1] == (passed_self_test | store_is_damaged));
  REQUIRE(bench.ask(Request::wipe_store, {0}) == Reply::bad_request);
  REQUIRE(bench.ask(Request::wipe_store) == Reply::done);
  REQUIRE(bench.ask(Request::generate, bike_l1_in_slot_0) == Reply::done);
  bench.ask(Request::hello);
  REQUIRE(bench.payload[1] == passed_self_test);
}

TEST_CASE("a wrong key and a failed decoding get the same replies, and k cannot be had or misused", "[service]") {
  Bench bench;
  bench.ask(Request::hello);
  bench.ask(Request::generate, bike_l1_in_slot_0);
  const Suite& suite = *find_suite("bike-l1");
  SuiteScratch scratch{fastest(), suite};
  PublicBytes public_key = bench.whole_buffer();
  public_key.resize(suite.kem.sizes().public_key);

  PublicBytes honest(suite.kem.sizes().encapsulation);
  PublicBytes foreign = honest;
  PublicBytes key(max_key_bytes);
  PublicBytes other_key = public_key;
  other_key[0] ^= 3;
  REQUIRE(suite.encapsulate(scratch.workspace(), foreign, key, other_key, Seeded{41}.bytes(coins_bytes)));
  REQUIRE(suite.encapsulate(scratch.workspace(), honest, key, public_key, Seeded{41}.bytes(coins_bytes)));
  PublicBytes overloaded = honest;
  std::ranges::fill(Bytes{overloaded}.first(30), std::uint8_t{0});
  PublicBytes segment(min_segment_bytes);
  seal_segments(fastest(), key, {Context::raw_message, 0, segment.size(), segment}, 5);

  for (const PublicBytes* encapsulation : {&foreign, &overloaded, &honest}) {
    bench.put(*encapsulation);
    REQUIRE(bench.ask(Request::begin_open, {0, 0}) == Reply::done);
    REQUIRE(bench.payload.empty());
    bench.put(segment);
    REQUIRE(bench.ask(Request::open, first_short_segment) == Reply::done);
    REQUIRE(bench.payload == (encapsulation == &honest ? PublicBytes{0, 0, 5} : PublicBytes{1, 0, 0}));
    REQUIRE(bench.ask(Request::seal, first_short_segment) == Reply::bad_request);
    bench.whole_buffer();
  }
  const PublicBytes seed = bench.seed(0);
  for (const ByteView secret : {ByteView{key}.first(8), ByteView{key}.last(8), ByteView{seed}.first(8)}) {
    REQUIRE(text_of(bench.transcript).find(text_of(secret)) == std::string_view::npos);
  }
}

TEST_CASE("requests with any fields get a reply, and never show a seed", "[service]") {
  Bench bench;
  bench.ask(Request::hello);
  bench.ask(Request::generate, {7, 0, 0x03, 0x01});
  const PublicBytes seed = bench.seed(7);
  Seeded random{42};
  for (int i = 0; i < 6000; ++i) {
    const auto request = static_cast<Request>(16 * random.below(4) + random.below(7));
    if (request == Request::self_test || request == Request::set_pin) { continue; }
    PublicBytes fields = random.bytes(random.below(8) == 0 ? random.below(505) : random.below(12));
    for (std::uint8_t& byte : fields) { byte = random.below(4) == 0 ? byte : byte % 4; }
    REQUIRE(bench.ask(request, fields) != Reply::working);
  }
  REQUIRE(bench.seed(7) == seed);
  REQUIRE(text_of(bench.transcript).find(text_of(seed).substr(0, 8)) == std::string_view::npos);
}

TEST_CASE("a board that fails its self-test does no cryptography", "[service]") {
  // A cipher that is wrong in a way that it undoes itself: only a known answer can tell.
  const CipherKernels swapped{
      [](ByteView k1, ByteView k2, const SegmentRun& run) { fastest().cipher->seal(k2, k1, run); },
      [](ByteView k1, ByteView k2, const SegmentRun& run) { fastest().cipher->open(k2, k1, run); }};
  Kernels faulty = fastest();
  faulty.cipher = &swapped;
  Bench bench{faulty};
  REQUIRE(bench.ask(Request::hello) == Reply::done);
  REQUIRE((bench.payload[1] & passed_self_test) == 0);
  for (const Request request :
       {Request::self_test, Request::measure, Request::unlock, Request::generate, Request::import, Request::public_key,
        Request::wipe_store, Request::begin_seal, Request::seal, Request::begin_open, Request::open}) {
    REQUIRE(bench.ask(request) == Reply::self_test_failed);
  }
}

TEST_CASE("a faulty generator makes no key", "[service]") {
  Bench bench;
  bench.ask(Request::hello);
  bench.random_works = false;
  REQUIRE(bench.ask(Request::generate, bike_l1_in_slot_0) == Reply::random_failed);
  REQUIRE(bench.ask(Request::begin_seal, {0, 0x01, 0x01}) == Reply::random_failed);
  REQUIRE(bench.ask(Request::set_pin, bytes_of("1234")) == Reply::random_failed);
  REQUIRE(bench.slot(0).suite_id == 0);
}

}  // namespace
}  // namespace mdpc::internal::test
