// The host's end of the line: the real Board and Link, on a port that mutates a real board's replies and gives them
// right checksums again. Whatever comes, the host must return something of the right size, or throw an Error.
#include "keyring/board/board.hpp"
#include "tests/fuzz/recipe.hpp"
#include "tests/fuzz/small_board.hpp"

namespace mdpc::internal::test {
namespace {

struct Line {
  explicit Line(Recipe choices) : recipe{choices} {}

  Recipe recipe;
  SmallBoard& far_end = SmallBoard::fresh();
  PublicBytes to_host;
};

Line* line = nullptr;

void pass_on_reply(ByteView bytes) {
  Recipe& recipe = line->recipe;
  board::FrameReader reader;
  board::Frame frame = *frame_in(reader, bytes);
  if (!recipe.rarely()) { return append(line->to_host, bytes); }

  PublicBytes payload{frame.payload.begin(), frame.payload.end()};
  recipe.spoil(payload);
  payload.resize(recipe.mostly(payload.size(), 2 * board::max_payload_bytes));
  frame.payload = payload;
  frame.version = static_cast<std::uint8_t>(recipe.mostly(frame.version, 256));
  frame.kind = static_cast<std::uint8_t>(recipe.mostly(frame.kind, 256));
  frame.sequence -= static_cast<std::uint32_t>(recipe.mostly(0, 3));
  PublicBytes changed = bytes_of_frame(frame);
  recipe.spoil(changed);
  append(line->to_host, changed);
  if (recipe.below(2) == 0) { append(line->to_host, bytes); }
}

/// It fails where a real port would wait.
class MutatingPort final : public SerialLine {
 public:
  std::string path() const override { return "port"; }

  void write(ByteView bytes, Clock::time_point /*deadline*/) override {
    if (line->recipe.rarely() && line->recipe.rarely()) { throw failure("the board has gone"); }
    line->far_end.receive(bytes);
    for (const PublicBytes& reply : std::exchange(line->far_end.sent, {})) { pass_on_reply(reply); }
  }

  std::size_t read(Bytes out, Clock::time_point /*deadline*/) override {
    PublicBytes& waiting = line->to_host;
    ByteView rest = waiting;
    const std::size_t count = take_front(out, rest);
    if (count == 0) { throw failure("the board is silent"); }
    waiting = PublicBytes{rest.begin(), rest.end()};
    return count;
  }
};

void exchange_message(Board& board) {
  const PublicKey key = board.public_key(0);
  require(for_encryption(*key.suite).is_public_key(key.bytes), "a malformed public key was accepted");
  const PublicBytes encapsulation = board.begin_seal(Context::raw_message, key);
  PublicBytes segment(sealed_bytes(20));
  board.seal(0, segment, 20);
  if (!board.begin_open(Context::raw_message, 0, encapsulation)) { return; }
  const Opened opened = board.open(0, segment);
  if (opened.verdict != Verdict::intact) { return; }
  require(sealed_bytes(opened.piece_bytes) == segment.size(), "a piece does not fit its segment");
  reach_planted_bug();
}

void operate(Board& board, std::size_t choice) {
  const SecretKey& key = SmallBoard::key();
  switch (choice) {
    case 0: require(board.keys().size() <= board.info().slots, "there are more keys than slots"); break;
    case 1: board.generate(1, for_encryption(*key.suite), true); break;
    case 2: board.import(2, key, false); break;
    case 3: board.erase(2); break;
    case 4: board.set_pin(bytes_of("1234")); break;
    case 5: board.measure(for_encryption(*key.suite)); break;
    case 6: exchange_message(board); break;
    default: board.wipe_store(); break;
  }
}

}  // namespace

void fuzz(Recipe recipe) {
  Line this_line{recipe};
  line = &this_line;
  for (int sessions = 0; sessions < 2; ++sessions) {
    error_of([&] {
      const auto ask_pin = [&](const Board& /*board*/) {
        return RecalledSecret{{'1', '2', '3', static_cast<std::uint8_t>(line->recipe.mostly('4', 256))}, "PIN"};
      };
      UnattendedPrompter prompter;
      Board board{std::make_unique<MutatingPort>(), prompter, ask_pin};
      require(std::ranges::none_of(board.info().firmware_version, [](char c) { return c >= 0 && c < ' '; }),
              "a board's text could steer the terminal");
      if (line->recipe.has_more()) { operate(board, line->recipe.below(8)); }
    });
  }
  line = nullptr;
}

}  // namespace mdpc::internal::test
