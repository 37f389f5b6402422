// Folds seeded rounds into one digest, which every set of kernels must give, and over fewer rounds the Cortex-M4 too.
// That build shares no kernel and no hash with the host's. The rounds take the suites in turn.
// The Cortex-M4 must also match the portable kernels on supports that no round would draw.
//
//   agreement IMAGE ROUNDS M4_ROUNDS
#include <future>
#include <set>

#include "core/kem/catalogue.hpp"
#include "core/mldsa/parameters.hpp"
#include "core/platform/platform.hpp"
#include "embedded/estimate/decoding.hpp"
#include "embedded/estimate/job.hpp"
#include "tests/m4/machine.hpp"
#include "tests/m4/supports.hpp"
#include "tests/stand_ins/tested_kernels.hpp"
#include "tests/streams.hpp"
#include "tests/tool.hpp"

namespace mdpc::internal::test {
namespace {

using estimate::Job;
using estimate::Operation;
using Implementation = std::function<void(Job&)>;

/// Makes an ML-DSA key and a signature, which must verify, and must not once it has a flipped bit.
void sign_and_verify(const Implementation& implementation, Job& job, Seeded& random) {
  std::ranges::copy(random.bytes(job.key.size()), job.key.begin());
  for (const Operation operation : {Operation::sign, Operation::verify}) {
    job.operation = operation;
    implementation(job);
    require(job.succeeded, "a signature was refused");
  }
  Job altered = job;
  altered.encapsulation.at(random.below(mldsa::signature_bytes)) ^= static_cast<std::uint8_t>(1U << random.below(8));
  implementation(altered);
  require(!altered.succeeded, "an altered signature was accepted");
}

/// A round is a key generation, an encapsulation, its decapsulation, and that of a copy with 1 to 128 flipped bits:
/// enough to reach the edge of what the decoders can do, and beyond. A rejection hides the decoder's result,
/// so that copy is also decoded alone. The round ends with a signature.
std::string digest_of(const Implementation& implementation, std::size_t rounds) {
  std::array<std::uint8_t, 16> digest{};
  Seeded random{1};
  for (std::size_t round = 0; round < rounds; ++round) {
    const Suite& suite = product_suites()[round % product_suites().size()];
    Job job{};
    job.parameter = suite.id;
    std::ranges::copy(random.bytes(seed_bytes), job.seed.begin());
    std::ranges::copy(random.bytes(coins_bytes), job.coins.begin());
    const auto record = [&] {
      const auto so_far = digest;
      platform::hash(platform::Hash::sha256, digest, {so_far, job.public_key, job.encapsulation, job.key});
    };
    const auto step = [&](Operation operation) {
      job.operation = operation;
      job.key = {};
      implementation(job);
      require(job.succeeded, "an operation was refused");
      record();
    };

    step(Operation::keygen);
    job.fingerprint = suite.fingerprint(ByteView{job.public_key}.first(suite.kem.sizes().public_key));
    step(Operation::encapsulate);
    step(Operation::decapsulate);
    for (std::size_t flips = std::size_t{1} << random.below(8); flips > 0; --flips) {
      job.encapsulation.at(random.below(512)) ^= static_cast<std::uint8_t>(1U << random.below(8));
    }
    step(Operation::decapsulate);
    step(Operation::decode);
    sign_and_verify(implementation, job, random);
    record();
  }
  return hex(digest);
}

Implementation on_host(const Kernels& kernels) {
  return [kernels, scratch = SecretBytes(512 * 1024)](Job& job) mutable { estimate::run(kernels, job, scratch); };
}

/// At sizes that are extreme themselves, and at those of the suites that so many rounds reach.
void compare_extreme_supports(const m4::Image& image, std::size_t rounds) {
  std::vector<std::pair<std::size_t, std::size_t>> sizes{
      {65, 4},     {67, 66}, {67, 67},  // Rings shorter than a step, up to one in which every step is 1.
      {516, 4},    {517, 4},            // The bound on the steps grows by one.
      {1031, 255},                      // The most positions.
      {65535, 4},                       // Distances fill their 16 bits.
  };
  for (const Suite& suite : product_suites().first(std::min(rounds, product_suites().size()))) {
    const Code code = estimate::trapdoor_of(suite).code;
    sizes.emplace_back(code.ring.r, code.d);
  }

  const Implementation portable = on_host(available_kernels().back());
  std::size_t count = 0;
  for (const auto& [r, d] : std::set(sizes.begin(), sizes.end())) {
    for (Job& job : m4::jobs_with_extreme_supports(r, d)) {
      Job expected = job;
      portable(expected);
      m4::emulate(image, job);
      require(job == expected, "the Cortex-M4 disagrees on an extreme support at r = " + std::to_string(r));
      ++count;
    }
  }
  std::cout << "The Cortex-M4 matched the portable kernels on " << count << " extreme supports.\n";
}

/// The fastest kernels, but for one wrong bit in one of every `Period` products of some operations.
template <std::size_t Period>
Implementation with_fault_in(const std::set<Operation>& victims) {
  static const ProductKernels faulty{fastest().product->scratch_words, [](Ring ring, Element product, ElementView a,
                                                                          ElementView b, std::span<Word> scratch) {
                                       static std::size_t calls = 0;
                                       fastest().product->multiply(ring, product, a, b, scratch);
                                       product[0] ^= ++calls % Period == 0 ? 1U : 0U;
                                     }};
  Kernels kernels = fastest();
  kernels.product = &faulty;
  return [victims, sound = on_host(fastest()), unsound = on_host(kernels)](Job& job) {
    (victims.contains(job.operation) ? unsound : sound)(job);
  };
}

/// Its signatures are valid, but made with another rnd.
void with_fault_in_signing(Job& job) {
  static const Implementation sound = on_host(fastest());
  if (job.operation == Operation::sign) { job.coins[0] ^= 1; }
  sound(job);
}

void catch_planted_faults() {
  constexpr std::size_t rounds = 90;
  const std::string sound = digest_of(on_host(fastest()), rounds);
  for (const Implementation& unsound : {with_fault_in<100>({Operation::encapsulate, Operation::decapsulate}),
                                        with_fault_in<1>({Operation::decode}), Implementation{with_fault_in_signing}}) {
    require(digest_of(unsound, rounds) != sound, "a planted fault went unnoticed");
  }
  std::cout << "Every planted fault was caught.\n";
}

void compare(Arguments arguments) {
  require(arguments.size() == 3, "usage: agreement IMAGE ROUNDS M4_ROUNDS");
  const m4::Image image{std::string{arguments[0]}};
  const std::size_t rounds = number_in(arguments[1]);
  const std::size_t m4_rounds = number_in(arguments[2]);
  require(rounds >= product_suites().size() && m4_rounds > 0, "that is too few rounds");
  const auto report = [](std::string_view name, std::size_t count, const std::string& digest) {
    std::cout << digest << "  " << count << " rounds on " << name << '\n' << std::flush;
    return digest;
  };

  auto emulated = std::async(std::launch::async, digest_of, [&](Job& job) { m4::emulate(image, job); }, m4_rounds);
  std::string first;
  for (const Kernels& kernels : tested_kernels()) {
    const std::string digest = report(kernels.name, rounds, digest_of(on_host(kernels), rounds));
    require(first.empty() || digest == first, "the kernels disagree");
    first = digest;
  }
  const std::string expected = report(fastest().name, m4_rounds, digest_of(on_host(fastest()), m4_rounds));
  require(report("cortex-m4", m4_rounds, emulated.get()) == expected, "the Cortex-M4 disagrees");
  compare_extreme_supports(image, m4_rounds);
  catch_planted_faults();
}

}  // namespace
}  // namespace mdpc::internal::test

int main(int argc, char** argv) { return mdpc::internal::test::run_tool(argc, argv, mdpc::internal::test::compare); }
