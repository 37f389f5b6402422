// Works with secrets under Valgrind's Memcheck, which reports any that steers a branch, an address or a division.
// This file marks only what it makes up itself. It checks that the product marks its own, by the marks on its results.
//
//   tracked [SUITE]...      must draw no report
//   tracked --planted       must draw one for each planted leak
#include <valgrind/memcheck.h>

#include <iostream>

#include "core/kem/catalogue.hpp"
#include "embedded/service/key_store.hpp"
#include "formats/age/bech32.hpp"
#include "formats/age/command.hpp"
#include "formats/age/keys.hpp"
#include "formats/armor/reader.hpp"
#include "formats/board/frame.hpp"
#include "formats/file/encryption.hpp"
#include "formats/file/header.hpp"
#include "formats/keys/key_identity.hpp"
#include "formats/keys/key_recipient.hpp"
#include "formats/message/local_key.hpp"
#include "keyring/agent/service.hpp"
#include "keyring/made_up_passphrase.hpp"
#include "tests/mldsa/scheme.hpp"
#include "tests/salvaged.hpp"
#include "tests/tool.hpp"

namespace mdpc::internal::test {
namespace {

/// Every bit is secret, to Memcheck.
void require_tracked(ByteView bytes) {
  PublicBytes marks(bytes.size());
  require(VALGRIND_GET_VBITS(bytes.data(), marks.data(), bytes.size()) == 1 && std::ranges::min(marks) == 0xFF,
          "a secret is not tracked; is this a build with MDPC_VALGRIND, under Memcheck?");
}

bool same_secret(ByteView a, ByteView b) {
  require_tracked(a);
  require_tracked(b);
  return Mask::if_same(a, b).declassify("a test's verdict");
}

Bytes key_of(const std::unique_ptr<MessageKey>& key) {
  require(key != nullptr, "s' was refused");
  return dynamic_cast<LocalKey&>(*key).bytes();
}

void run_suite(const Kernels& kernels, const Suite& suite) {
  const KeyPair pair = KeyPair::generate(kernels, suite);
  require_tracked(pair.secret_key.seed);
  PublicBytes good;
  const auto sent = KeyRecipient{kernels, pair.public_key}.encapsulate(Context::stanza, good);

  PublicBytes tampered = good;
  tampered[0] ^= 1;
  PublicBytes undecodable = good;
  std::ranges::copy(Seeded{1}.bytes(256), undecodable.begin());
  KeyIdentity identity{kernels, pair.secret_key};
  for (const PublicBytes& encapsulation : {good, tampered, undecodable}) {
    const auto found = identity.decapsulate(Context::stanza, encapsulation);
    require(same_secret(key_of(found), key_of(sent)) == (encapsulation == good), "the wrong k");
  }
}

/// Every number of lanes that a kernel keeps in flight, with both sizes of k. The last tag is wrong.
void run_segments(const Kernels& kernels) {
  constexpr std::size_t piece_bytes = 40;
  constexpr std::size_t segment_bytes = sealed_bytes(piece_bytes);
  for (const std::size_t key_bytes : {max_key_bytes / 2, max_key_bytes}) {
    for (std::size_t count = 1; count <= 12; ++count) {
      PublicBytes key = Seeded{4}.bytes(key_bytes);
      PublicBytes bytes = Seeded{5}.bytes(count * segment_bytes);
      classify(key);
      classify(bytes);
      const SegmentRun run{Context::payload, 0, segment_bytes, bytes};
      seal_segments(kernels, key, run, piece_bytes);
      run.tag(count - 1)[0] ^= 1;
      std::vector<Opened> results(count);
      PublicBytes copy = bytes;
      open_or_keep_segments(kernels, key, {run.context, 0, segment_bytes, copy}, results);
      open_segments(kernels, key, run, results);
      for (std::size_t i = 0; i < count; ++i) {
        require((results[i].verdict == Verdict::intact) == (i + 1 < count), "the wrong verdict");
        if (i + 1 < count) { require_tracked(run.text(i).first(piece_bytes)); }
      }
    }
  }
}

/// Several segments, and then a flipped bit in the header's tag and in the last segment's.
void run_file(const Kernels& kernels, const Suite& suite, Form form) {
  const KeyPair pair = KeyPair::generate(kernels, suite);
  KeyRecipient recipient{kernels, pair.public_key};
  KeyIdentity identity{kernels, pair.secret_key};
  PublicBytes data = Seeded{2}.bytes(10 * full_piece_bytes + 5);
  classify(data);
  PublicBytes file = encrypted({kernels, 1}, recipient, data, form);
  require(same_secret(decrypted({kernels, 1}, identity, file, form.raw), data), "the wrong data");
  if (form.armored) { return; }

  const auto require_damage = [&](const char* cause) {
    require(outcome_of([&] { decrypted({kernels, 1}, identity, file, form.raw); }).find(cause) != std::string::npos,
            "a wrong tag was not refused");
  };
  Bytes{file}.last(32)[0] ^= 1;
  require_damage("was changed");
  if (form.raw) { return; }
  MemorySource source{file};
  std::ranges::copy(encode_header(Header{source}.stanzas(), Seeded{3}.bytes(file_key_bytes)), file.begin());
  require_damage("was altered");
}

/// A file with a damaged header, a lost byte, and stray bytes after it.
void run_salvage(const Kernels& kernels, Form form) {
  const KeyPair pair = KeyPair::generate(kernels, *find_suite("mdpc-80"));
  KeyRecipient recipient{kernels, pair.public_key};
  KeyIdentity identity{kernels, pair.secret_key};
  PublicBytes data = Seeded{6}.bytes(3 * full_piece_bytes + 5);
  classify(data);
  PublicBytes file = encrypted({kernels, 1}, recipient, data, form);
  file.resize(file.size() + 100);
  require(reason_of([&] { decrypted({kernels, 1}, identity, file, form.raw); }) == Reason::stray_bytes,
          "stray bytes were not named");

  file.erase(file.end() - 2 * full_segment_bytes);
  if (!form.raw) { file[9] ^= 2; }
  MemorySource source{file};
  const Salvaged result = salvaged_file({kernels, 1}, identity, source, form.raw);
  const std::size_t after_loss = full_piece_bytes + 5;
  require(
      result.lost.size() == 1 && same_secret(ByteView{result.data}.last(after_loss), ByteView{data}.last(after_loss)),
      "the wrong data was salvaged");
}

/// A secret key as text: as it is written, with CR LF, on one line, in UTF-16, and with escapes and zero-width spaces.
void run_key_text(const Kernels& kernels) {
  const SecretKey key = KeyPair::generate(kernels, *find_suite("mdpc-80")).secret_key;
  const SecretBytes text = key_text(kernels, key);
  std::array<SecretBytes, 5> forms{text, {}, {}, {0xFF, 0xFE}, {}};
  for (const std::uint8_t byte : text) {
    if (Mask::if_equal(byte, '\n').declassify("the layout of armor is public")) {
      forms[1].push_back('\r');
      append(forms[4], bytes_of("\u200B\\n"));
    } else {
      forms[2].push_back(byte);
      forms[4].push_back(byte);
    }
    forms[1].push_back(byte);
    forms[3].insert(forms[3].end(), {byte, 0});
  }
  for (const SecretBytes& form : forms) {
    MemorySource source{form};
    require(same_secret(std::get<SecretKey>(read_secret_keys(kernels, source).keys.at(0)).seed, key.seed),
            "the wrong seed");

    // Reading a key marks its seed anew, which would hide a mark that the armor's reader had dropped too soon.
    MemorySource again{form};
    ArmorReader reader{kernels, again};
    require(reader.next_block().has_value(), "no block");
    SecretBytes decoded;
    for (ByteView part = reader.decode(); !part.empty(); part = reader.decode()) { append(decoded, part); }
    require(same_secret(ByteView{decoded}.subspan(3 + sizeof(Fingerprint), seed_bytes), key.seed), "the wrong bytes");
  }

  Passphrase passphrase{kernels, bytes_of("Argon2id is exempt, so this is not marked"), {1, 8}};
  PublicBytes salt;
  require_tracked(key_of(passphrase.encapsulate(Context::locked_key, salt)));
  require(same_secret(LockedKey::lock(key, passphrase).unlock(passphrase).seed, key.seed), "the wrong seed");
}

void run_agent(const Kernels& kernels) {
  const KeyPair pair = KeyPair::generate(kernels, *find_suite("bike-l1"));
  const agent::KeyId id{false, pair.secret_key.fingerprint};
  agent::Service service{kernels, [] { return agent::Service::Time{0}; }, {}};
  const auto holding = agent::Holding::of_seed(pair.secret_key, 60);
  require(service.answer({agent::Kind::hold, holding.encode()}, true).kind == agent::Kind::done, "the key was refused");

  KeyRecipient recipient{kernels, pair.public_key};
  PublicBytes stanza = seal_short_message(recipient, Context::stanza, make_up_passphrase());
  declassify_bytes(Bytes{stanza}, "it is a ciphertext");
  const std::size_t prefix = for_encryption(*pair.public_key.suite).kem.sizes().encapsulation;
  const SegmentRun run{Context::stanza, 0, stanza.size() - prefix, Bytes{stanza}.subspan(prefix)};
  const agent::OpenRequest request{id, ByteView{stanza}.first(prefix), run};
  Opened opened{};
  agent::decode_opened(run, {&opened, 1}, service.answer({agent::Kind::open, request.encode()}, true).payload);
  require(opened.verdict == Verdict::intact, "the agent opened nothing");
  require_tracked(run.bytes.first(opened.piece_bytes));
}

/// A key as an identity for age, and a file key, through the text of the plugin's commands and back.
void run_age_text(const Kernels& kernels) {
  const SecretKey key = KeyPair::generate(kernels, *find_suite("bike-l1")).secret_key;
  PublicBytes file_key = Seeded{10}.bytes(16);
  classify(file_key);
  SecretBytes text;
  append(text, bytes_of("-> add-identity "));
  append(text, age::encode_identity(key));
  append(text, bytes_of("\n\n"));
  append(text, age::encode_command("wrap-file-key", file_key));

  MemorySource source{text};
  age::CommandReader reader{source};
  const ByteView identity = reader.read().value().arguments.front();
  const auto decoded = std::get<StoredKey>(age::decode_identity(identity));
  require(same_secret(std::get<SecretKey>(decoded).seed, key.seed), "the wrong seed");
  // Decoding a key marks its seed anew, which would hide a mark that was dropped on the way.
  const SecretBytes bytes = age::bech32::decode("AGE-PLUGIN-MDPC-", identity);
  require(same_secret(ByteView{bytes}.subspan(3 + sizeof(Fingerprint), seed_bytes), key.seed), "the wrong bytes");
  require(same_secret(reader.read().value().body, file_key), "the wrong file key");
}

/// Eight signatures, and so some forty attempts. Verification takes the message as a secret too.
void run_mldsa() {
  Seeded random{7};
  const auto secret = [&](std::size_t count) {
    PublicBytes bytes = random.bytes(count);
    classify(bytes);
    return bytes;
  };
  MldsaSigner signer{secret(mldsa::seed_bytes)};
  mldsa::SecretKey& key = signer.secret_key();
  require_tracked(key.key);
  for (const mldsa::NttPoly& poly : {key.s1_hat.back(), key.s2_hat.back(), key.t0_hat.back()}) {
    for (const mldsa::Zq x : poly) { require_tracked(big_endian<2>(x)); }
  }
  MldsaVerifier verifier{signer.public_key()};
  for (std::size_t round = 0; round < 8; ++round) {
    const PublicBytes message = secret(78);
    const PublicBytes signature = signer.sign(message, secret(mldsa::rnd_bytes));
    require(verifier.accepts(message, signature) && !verifier.accepts(secret(78), signature), "the wrong verdict");
  }
}

/// Two spans, read whole and salvaged, and then a signature by the agent.
void run_signed_file(const Kernels& kernels) {
  const KeyPair pair = KeyPair::generate(kernels, *find_suite("mdpc-80"));
  const SecretKey signing = KeyPair::generate(kernels, signing_suite).secret_key;
  require_tracked(signing.seed);
  KeyRecipient recipient{kernels, pair.public_key};
  KeyIdentity identity{kernels, pair.secret_key};
  PublicBytes data = Seeded{8}.bytes(Spans::part_bytes + 5);
  classify(data);
  PublicBytes file;
  MemorySink sink{file};
  MemorySource source{data};
  encrypt({kernels, 1}, sink, source, std::array<Recipient*, 1>{&recipient}, {}, signing.signer(kernels).get());
  require(same_secret(decrypted({kernels, 1}, identity, file), data), "the wrong data");
  MemorySource again{file};
  require(same_secret(salvaged_file({kernels, 1}, identity, again).data, data), "the wrong data was salvaged");

  agent::Service service{kernels, [] { return agent::Service::Time{0}; }, {}};
  service.answer({agent::Kind::hold, agent::Holding::of_seed(signing, 60).encode()}, true);
  const agent::SignRequest request{{false, signing.fingerprint}};
  const SecretBytes signature = service.answer({agent::Kind::sign, request.encode()}, true).payload;
  require(signature.size() == sizeof(SpanSignature), "the agent signed nothing");
  require_tracked(ByteView{signature}.last(32).first(16));  // Of Ed25519's S, which nothing declassifies.
}

/// A seed or a PIN on its way to a board.
void run_frame() {
  PublicBytes payload(seed_bytes);
  classify(payload);
  board::FrameReader reader;
  const std::optional<board::Frame> frame = frame_in(reader, bytes_of_frame({1, 1, 1, payload}));
  require(frame && same_secret(frame->payload, payload), "the wrong payload");
}

/// The virtual board's flash checks the words that it is given, and a chip's does not.
class UncheckedFlash final : public board::Flash {
 public:
  ByteView sector(std::size_t index) const override { return sectors_[index]; }
  bool erase(std::size_t index) override {
    sectors_[index].fill(0xFF);
    return true;
  }
  bool program(std::size_t index, std::size_t offset, ByteView word) override {
    std::ranges::copy(word, Bytes{sectors_[index]}.subspan(offset).begin());
    return true;
  }

 private:
  std::array<std::array<std::uint8_t, 4096>, 2> sectors_{};
};

/// A board's seed while a PIN is set, tried wrongly and rightly, changed and removed.
void run_key_store() {
  PublicBytes secrets = Seeded{9}.bytes(3 * seed_bytes);
  classify(secrets);
  const ByteView seed = ByteView{secrets}.first(seed_bytes);
  const ByteView pin = ByteView{secrets}.subspan(seed_bytes, seed_bytes);
  const ByteView other_pin = ByteView{secrets}.last(seed_bytes);
  const PublicBytes salt(board::PinKey::salt_bytes);

  UncheckedFlash flash;
  board::KeyStore store{flash, 3};
  const auto require_seed = [&](bool succeeded) {
    require(succeeded, "the key store refused");
    PublicBytes found(seed_bytes);
    store.read_seed(found, 0);
    require(same_secret(found, seed), "the wrong seed");
  };
  require_seed(store.start() && store.store(0, {1, {}}, seed));
  require_seed(store.set_pin(pin, salt) == board::Reply::done);
  require(store.try_pin(other_pin) == board::Reply::wrong_pin, "a wrong PIN was taken");
  require_seed(store.try_pin(pin) == board::Reply::done && store.store(0, {1, {}}, seed));
  require_seed(store.set_pin(other_pin, salt) == board::Reply::done);
  require_seed(store.remove_pin());
}

void run_product(std::span<const std::string_view> names) {
  for (const Kernels& kernels : available_kernels()) {
    for (const Suite& suite : product_suites()) {
      if (names.empty() || std::ranges::count(names, suite.name) != 0) { run_suite(kernels, suite); }
    }
    run_file(kernels, *find_suite("mdpc-80"), {.raw = true});  // AES-128.
    run_file(kernels, *find_suite("mdpc-80"), {.armored = true});
    run_file(kernels, *find_suite("mdpc-80"), {});
    run_salvage(kernels, {.raw = true});
    run_salvage(kernels, {});
    run_segments(kernels);
    run_key_text(kernels);
    std::cout << kernels.name << ' ';
  }
  run_agent(fastest());
  run_age_text(fastest());
  run_frame();
  run_key_store();
  run_mldsa();
  run_signed_file(fastest());
  require(VALGRIND_COUNT_ERRORS == 0, "a secret steers the program");
  std::cout << "kernels: no secret steers a branch, an address or a division\n";
}

void run_planted_leaks() {
  const SecretKey key = KeyPair::generate(available_kernels().front(), *find_suite("mdpc-80")).secret_key;
  const auto plant = [&](const std::string& name, const std::function<unsigned(unsigned)>& leak) {
    const auto before = VALGRIND_COUNT_ERRORS;
    [[maybe_unused]] const volatile unsigned result = leak(key.seed[0]);
    require(VALGRIND_COUNT_ERRORS > before, "the planted " + name + " went unnoticed");
  };
  const PublicBytes table(256, 7);
  const volatile unsigned seven = table[0];
  plant("branch", [](unsigned secret) {
    for (unsigned i = 0; i < secret; ++i) { asm volatile(""); }
    return secret;
  });
  plant("look-up", [&](unsigned secret) { return table[secret]; });
#ifdef __x86_64__
  plant("dividend", [&](unsigned secret) { return secret / seven; });
  plant("divisor", [&](unsigned secret) { return seven % (secret + 1); });
#endif
  std::cout << "every planted leak was caught\n";
}

}  // namespace
}  // namespace mdpc::internal::test

int main(int argc, char** argv) {
  return mdpc::internal::test::run_tool(argc, argv, [](mdpc::internal::test::Arguments arguments) {
    if (arguments.size() == 1 && arguments[0] == "--planted") { return mdpc::internal::test::run_planted_leaks(); }
    mdpc::internal::test::run_product(arguments);
  });
}
