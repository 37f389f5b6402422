// The same search for signing keys, and for the data of signed files.
#include <map>
#include <mutex>
#include <thread>

#include "formats/keys/key_identity.hpp"
#include "formats/keys/key_recipient.hpp"
#include "host/files/memory_files.hpp"
#include "host/socket_server.hpp"
#include "keyring/agent/agent_signer.hpp"
#include "keyring/agent/server.hpp"
#include "tests/residue/snapshot.hpp"
#include "tests/residue/wanted.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

PublicBytes result_from(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

PublicBytes new_key_text(const KeySuite& suite) {
  return result_from(key_text(fastest(), KeyPair::generate(fastest(), suite).secret_key));
}

/// Passes signatures on, and keeps them.
class Witness final : public Signer {
 public:
  explicit Witness(const Signer& signer) : signer_{signer} {}
  const PublicSigningKey& public_key() const override { return signer_.public_key(); }
  SpanSignature sign(const SpanDigest& digest) const override {
    const SpanSignature signature = signer_.sign(digest);
    const std::scoped_lock lock{mutex_};
    append(signatures_, signature);
    return signature;
  }
  ByteView signatures() const { return signatures_; }

 private:
  const Signer& signer_;
  mutable std::mutex mutex_;
  mutable PublicBytes signatures_;
};

void want_signatures(Wanted& wanted, const SecretKey& key, ByteView signatures) {
  for (SpanSignature signature{}; take_front(signature, signatures) != 0;) { wanted.add_signature(key, signature); }
}

TEST_CASE("signing and checking leave no secret behind, on any thread") {
  const Engine engine{fastest(), 2};
  std::map<std::string, Snapshot> after;
  const auto run = [&](const std::string& name, const std::function<PublicBytes()>& operation) {
    return ByteView{(after[name] = snapshot_after(operation)).result};
  };
  const ByteView signing = run("keygen", [] { return new_key_text(signing_suite); });
  const ByteView reader = run("the reader's keygen", [] { return new_key_text(*find_suite("bike-l1")); });
  KeyRecipient recipient{fastest(), PublicKey::decode(run("the reader's pubkey", [&] {
                           return key_in(fastest(), reader).public_key(fastest()).encode();
                         }))};
  run("pubkey", [&] { return key_in(fastest(), signing).public_key(fastest()).encode(); });

  // The data follows from the key, so it too is new to this process.
  const auto secret_data = [&](std::size_t bytes) { return secret_from("data", signing, bytes); };
  constexpr std::size_t spans = 4;
  const auto signatures_and_file = [&](const Signer& signer) {
    const Witness witness{signer};
    const SecretBytes data = secret_data((spans - 1) * Spans::part_bytes + 100);
    MemorySource source{data};
    PublicBytes file;
    MemorySink sink{file};
    encrypt(engine, sink, source, std::array<Recipient*, 1>{&recipient}, {}, &witness);
    file.insert(file.begin(), witness.signatures().begin(), witness.signatures().end());
    return file;
  };
  const std::array made{
      run("encrypt --sign", [&] { return signatures_and_file(*key_in(fastest(), signing).signer(fastest())); }),
      run("the agent, after lock", [&] {
        const DirectoryInMemory directory;
        const std::filesystem::path socket = directory.add_file("beside", {}).replace_filename("agent");
        const std::jthread server{agent::serve, std::cref(fastest()), listen_at(socket)};
        const agent::Client client{socket};
        const DeadStackWiper wiper;
        client.hold(agent::Holding::of_seed(key_in(fastest(), signing), 60), {});
        PublicBytes result = signatures_and_file(AgentSigner{fastest(), client, client.list().at(0)});
        client.forget();
        return result;
      })};

  const ByteView file = made[0].subspan(spans * sizeof(SpanSignature));
  PublicBytes damaged = result_from(file);
  damaged[2 * Spans::full_bytes] ^= 1;
  const auto outcome_for = [&](ByteView ciphertext, bool salvages) {
    KeyIdentity identity{fastest(), key_in(fastest(), reader)};
    MemorySource source{ciphertext};
    NullSink nowhere;
    const DamageReport silence{[](Range /*lost*/) {}, [](const Error& /*flaw*/) {}};
    return result_from(bytes_of(outcome_of([&] {
      salvages ? salvage(engine, nowhere, source, keyring_of(identity), false, silence)
               : decrypt(engine, nowhere, source, keyring_of(identity), false);
    })));
  };
  REQUIRE(text_of(run("decrypt", [&] { return outcome_for(file, false); })) == "ok");
  REQUIRE(text_of(run("a failed decrypt", [&] { return outcome_for(damaged, false); })) != "ok");
  REQUIRE(text_of(run("salvage", [&] { return outcome_for(damaged, true); })) == "ok");

  Wanted wanted{key_in(fastest(), reader)};
  wanted.add_signing_key(key_in(fastest(), signing));
  wanted.add("plaintext", secret_data(32));
  for (const ByteView result : made) {
    want_signatures(wanted, key_in(fastest(), signing), result.first(spans * sizeof(SpanSignature)));
    wanted.add_ciphertext(result.subspan(spans * sizeof(SpanSignature)));
  }
  for (const auto& entry : after) {
    const std::set<std::string> found = wanted.found_in(entry.second.memory);
    CAPTURE(entry.first, found);
    CHECK(found.empty());
  }
}

TEST_CASE("planted residue of a signing key is found") {
  const Snapshot snapshot = snapshot_after([] {
    PublicBytes text = new_key_text(signing_suite);
    static const std::unique_ptr<Signer> never_freed = key_in(fastest(), text).signer(fastest());
    return text;
  });
  Wanted wanted{KeyPair::generate(fastest(), *find_suite("bike-l1")).secret_key};
  wanted.add_signing_key(key_in(fastest(), snapshot.result));
  CHECK(wanted.found_in(snapshot.memory) == std::set<std::string>{"signing z", "K", "s1", "s2", "t0"});
}

}  // namespace
}  // namespace mdpc::internal::test
