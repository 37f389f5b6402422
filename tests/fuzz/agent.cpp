// Both ends of the agent's protocol. The real service gets requests that start out right, and its replies go to the
// client's decoders, each with mutations on the way. No reply may hold a secret, and nothing opens once time is up.
#include "formats/keys/key_recipient.hpp"
#include "formats/message/local_key.hpp"
#include "tests/fuzz/recipe.hpp"
#include "tests/held_keys.hpp"

namespace mdpc::internal::test {
namespace {

using agent::Kind;

constexpr std::string_view agents_pin = "a PIN that no input guesses";
constexpr std::string_view sealed_piece = "a piece that no input guesses";

struct SealedExample {
  SealedExample() {
    key.seed.resize(seed_bytes);
    std::ranges::copy(Seeded{2}.bytes(seed_bytes), key.seed.begin());
    const Suite& suite = for_encryption(*key.suite);
    PublicKey public_key{&suite, PublicBytes(suite.kem.sizes().public_key)};
    require(suite.derive_public_key(SuiteScratch{fastest(), suite}.workspace(), public_key.bytes, key.seed), "no key");
    signing_key = {&signing_suite, signing_suite.fingerprint(signer.public_key()), key.seed};
    key.fingerprint = public_key.fingerprint();
    const auto message_key = KeyRecipient{fastest(), public_key}.encapsulate(Context::stanza, encapsulation);
    append(k, dynamic_cast<LocalKey&>(*message_key).bytes());
    std::ranges::copy(bytes_of(sealed_piece), segment.begin());
    message_key->seal({Context::stanza, 0, segment.size(), segment}, sealed_piece.size());
  }

  SecretKey key{find_suite("bike-l1"), {}, {}};
  LocalSigner signer{fastest(), Seeded{2}.bytes(seed_bytes)};
  SecretKey signing_key{};  ///< It has the same seed.
  PublicBytes encapsulation;
  PublicBytes k;
  PublicBytes segment = PublicBytes(sealed_bytes(sealed_piece.size()));
};

bool has_within(ByteView bytes, ByteView part) { return !std::ranges::search(bytes, part).empty(); }

/// Spoils the payload and then the whole, and throws if a reader refuses the result.
agent::Message carried(Recipe& recipe, agent::Message message) {
  PublicBytes bytes{message.payload.begin(), message.payload.end()};
  recipe.spoil(bytes);
  message.payload.assign(bytes.begin(), bytes.end());
  bytes.clear();
  MemorySink sink{bytes};
  agent::write_message(sink, message);
  recipe.spoil(bytes);
  MemorySource source{bytes};
  return agent::read_message(source);
}

class AgentTrial {
 public:
  explicit AgentTrial(Recipe recipe) : recipe_{recipe} {}

  void run() {
    for (int steps = 0; steps < 8 && recipe_.has_more(); ++steps) {
      if (recipe_.rarely()) { pass_all_time(); }
      error_of([&] { exchange(next_request()); });
    }
  }

 private:
  static const SealedExample& example() {
    static const SealedExample only;
    return only;
  }

  void pass_all_time() {
    now_ += std::chrono::seconds{agent::max_seconds};
    may_hold_ = false;
  }

  agent::Message next_request() {
    const bool signs = recipe_.below(4) == 3;
    const agent::KeyId id{recipe_.rarely(), (signs ? example().signing_key : example().key).fingerprint};
    switch (recipe_.below(6)) {
      case 0:
        if (signs) { return {Kind::hold, holding_of(example().signing_key).encode()}; }
        if (!id.is_on_board) { return {Kind::hold, holding_of(example().key).encode()}; }
        return {Kind::hold, holding_on(SmallBoard::fresh(), example().key, bytes_of(agents_pin)).encode()};
      case 1: {
        PublicBytes segments;
        for (std::size_t i = recipe_.mostly(1, 27); i > 0; --i) { append(segments, example().segment); }
        const SegmentRun run{static_cast<Context>(recipe_.mostly(1, 5)), 0 - recipe_.mostly(0, 3),
                             example().segment.size(), segments};
        return {Kind::open, agent::OpenRequest{id, example().encapsulation, run}.encode()};
      }
      case 2: return {Kind::list};
      case 3: return {Kind::public_key, id.encode()};
      case 4: return {Kind::sign, agent::SignRequest{id}.encode()};
      default: return {Kind::forget};
    }
  }

  void exchange(agent::Message sent) {
    const agent::Message request = carried(recipe_, std::move(sent));
    const agent::Message reply = service_.answer(request, !recipe_.rarely());
    require(reply.payload.size() <= agent::max_payload_bytes, "a reply is too long");
    if (reply.kind != Kind::done || request.kind != Kind::list) {  // A spoilt length can make a seed its key's name.
      for (const ByteView secret : {ByteView{example().key.seed}, ByteView{example().k}, bytes_of(agents_pin)}) {
        require(!has_within(reply.payload, secret), "a reply holds a secret");
      }
    }
    if (reply.kind != Kind::done) { return; }

    if (request.kind == Kind::hold || request.kind == Kind::forget) { may_hold_ = request.kind == Kind::hold; }
    if (request.kind == Kind::hold) {
      require(same(agent::Holding::decode(request.payload).encode(), request.payload), "a holding has two encodings");
    }
    if (request.kind == Kind::list) {
      require(may_hold_ || text_of(reply.payload) == std::string(2, '\0'), "a key is listed after its end");
      const SecretBytes payload = carried(recipe_, reply).payload;
      require(same(agent::encode_list(agent::decode_list(payload)), payload), "a list has two encodings");
    }
    require(may_hold_ || request.kind == Kind::list || request.kind == Kind::forget, "a key is used after its end");
    if (request.kind == Kind::sign) { check_signature(agent::SignRequest::decode(request.payload), reply); }
    if (request.kind == Kind::open) { check_opened(request.payload, reply); }
  }

  static void check_signature(const agent::SignRequest& request, const agent::Message& reply) {
    SpanSignature signature{};
    require(reply.payload.size() == signature.size(), "a signature has the wrong length");
    std::ranges::copy(reply.payload, signature.begin());
    require(request.id.fingerprint == example().signing_key.fingerprint &&
                is_signature(fastest(), example().signer.public_key(), request.digest, signature),
            "the agent's signature is wrong");
  }

  void check_opened(SecretBytes payload, const agent::Message& reply) {
    const agent::OpenRequest request = agent::OpenRequest::decode(payload);
    const SegmentRun& run = request.run;
    const bool is_genuine = same(request.encapsulation, example().encapsulation) && run.context == Context::stanza &&
                            run.first_index == 0 && same(run.segment(0), example().segment);
    require(has_within(reply.payload, bytes_of(sealed_piece)) == is_genuine, "the wrong segments were opened");
    if (is_genuine) { reach_planted_bug(); }

    std::vector<Opened> results(run.count());
    agent::decode_opened(run, results, carried(recipe_, reply).payload);
    for (const Opened& opened : results) {
      require(opened.verdict != Verdict::intact || sealed_bytes(opened.piece_bytes) == run.segment_bytes,
              "a piece does not fit its segment");
    }
  }

  Recipe recipe_;
  std::chrono::milliseconds now_{0};
  bool may_hold_ = false;
  SmallBoard& far_end_ = SmallBoard::fresh();
  agent::Service service_{fastest(), [this] { return now_; },
                          [this](const std::string& /*port*/) { return std::make_unique<DirectLine>(far_end_); }};
};

}  // namespace

void fuzz(Recipe recipe) { AgentTrial{recipe}.run(); }

}  // namespace mdpc::internal::test
