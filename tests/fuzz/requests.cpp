// The board's end of the line: requests with any fields, in frames whose checksums, token and sequence are right, and
// noise between them. Every reply must be a frame, hold nothing of the seed, and respect the PIN. Now and then the
// flash is damaged, or the host hangs up.
#include "tests/fuzz/recipe.hpp"
#include "tests/fuzz/small_board.hpp"

namespace mdpc::internal::test {
namespace {

using board::Reply;
using board::Request;

/// Each request with well-formed fields.
const std::vector<std::pair<Request, PublicBytes>>& examples() {
  static const std::vector<std::pair<Request, PublicBytes>> all{{Request::hello, {}},
                                                                {Request::goodbye, {}},
                                                                {Request::put, {0, 0, 1}},
                                                                {Request::get, {0, 0, 2, 0}},
                                                                {Request::unlock, {'1', '2', '3', '4'}},
                                                                {Request::unlock, {'1', '2', '3', '5'}},
                                                                {Request::set_pin, {'1', '2', '3', '4'}},
                                                                {Request::describe, {0}},
                                                                {Request::generate, {1, 1, 3, 1}},
                                                                {Request::import,
                                                                 [] {
                                                                   PublicBytes fields{2, 1, 3, 1};
                                                                   append(fields, SmallBoard::key().fingerprint);
                                                                   append(fields, SmallBoard::key().seed);
                                                                   return fields;
                                                                 }()},
                                                                {Request::public_key, {0}},
                                                                {Request::erase, {1}},
                                                                {Request::begin_seal, {0, 3, 1}},
                                                                {Request::seal, {0, 0, 0, 0, 0, 0, 0, 0, 0, 5}},
                                                                {Request::begin_open, {0, 0}},
                                                                {Request::open, {0, 0, 0, 0, 0, 0, 0, 0, 0, 48}},
                                                                {Request::measure, {3, 1}},
                                                                {Request::set_pin, {}},
                                                                {Request::wipe_store, {}}};
  return all;
}

bool needs_pin(Request request) {
  constexpr std::array guarded{Request::set_pin, Request::generate,   Request::import, Request::public_key,
                               Request::erase,   Request::begin_open, Request::open};
  return std::ranges::count(guarded, request) != 0;
}

class Host {
 public:
  void send(Recipe& recipe, Request request, PublicBytes fields) {
    gave_the_seed_ = gave_the_seed_ || request == Request::import;
    if (recipe.rarely() && recipe.rarely()) { board_.damage_flash(); }
    if (recipe.rarely() && recipe.rarely()) {
      board_.hang_up();
      unlocked_ = false;
    }
    const bool was_damaged = board_.is_damaged();
    const bool was_locked = board_.has_pin() && !unlocked_;
    recipe.spoil(fields);
    PublicBytes payload(board::token_bytes, static_cast<std::uint8_t>(recipe.mostly(0, 256)));
    append(payload, fields);
    payload.resize(recipe.mostly(payload.size(), 2 * board::max_payload_bytes));
    const auto version = static_cast<std::uint8_t>(recipe.mostly(board::protocol_version, 256));
    request = static_cast<Request>(recipe.mostly(static_cast<std::size_t>(request), 256));
    sequence_ += static_cast<std::uint32_t>(recipe.mostly(1, 3));
    PublicBytes bytes = bytes_of_frame({version, static_cast<std::uint8_t>(request), sequence_, payload});
    if (recipe.spoil(bytes)) { bytes.resize(bytes.size() + board::max_frame_bytes); }  // As the host resynchronises.

    board_.sent.clear();
    board_.receive(bytes);
    require(board_.sent.size() <= 1, "one request got two replies");
    if (board_.sent.empty()) { return; }
    require(payload.size() <= board::max_payload_bytes, "a frame that is too long was answered");
    const Reply reply = checked_reply();
    require(reply != Reply::done || !was_locked || !needs_pin(request), "the PIN was bypassed");
    require(!board_.has_pin() || !board_.flash_holds(ByteView{SmallBoard::key().seed}.first(8)),
            "a seed is in the clear beside a PIN");
    const bool is_repeat = std::exchange(answered_, sequence_) == sequence_ && request != Request::hello;
    if (reply == Reply::no_session || reply == Reply::other_version) {
      unlocked_ = false;
    } else if (!is_repeat) {
      require(payload.size() >= board::token_bytes, "a request without a token was served");
      check_damage(request, reply, was_damaged);
      follow_pin(request, ByteView{payload}.subspan(board::token_bytes), reply);
    }
    if (reply == Reply::done && request == Request::seal) { reach_planted_bug(); }
  }

 private:
  Reply checked_reply() {
    board::FrameReader reader;
    const std::optional<board::Frame> reply = frame_in(reader, board_.sent.front());
    require(reply && reply->sequence == sequence_, "a reply is no frame for its request");
    require(gave_the_seed_ || std::ranges::search(reply->payload, ByteView{SmallBoard::key().seed}.first(8)).empty(),
            "a reply holds the seed");
    return static_cast<Reply>(reply->kind);
  }

  void check_damage(Request request, Reply reply, bool was_damaged) {
    const bool is_wiped = request == Request::wipe_store && reply == Reply::done;
    require(was_damaged || !is_wiped, "a whole store was wiped");
    require(board_.is_damaged() == (was_damaged && !is_wiped), "damage came or went");
    require(!was_damaged || reply != Reply::done || !needs_pin(request), "a damaged store was used");
  }

  void follow_pin(Request request, ByteView fields, Reply reply) {
    if (request == Request::hello || request == Request::goodbye) { unlocked_ = false; }
    if (request == Request::set_pin && reply == Reply::done) {
      pin_.assign(fields.begin(), fields.end());
      unlocked_ = true;
    }
    if (request == Request::unlock && (reply == Reply::done || reply == Reply::wrong_pin)) {
      unlocked_ = same(fields, pin_);
      require(unlocked_ == (reply == Reply::done), "a PIN was misjudged");
    }
  }

  SmallBoard& board_ = SmallBoard::fresh();
  std::uint32_t sequence_ = 0xFFFF'FFFA;
  std::optional<std::uint32_t> answered_;
  PublicBytes pin_;
  bool unlocked_ = false;
  bool gave_the_seed_ = false;
};

}  // namespace

void fuzz(Recipe recipe) {
  Host host;
  host.send(recipe, Request::hello, {});
  for (int requests = 0; requests < 24 && recipe.has_more(); ++requests) {
    const auto& [request, fields] = examples()[recipe.below(examples().size())];
    host.send(recipe, request, fields);
  }
}

}  // namespace mdpc::internal::test
