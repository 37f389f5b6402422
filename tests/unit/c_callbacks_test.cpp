// The C header's callbacks: slow ones, faulty ones, and the threads that they run on.
#include <atomic>
#include <set>
#include <thread>

#include "tests/unit/c_support.hpp"

namespace mdpc::c_test {
namespace {

struct Misdeed {
  const char* words;  ///< In the message.
  std::int32_t (*commit)(const Channel& channel, std::size_t size, std::size_t* count);
};

/// As ctypes and cffi leave things after an exception: any result, and a count that is unstored or was stored early.
template <std::int32_t Result, bool StoresZero>
std::int32_t abandon(const Channel& channel, std::size_t /*size*/, std::size_t* count) {
  *count = StoresZero ? 0 : channel.unstored;
  return Result;
}

constexpr std::array<Misdeed, 10> misdeeds{{
    {"returned 0", abandon<0, false>},
    {"returned 0", abandon<0, true>},
    {"returned -1", abandon<-1, true>},
    {"returned 32767", abandon<32767, false>},
    {"stored no count", abandon<MDPC_CALLBACK_OK, false>},
    {"stored no count", abandon<MDPC_CALLBACK_END, false>},
    {"no byte", abandon<MDPC_CALLBACK_OK, true>},
    {"claims",
     [](const Channel& /*channel*/, std::size_t size, std::size_t* count) -> std::int32_t {
       *count = size + 1;
       return MDPC_CALLBACK_OK;
     }},
    {"exception", [](const Channel&, std::size_t, std::size_t*) -> std::int32_t { throw std::runtime_error{"no"}; }},
    {"exception", [](const Channel&, std::size_t, std::size_t*) -> std::int32_t { throw Misdeed{}; }},
}};

using Transfer = std::function<Outcome(Channel& output, Channel& input)>;

/// Has each misdeed committed in the first, a middle and the last call of either callback.
void check_misdeeds(const std::string& input_bytes, const Transfer& transfer,
                    const std::function<void(const std::string& written)>& check_output) {
  constexpr std::size_t at_once = 9000;
  std::array whole{Channel{input_bytes, at_once}, Channel{{}, at_once}};
  REQUIRE(transfer(whole[1], whole[0]).is(MDPC_OK));
  for (const std::size_t side : {0U, 1U}) {
    const std::size_t calls = whole.at(side).calls;
    for (const std::size_t bad_call :
         calls == 0 ? std::set<std::size_t>{} : std::set{std::size_t{1}, calls / 2 + 1, calls}) {
      for (const Misdeed& misdeed : misdeeds) {
        CAPTURE(side, bad_call, misdeed.words);
        std::array channels{Channel{input_bytes, at_once}, Channel{{}, at_once}};
        Channel& bad = channels.at(side);
        bad.meddle = [&](std::int32_t result, std::size_t size, std::size_t* count) {
          return bad.calls == bad_call ? misdeed.commit(bad, size, count) : result;
        };
        const Outcome outcome = transfer(channels[1], channels[0]);
        CHECK(outcome.is(MDPC_IO, misdeed.words));
        CHECK(outcome.is(MDPC_IO, side == 0 ? "`read" : "`write`"));
        CHECK(bad.calls == bad_call);
        if (side == 0) { check_output(channels[1].bytes); }
      }
    }
  }
}

TEST_CASE("C: a faulty callback ends the call, and never passes for the end of the data", "[c]") {
  const std::uint32_t flags = GENERATE(as<std::uint32_t>{}, 0, MDPC_ARMOR);
  const Options sealing = for_encrypting(flags);
  const Options opening = for_decrypting();
  const std::string data = sample(40'000);
  const std::string ciphertext = encrypted(sealing, data);
  const auto is_start_of_data = [&](const std::string& written) { CHECK(data.starts_with(written)); };

  check_misdeeds(
      data,
      [&](Channel& out, Channel& in) {
        return call(mdpc_encrypt_stream, sealing, write_channel, &out, read_channel, &in);
      },
      [&](const std::string& written) { CHECK(try_decrypting(opening, written).status == MDPC_DAMAGED); });
  check_misdeeds(
      ciphertext,
      [&](Channel& out, Channel& in) {
        return call(mdpc_decrypt_stream, opening, write_channel, &out, nullptr, read_channel, &in);
      },
      is_start_of_data);
  check_misdeeds(
      ciphertext,
      [&](Channel& out, Channel& in) {
        return call(mdpc_decrypt_seekable, opening, write_channel, &out, nullptr, read_channel_at, &in,
                    in.bytes.size());
      },
      is_start_of_data);
  check_misdeeds(
      ciphertext,
      [&](Channel& /*out*/, Channel& in) { return call(mdpc_inspect_stream, Report{}.out(), read_channel, &in); },
      is_start_of_data);
}

TEST_CASE("C: only a reader may end, with its last bytes or after them, and at the stated size", "[c]") {
  const std::size_t at_once = GENERATE(as<std::size_t>{}, 1, 1000);
  const std::string data = sample(17'000);
  const auto ending_early = [&](const std::string& bytes) {
    auto channel = std::make_unique<Channel>(Channel{bytes, at_once});
    channel->meddle = [self = channel.get()](std::int32_t result, std::size_t /*size*/, std::size_t* /*count*/) {
      CHECK(result == MDPC_CALLBACK_OK);  // Or it has been called after its end.
      return self->moved == self->bytes.size() ? +MDPC_CALLBACK_END : result;
    };
    return channel;
  };
  Channel sealed{{}, at_once};
  must(mdpc_encrypt_stream, for_encrypting(), write_channel, &sealed, read_channel, ending_early(data).get());
  const Options opening = for_decrypting();
  const auto seek_in = [&](Channel& input, Channel& output, std::uint64_t size) {
    return call(mdpc_decrypt_seekable, opening, write_channel, &output, nullptr, read_channel_at, &input, size);
  };
  Channel back{{}, at_once};
  CHECK(seek_in(*ending_early(sealed.bytes), back, sealed.bytes.size()).is(MDPC_OK));
  CHECK((back.bytes == data));

  Channel input{sealed.bytes};
  CHECK(seek_in(input, back, sealed.bytes.size() + 16).is(MDPC_IO, "before the stated size"));
  CHECK(seek_in(input, back, sealed.bytes.size() - 16).status == MDPC_DAMAGED);
  back.meddle = [](std::int32_t /*result*/, std::size_t /*size*/, std::size_t* /*count*/) { return MDPC_CALLBACK_END; };
  CHECK(seek_in(input, back, sealed.bytes.size()).is(MDPC_IO, "only for readers"));
}

/// Encrypts enough for several threads to start, and notes which of them run each callback.
class Watched {
 public:
  struct Watch {
    std::set<std::thread::id> threads;
    std::atomic<bool> is_busy = false;
    std::atomic<bool> has_overlapped = false;
  };

  /// A write that `fails_on_helper` throws on any thread but the caller's.
  Outcome encrypt(std::uint32_t threads, bool fails_on_helper) {
    const Options sealing = for_encrypting();
    if (threads > 1) { must(mdpc_options_set_threads, sealing, threads); }
    input.meddle = [&](std::int32_t result, std::size_t /*size*/, std::size_t* /*count*/) {
      note(reads);
      return result;
    };
    output.meddle = [&, threads, fails_on_helper](std::int32_t result, std::size_t /*size*/, std::size_t* /*count*/) {
      note(writes);
      if (fails_on_helper && std::this_thread::get_id() != caller_) { throw std::bad_cast{}; }
      // However busy the machine is, a helper must get a batch before the caller has done them all.
      for (int i = 0; i < 60'000 && threads > 1 && output.moved > 2 << 20 && !has_met_helper_; ++i) { pause(); }
      return result;
    };
    return call(mdpc_encrypt_stream, sealing, write_channel, &output, read_channel, &input);
  }

  static void pause() { std::this_thread::sleep_for(std::chrono::microseconds{200}); }

  Channel input{sample(4 << 20)};
  Channel output;
  Watch reads;
  Watch writes;

 private:
  void note(Watch& watch) {
    if (watch.is_busy.exchange(true)) { watch.has_overlapped = true; }
    watch.threads.insert(std::this_thread::get_id());
    if (std::this_thread::get_id() != caller_) { has_met_helper_ = true; }
    pause();
    watch.is_busy = false;
  }

  std::thread::id caller_ = std::this_thread::get_id();
  std::atomic<bool> has_met_helper_ = false;
};

TEST_CASE("C: callbacks run on the caller's thread, or with more threads one at a time", "[c]") {
  const std::uint32_t threads = GENERATE(1U, 3U);
  Watched run;
  REQUIRE(run.encrypt(threads, false).is(MDPC_OK));
  for (const Watched::Watch* watch : {&run.reads, &run.writes}) {
    CHECK(!watch->has_overlapped);
    CHECK(watch->threads.contains(std::this_thread::get_id()));
    CHECK(watch->threads.size() <= threads);
    CHECK((watch->threads.size() > 1) == (threads > 1));
  }
  CHECK((decrypted(for_decrypting(), run.output.bytes) == run.input.bytes));
}

TEST_CASE("C: a failure on one of the library's threads ends the call, and no callback outlasts it", "[c]") {
  Watched run;
  CHECK(run.encrypt(3, true).is(MDPC_IO, "`write` has thrown"));
  CHECK(!run.reads.is_busy);
  const std::size_t calls = run.input.calls + run.output.calls;
  std::this_thread::sleep_for(std::chrono::milliseconds{20});
  CHECK(run.input.calls + run.output.calls == calls);
}

TEST_CASE("C: a callback may call the library", "[c]") {
  const Options sealing = for_encrypting();
  Channel input{"outer"};
  Channel output;
  std::string inner;
  input.meddle = [&](std::int32_t result, std::size_t /*size*/, std::size_t* /*count*/) {
    inner = encrypted(sealing, "inner");
    return result;
  };
  must(mdpc_encrypt_stream, sealing, write_channel, &output, read_channel, &input);
  CHECK(decrypted(for_decrypting(), output.bytes) + decrypted(for_decrypting(), inner) == "outerinner");
}

}  // namespace
}  // namespace mdpc::c_test
