// The agent's rules, on a clock that the test sets, and its threads. tests/cli/ has its process.
#include <thread>

#include "formats/keys/key_name.hpp"
#include "formats/keys/key_recipient.hpp"
#include "host/files/memory_files.hpp"
#include "host/socket_server.hpp"
#include "host/threads.hpp"
#include "keyring/agent/agent_keys.hpp"
#include "keyring/agent/server.hpp"
#include "tests/held_keys.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

using agent::Kind;

struct AgentOnBench {
  std::chrono::milliseconds now{0};
  SmallBoard& far_end = SmallBoard::fresh();
  std::function<void()> while_port_is_busy = [] {};
  agent::Service service{fastest(), [this] { return now; },
                         [this](const std::string& /*port*/) {
                           while_port_is_busy();
                           return std::make_unique<DirectLine>(far_end);
                         }};
  KeyPair pair = KeyPair::generate(fastest(), *find_suite("bike-l1"));

  /// "done", or the cause of a refusal.
  std::string outcome(Kind kind, SecretBytes payload = {}, bool is_near = true) {
    const agent::Message reply = service.answer({kind, std::move(payload)}, is_near);
    if (reply.kind == Kind::refused) { return std::string{text_of(reply.payload)}; }
    return reply.kind == Kind::done ? "done" : "closing";
  }
  std::vector<agent::HeldKey> listed() { return agent::decode_list(service.answer({Kind::list}, true).payload); }
};

TEST_CASE("a key lasts to its last millisecond, and an agent that has ended takes no more", "[agent]") {
  AgentOnBench bench;
  const agent::Holding holding = holding_of(bench.pair.secret_key);
  CHECK(!bench.service.has_ended());
  REQUIRE(bench.outcome(Kind::hold, holding.encode()) == "done");
  bench.now += std::chrono::milliseconds{59'999};
  CHECK(bench.listed().at(0).seconds == 1);
  CHECK(bench.outcome(Kind::public_key, holding.key.id.encode()) == "done");
  bench.now += std::chrono::milliseconds{1};
  CHECK(bench.outcome(Kind::public_key, holding.key.id.encode()) == "it no longer holds that key");
  CHECK(bench.service.has_ended());
  CHECK(bench.outcome(Kind::hold, holding.encode()) == "closing");
}

TEST_CASE("only a signing key signs, and it opens nothing", "[agent]") {
  AgentOnBench bench;
  const SecretKey signing = KeyPair::generate(fastest(), signing_suite).secret_key;
  const agent::KeyId id{false, signing.fingerprint};
  REQUIRE(bench.outcome(Kind::hold, holding_of(signing).encode()) == "done");
  REQUIRE(bench.outcome(Kind::hold, holding_of(bench.pair.secret_key).encode()) == "done");

  const SpanDigest digest{1, 2, 3};
  const SecretBytes reply = bench.service.answer({Kind::sign, agent::SignRequest{id, digest}.encode()}, true).payload;
  SpanSignature signature{};
  REQUIRE(reply.size() == signature.size());
  std::ranges::copy(reply, signature.begin());
  CHECK(is_signature(fastest(), signing.signer(fastest())->public_key(), digest, signature));

  const agent::SignRequest by_other{{false, bench.pair.secret_key.fingerprint}};
  CHECK(bench.outcome(Kind::sign, by_other.encode()).starts_with("this is an encryption key"));
  PublicBytes segment(min_segment_bytes);
  const agent::OpenRequest request{id, {}, {Context::stanza, 0, segment.size(), segment}};
  CHECK(bench.outcome(Kind::open, request.encode()).starts_with("this is a signing key"));
  agent::Holding on_board = holding_on(bench.far_end, bench.pair.secret_key, bytes_of("1234"));
  on_board.key.suite_id = signing_suite.id;
  CHECK(bench.outcome(Kind::hold, on_board.encode()) == "a board does not sign");
}

TEST_CASE("an agent whose starter has died ends", "[agent]") {
  AgentOnBench bench;
  bench.now += std::chrono::seconds{10};
  CHECK(bench.service.has_ended());
}

TEST_CASE("it holds only current suites, and only so many keys", "[agent]") {
  AgentOnBench bench;
  for (const Suite& suite : all_suites()) {
    CHECK(error_of([&] { agent::require_fit_to_hold(suite.id); }).has_value() != suite.name.starts_with("bike-"));
  }
  CHECK(error_of([] { agent::require_fit_to_hold(Passphrase::id); }));

  agent::Holding holding = holding_on(bench.far_end, bench.pair.secret_key, bytes_of("1234"));
  holding.key.name.assign(max_name_bytes, 'n');
  holding.key.port.resize(agent::max_port_bytes, 'p');
  for (std::size_t i = 0; i <= agent::max_held_keys; ++i) {
    std::ranges::copy(big_endian<2>(i), holding.key.id.fingerprint.begin());
    REQUIRE((bench.outcome(Kind::hold, holding.encode()) == "done") == (i < agent::max_held_keys));
  }
  CHECK(bench.service.answer({Kind::list}, true).payload.size() <= agent::max_payload_bytes);
}

TEST_CASE("a PIN goes only to its own board, and only once if it is wrong", "[agent]") {
  AgentOnBench bench;
  agent::Holding holding = holding_on(bench.far_end, bench.pair.secret_key, bytes_of("1234"));
  const auto use = [&] {
    REQUIRE(bench.outcome(Kind::hold, holding.encode()) == "done");
    return bench.outcome(Kind::public_key, holding.key.id.encode());
  };
  CHECK(bench.outcome(Kind::hold, holding.encode(), false).ends_with("only on its own machine"));
  CHECK(use() == "done");
  holding.secret.back() ^= 1;
  holding.serial_number.back() ^= 1;
  CHECK(use().ends_with("another board is there than the one that was unlocked"));
  holding.serial_number.back() ^= 1;
  CHECK(use().starts_with("/port: wrong PIN; 7 tries"));
  CHECK(bench.listed().empty());
}

TEST_CASE("a request that waits for a board gets nothing once the agent has forgotten", "[agent]") {
  AgentOnBench bench;
  const agent::Holding holding =
      holding_on(bench.far_end, bench.pair.secret_key, bytes_of(GENERATE(as<std::string>{}, "1234", "")));
  REQUIRE(bench.outcome(Kind::hold, holding.encode()) == "done");
  bench.while_port_is_busy = [&] { bench.outcome(Kind::forget); };
  CHECK(bench.outcome(Kind::public_key, holding.key.id.encode()) == "it no longer holds that key");
}

TEST_CASE("a payload that is cut or extended is refused", "[agent]") {
  AgentOnBench bench;
  const agent::Holding holding = holding_of(bench.pair.secret_key);
  const PublicBytes encapsulation(for_encryption(*bench.pair.public_key.suite).kem.sizes().encapsulation);
  PublicBytes segment(min_segment_bytes);
  const agent::OpenRequest open{holding.key.id, encapsulation, {Context::stanza, 0, segment.size(), segment}};
  for (const auto& [kind, whole] : {std::pair{Kind::hold, holding.encode()},
                                    {Kind::public_key, holding.key.id.encode()},
                                    {Kind::open, open.encode()}}) {
    for (std::size_t size = 0; size <= whole.size() + 1; ++size) {
      SecretBytes payload = whole;
      payload.resize(size);
      REQUIRE(bench.outcome(kind, payload) == (size == whole.size() ? "done" : agent::malformed().what()));
    }
  }
}

TEST_CASE("clients on several threads share an agent", "[agent][threads]") {
  const DirectoryInMemory directory;
  const std::filesystem::path socket = directory.add_file("beside", {}).replace_filename("agent");
  const std::jthread server{agent::serve, std::cref(fastest()), listen_at(socket)};
  const agent::Client client{socket};
  const KeyPair pair = KeyPair::generate(fastest(), *find_suite("bike-l1"));
  client.hold(holding_of(pair.secret_key), {});

  const Engine engine{fastest(), 2};
  KeyRecipient recipient{fastest(), pair.public_key};
  const PublicBytes data = Seeded{1}.bytes(100 * full_piece_bytes);
  const std::array sealed{encrypted(engine, recipient, data), encrypted(engine, recipient, data, {.raw = true})};
  CHECK_NOTHROW(run_side_by_side(4, [&] {
    UnattendedPrompter nobody;
    FilesInUse files;
    AgentKeys keys{{fastest(), nobody, files}, client};
    const OfferedIdentity offered = keys.offer([](const agent::HeldKey& /*key*/) { return true; }).at(0);
    require(same(decrypted(engine, *offered.identity, sealed[0]), data), "a file came out wrong");
    require(same(decrypted(engine, *offered.identity, sealed[1], true), data), "a raw message came out wrong");
    require(client.public_key(client.list().at(0)) == pair.public_key, "another public key came");
  }));
  client.forget();
  CHECK(!file_exists(socket));
}

}  // namespace
}  // namespace mdpc::internal::test
