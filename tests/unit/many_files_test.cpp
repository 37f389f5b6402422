// What the files of one run share: threads, locked pages, and a passphrase's s'.
#include <atomic>

#include "formats/message/passphrase.hpp"
#include "host/workers.hpp"
#include "tests/unit/support.hpp"

namespace mdpc::internal::test {
namespace {

TEST_CASE("workers do every job, and hand back what it throws", "[many-files][threads]") {
  for (const unsigned threads : {0U, 1U, 4U}) {
    std::atomic<unsigned> done = 0;
    Workers workers{threads};
    std::vector<std::future<void>> jobs(100);
    std::ranges::generate(jobs, [&] { return workers.start([&] { ++done; }); });
    CHECK_THROWS_AS(workers.start([] { throw Error{Reason::io, "planted"}; }).get(), Error);
    std::ranges::for_each(jobs, &std::future<void>::get);
    CHECK(done == 100);
  }
}

TEST_CASE("locked pages are wiped before they are used again", "[many-files]") {
  const LockedPagesReused reused;
  for (const std::size_t bytes : {200U, 320U, 4096U, 70'400U}) {
    void* const first = allocate_locked(bytes);
    std::ranges::fill(Bytes{static_cast<std::uint8_t*>(first), bytes}, 0xA5);
    free_locked(first, bytes);
    void* const second = allocate_locked(bytes);
    REQUIRE(second == first);
    // A small slot starts with the address of the next free one.
    CHECK(std::ranges::count(Bytes{static_cast<std::uint8_t*>(second), bytes}.subspan(sizeof first), 0xA5) == 0);
    free_locked(second, bytes);
  }
}

TEST_CASE("threads never get the same locked memory", "[many-files][threads]") {
  const LockedPagesReused reused;
  std::atomic<unsigned> spoilt = 0;
  Workers workers{4};
  std::vector<std::future<void>> jobs;
  jobs.reserve(40);
  for (std::uint8_t mark = 1; mark <= 40; ++mark) {
    jobs.push_back(workers.start([&spoilt, mark] {
      std::vector<SecretBytes> held;
      for (std::size_t bytes = 1; bytes < 300'000; bytes += bytes / 2 + mark) { held.emplace_back(bytes, mark); }
      for (const SecretBytes& bytes : held) { spoilt += bytes.front() != mark || bytes.back() != mark ? 1 : 0; }
    }));
  }
  std::ranges::for_each(jobs, &std::future<void>::get);
  CHECK(spoilt == 0);
}

TEST_CASE("messages that share an s' differ in all else, and each opens by itself", "[many-files][threads]") {
  Passphrase writer{fastest(), bytes_of("words"), {1, 8}};
  const ByteView data = bytes_of("a file key");
  const auto seal = [&] { return seal_short_message(writer, Context::stanza, data); };
  const auto start_of = [](ByteView message, std::size_t bytes) { return std::string{text_of(message.first(bytes))}; };
  CHECK(start_of(seal(), 24) != start_of(seal(), 24));

  writer.share_encapsulation();
  std::array<PublicBytes, 8> messages;
  Workers workers{4};
  std::vector<std::future<void>> jobs;
  jobs.reserve(messages.size());
  for (PublicBytes& message : messages) {
    jobs.push_back(workers.start([&] { message = seal(); }));
  }
  std::ranges::for_each(jobs, &std::future<void>::get);
  CHECK(start_of(messages[0], 24) == start_of(messages[1], 24));
  CHECK(start_of(messages[0], 40) != start_of(messages[1], 40));

  const std::unique_ptr<Passphrase> reader = writer.copy();
  Passphrase stranger{fastest(), bytes_of("other words")};
  reader->remember_keys();
  stranger.remember_keys();
  for (const PublicBytes& message : messages) {
    CHECK(std::ranges::equal(reader->unwrap(message).value_or(SecretBytes{}), data));
    CHECK(!stranger.unwrap(message));
  }
}

}  // namespace
}  // namespace mdpc::internal::test
