// After each operation, no secret is anywhere in the process: in no workspace, dead stack, register or freed buffer.
#include <map>
#include <thread>

#include "core/kem/catalogue.hpp"
#include "formats/board/protocol.hpp"
#include "formats/file/rekey.hpp"
#include "formats/keys/key_identity.hpp"
#include "formats/keys/key_recipient.hpp"
#include "formats/message/local_key.hpp"
#include "host/files/memory_files.hpp"
#include "host/files/staged_file.hpp"
#include "host/primitives.hpp"
#include "host/socket_server.hpp"
#include "keyring/agent/agent_keys.hpp"
#include "keyring/agent/server.hpp"
#include "keyring/made_up_passphrase.hpp"
#include "keyring/secret_text.hpp"
#include "tests/residue/snapshot.hpp"
#include "tests/residue/wanted.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

using Names = std::set<std::string>;

PublicBytes copy_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

/// Has a real agent, on threads of this process, hold the key and a PIN, open a ciphertext, and then forget or not.
PublicBytes through_agent(const Engine& engine, const SecretKey& key, ByteView pin, ByteView ciphertext, bool is_raw,
                          bool forgets = true) {
  const DirectoryInMemory directory;
  const std::filesystem::path socket = directory.add_file("beside", {}).replace_filename("agent");
  std::jthread server{agent::serve, std::cref(engine.kernels), listen_at(socket)};
  const agent::Client client{socket};
  const DeadStackWiper wiper;  // For this client's own copies.
  client.hold(agent::Holding::of_seed(key, 60), {});
  const agent::HeldKey in_slot{{true, {}}, key.suite->id, 60, {}, "/port", 0};
  agent::Holding on_board{in_slot, PublicBytes(board::serial_number_bytes), {}};
  append(on_board.secret, pin);
  client.hold(on_board, {});

  UnattendedPrompter nobody;
  FilesInUse files;
  AgentKeys keys{{engine.kernels, nobody, files}, client};
  const OfferedIdentity offered = keys.offer([](const agent::HeldKey& /*key*/) { return true; }).at(0);
  offered.recipient();
  const std::string outcome = outcome_of([&] { decrypted(engine, *offered.identity, ciphertext, is_raw); });
  forgets ? client.forget() : server.detach();
  return copy_of(bytes_of(outcome));
}

/// Keys and ciphertexts pass between the operations as text and bytes. Only at the end does this process open them.
void check_operations(const Kernels& kernels, const Suite& suite, Form form, std::size_t data_bytes) {
  const Engine engine{kernels, 2};
  std::map<std::string, Snapshot> after;
  const auto run = [&](const std::string& name, const std::function<PublicBytes()>& operation) {
    return ByteView{(after[name] = snapshot_after(operation)).result};
  };

  const ByteView key =
      run("keygen", [&] { return copy_of(key_text(kernels, KeyPair::generate(kernels, suite).secret_key)); });
  // The data and the passphrase follow from the key, so they too are new to this process.
  const auto secret_text = [&](std::string_view label, std::size_t bytes) { return secret_from(label, key, bytes); };
  const ByteView public_key = run("pubkey", [&] { return key_in(kernels, key).public_key(kernels).encode(); });
  run("reading a key", [&] { return copy_of(key_in(kernels, key).fingerprint); });
  run("skipping a key", [&] {
    SecretBytes list = key_text(kernels, PublicKey::decode(public_key));
    append(list, key);
    append(list, key.subspan(32, key.size() - 62));  // Without its markers.
    MemorySource source{list};
    return copy_of(bytes_of(read_public_keys(kernels, source).skipped.at(0).what()));
  });
  KeyRecipient recipient{kernels, PublicKey::decode(public_key)};
  const ByteView sealed =
      run("encrypt", [&] { return encrypted(engine, recipient, secret_text("data", data_bytes), form); });

  const auto open = [&](ByteView ciphertext) {
    KeyIdentity identity{kernels, key_in(kernels, key)};
    return copy_of(bytes_of(outcome_of([&] { decrypted(engine, identity, ciphertext, form.raw); })));
  };
  PublicBytes tampered = copy_of(sealed);
  tampered.back() ^= 1;
  REQUIRE(text_of(run("decrypt", [&] { return open(sealed); })) == "ok");
  REQUIRE(text_of(run("a failed decrypt", [&] { return open(tampered); })) != "ok");
  PublicBytes rejected = copy_of(sealed);
  rejected[100] ^= 1;  // In s'. The decoder still finds the error, with one more bit.
  REQUIRE(text_of(run("a rejected s'", [&] { return open(rejected); })) != "ok");

  const auto complaints_of = [&](ByteView ciphertext, bool salvages) {
    KeyIdentity identity{kernels, key_in(kernels, key)};
    MemorySource source{ciphertext};
    NullSink nowhere;
    PublicBytes complaints;
    const DamageReport report{[&](Range /*lost*/) { complaints.push_back('L'); },
                              [&](const Error& /*flaw*/) { complaints.push_back('F'); }};
    salvages ? salvage(engine, nowhere, source, keyring_of(identity), form.raw, report)
             : verify(engine, source, keyring_of(identity), form.raw, report);
    return complaints;
  };
  REQUIRE(run("verify", [&] { return complaints_of(sealed, false); }).empty());
  PublicBytes battered = copy_of(sealed);
  if (data_bytes > 4 * full_piece_bytes) { battered.erase(battered.begin() + 3 * full_segment_bytes); }
  if (!form.raw) { battered[9] ^= 2; }  // The count of stanzas.
  battered.resize(battered.size() + 100);
  REQUIRE(text_of(run("salvage", [&] { return complaints_of(battered, true); })).ends_with('F'));

  if (suite.standing == Standing::current) {
    REQUIRE(text_of(run("the agent, after lock", [&] {
              return through_agent(engine, key_in(kernels, key), secret_text("passphrase", 32), sealed, form.raw);
            })) == "ok");
  }

  std::vector ciphertexts{sealed};
  if (!form.raw) {
    ciphertexts.push_back(run("edit", [&] {
      KeyIdentity identity{kernels, key_in(kernels, key)};
      MemorySource source{sealed};
      StoredFile old{kernels, source};
      old.open(keyring_of(identity));
      SecretBytes text;
      MemorySink into_text{text};
      old.read_segments([&](const SealedStream& segments) { open_stream(segments, into_text, engine.threads); });
      PublicBytes out;
      MemorySink sink{out};
      MemorySource edits{text};
      BegunFile{engine, std::array<Recipient*, 1>{&recipient}}.finish(sink, edits, false);
      return out;
    }));
  }
  for (const RekeyMode mode : form.raw ? std::vector<RekeyMode>{} : std::vector{RekeyMode::replace, RekeyMode::full}) {
    ciphertexts.push_back(run(mode == RekeyMode::full ? "rekey --full" : "rekey", [&] {
      KeyIdentity identity{kernels, key_in(kernels, key)};
      MemorySource source{sealed};
      PublicBytes out;
      MemorySink sink{out};
      Rekeying{engine, source, keyring_of(identity), std::array<Recipient*, 1>{&recipient}, mode}.write(sink);
      return out;
    }));
  }

  const auto with_passphrase = [&](auto action) {
    Passphrase passphrase{kernels, secret_text("passphrase", 32), {1, 8}};
    return action(passphrase);
  };
  run("examining a passphrase", [&] {
    const SecretBytes text = secret_text("passphrase", 32);
    error_of([&] { refuse_unfit_secret(text, "passphrase"); });
    return copy_of(bytes_of(oddities_of(text, "passphrase", FurtherLines::text)));
  });
  const ByteView locked = run("locking a key", [&] {
    return with_passphrase([&](Passphrase& phrase) { return LockedKey::lock(key_in(kernels, key), phrase).encode(); });
  });
  run("unlocking a key", [&] {
    return with_passphrase(
        [&](Passphrase& phrase) { return copy_of(LockedKey::decode(locked).unlock(phrase).fingerprint); });
  });

  Wanted wanted{key_in(kernels, key)};
  wanted.add("plaintext", secret_text("data", 32));
  wanted.add("passphrase", secret_text("passphrase", 32));
  with_passphrase([&](Passphrase& phrase) {
    const PublicBytes salt =
        copy_of(ByteView{LockedKey::decode(locked).message}.first(Passphrase::encapsulation_bytes));
    wanted.add("the passphrase's k", dynamic_cast<LocalKey&>(*phrase.decapsulate(Context::locked_key, salt)).bytes());
  });
  for (const ByteView ciphertext : ciphertexts) { wanted.add_ciphertext(ciphertext); }
  for (const auto& entry : after) {
    const Names found = wanted.found_in(entry.second.memory);
    CAPTURE(kernels.name, suite.name, entry.first, found);
    CHECK(found.empty());
  }
}

TEST_CASE("no suite leaves a secret behind") {
  for (const Suite& suite : product_suites()) { check_operations(fastest(), suite, {}, 100); }
}

TEST_CASE("no set of kernels does, on any thread, with either size of AES key") {
  for (const Kernels& kernels : available_kernels()) {
    check_operations(kernels, *find_suite("bike-l1-x25519"), {}, 130 * full_piece_bytes);
    check_operations(kernels, *find_suite("mdpc-80"), {.raw = true}, 8 * full_piece_bytes);
  }
}

TEST_CASE("nor does a raw message that the agent opens, or a passphrase that is made up") {
  check_operations(fastest(), *find_suite("bike-l1"), {.raw = true}, 30 * full_piece_bytes);

  const Snapshot snapshot = snapshot_after([] {
    const SecretBytes text = make_up_passphrase();
    PublicBytes inverted(text.size());  // The result lies in the memory that is searched.
    const DeadStackWiper wiper;
    std::ranges::transform(text, inverted.begin(), std::bit_not<std::uint8_t>{});
    return inverted;
  });
  PublicBytes text = snapshot.result;
  std::ranges::transform(text, text.begin(), std::bit_not<std::uint8_t>{});
  Wanted wanted{KeyPair::generate(fastest(), *find_suite("bike-l1")).secret_key};
  wanted.add("passphrase", text);
  CHECK(wanted.found_in(snapshot.memory).empty());
}

TEST_CASE("nor does a long file on its way to the disk, whether it is committed or dropped") {
  const KeyPair pair = KeyPair::generate(fastest(), *find_suite("bike-l1"));
  const auto piece = [&] { return secret_from("data", pair.public_key.bytes, full_piece_bytes); };
  const std::filesystem::path path = fmt::format("residue-{}", getpid());
  const auto after_writing = [&](const std::function<void(std::unique_ptr<StagedFile>)>& end) {
    return snapshot_after([&] {
      const DeadStackWiper wiper;
      const SecretBytes text = piece();
      const ByteView part{text};
      auto file = std::make_unique<StagedFile>(path, "the file", private_mode, false);
      for (std::size_t written = 0; written < 21 << 20; written += text.size()) { file->write({&part, 1}); }
      const bool holds_some = status_of(file->fd()).value_or(FileStatus{}).st_size < 21 << 20;
      end(std::move(file));
      return PublicBytes(holds_some ? 1 : 0);
    });
  };
  const Snapshot committed = after_writing([](auto file) { file->commit(); });
  REQUIRE(std::filesystem::remove(path));
  const Snapshot dropped = after_writing([](auto /*file*/) {});
  const Snapshot planted = after_writing([](auto file) { std::ignore = file.release(); });

  Wanted wanted{pair.secret_key};
  wanted.add("plaintext", ByteView{piece()}.first(32));
  CHECK(!wanted.found_in(committed.memory).contains("plaintext"));
  CHECK(!wanted.found_in(dropped.memory).contains("plaintext"));
  // Only the child knows whether it had a direct writer: huge pages come and go.
  CHECK(wanted.found_in(planted.memory).contains("plaintext") == !planted.result.empty());
}

[[gnu::noinline]] void leave_on_stack(ByteView secret) {
  std::array<std::uint8_t, 4096> frame{};
  std::ranges::copy(secret, frame.begin());
  asm volatile("" : : "r"(frame.data()) : "memory");
}

/// What is found after `leak` has had a fresh key.
Names found_after(const std::function<void(const SecretKey&)>& leak) {
  const Snapshot snapshot = snapshot_after([&] {
    const SecretKey key = KeyPair::generate(fastest(), *find_suite("bike-l1")).secret_key;
    PublicBytes text = copy_of(key_text(fastest(), key));
    leak(key);
    return text;
  });
  return Wanted{key_in(fastest(), snapshot.result)}.found_in(snapshot.memory);
}

TEST_CASE("planted residue is found") {
  CHECK(found_after([](const SecretKey& /*key*/) {}).empty());
  CHECK(found_after([](const SecretKey& key) { leave_on_stack(key.seed); }) == Names{"seed"});
  CHECK(found_after([](const SecretKey& key) { std::jthread{leave_on_stack, ByteView{key.seed}}.join(); }) ==
        Names{"seed"});
  CHECK(found_after([](const SecretKey& key) {
          const PublicBytes freed = copy_of(key.seed);
          asm volatile("" : : "r"(freed.data()) : "memory");
        }) == Names{"seed"});
  CHECK(found_after([](const SecretKey& key) { through_agent({fastest(), 1}, key, {}, {}, false, false); }) ==
        Names{"seed"});
#ifdef __x86_64__
  CHECK(found_after([](const SecretKey& key) {
          asm volatile("movdqu (%0), %%xmm15" : : "r"(key.seed.data()) : "xmm15", "memory");
        }) == Names{"seed"});
#endif

  // A Kem does not wipe its workspace: its Suite does.
  CHECK(found_after([](const SecretKey& key) {
          PublicBytes z(expanded_seed_bytes);
          key.suite->expand_seed(available_kernels().back(), z, key.seed);
          static SuiteScratch unwiped{fastest(), for_encryption(*key.suite)};
          PublicBytes k(max_key_bytes);
          const PublicBytes encapsulation(for_encryption(*key.suite).kem.sizes().encapsulation);
          std::ignore =
              for_encryption(*key.suite).kem.decapsulate(unwiped.workspace(), k, z, key.fingerprint, encapsulation);
        }) == Names{"z", "sparse h0", "sparse h1", "dense h1"});
}

TEST_CASE("planted residue of an encapsulation is found") {
  const Suite& suite = *find_suite("bike-l1");
  const KeyPair pair = KeyPair::generate(fastest(), suite);
  const Snapshot snapshot = snapshot_after([&] {
    static SuiteScratch unwiped{fastest(), suite};
    PublicBytes coins(coins_bytes);
    platform::random_bytes(coins);
    PublicBytes k(max_key_bytes);
    PublicBytes encapsulation(suite.kem.sizes().encapsulation);
    std::ignore = suite.kem.encapsulate(unwiped.workspace(), encapsulation, k, pair.public_key.bytes,
                                        pair.secret_key.fingerprint, coins);
    return encapsulation;
  });
  Wanted wanted{pair.secret_key};
  wanted.add_ciphertext(snapshot.result);
  const Names found = wanted.found_in(snapshot.memory);
  CAPTURE(found);
  CHECK(std::ranges::includes(found, Names{"k", "m", "the error"}));
}

}  // namespace
}  // namespace mdpc::internal::test
