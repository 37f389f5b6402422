#include "tests/m4/checks.hpp"

#include <iomanip>
#include <numeric>
#include <sstream>

#include "core/dem/segments.hpp"
#include "embedded/estimate/job.hpp"
#include "embedded/service/pin_key.hpp"
#include "tests/m4/supports.hpp"
#include "tests/seeded.hpp"

namespace mdpc::internal::m4 {
namespace {

using estimate::Job;
using estimate::Operation;

constexpr std::size_t kib = 1024;
constexpr std::size_t max_stack_bytes = 4 * kib;
constexpr std::size_t max_flash_bytes = 70 * kib;

struct Target {
  std::string_view suite;
  std::array<std::uint64_t, 3> cycles;  ///< In the order of Operation.
  std::size_t ram_bytes;
};

constexpr std::array targets{
    Target{"bike-l1-x25519", {21'500'000, 5'850'000, 29'500'000}, 29'200},
    Target{"bike-l3-x25519", {59'500'000, 10'400'000, 79'500'000}, 54'700},
    Target{"bike-l5-x25519", {133'500'000, 17'500'000, 186'500'000}, 93'900},
    Target{"bike-l1", {20'000'000, 3'000'000, 28'000'000}, 29'200},
    Target{"bike-l3", {58'000'000, 7'500'000, 78'000'000}, 54'700},
    Target{"bike-l5", {132'000'000, 14'500'000, 185'000'000}, 93'900},
    Target{"mdpc-80", {6'000'000, 700'000, 10'000'000}, 12'100},
    Target{"mdpc-128", {16'500'000, 1'800'000, 30'000'000}, 24'000},
    Target{"mdpc-256", {82'000'000, 9'500'000, 165'000'000}, 79'300},
};

template <typename... Cells>
std::string row(std::string_view subject, std::string_view operation, const Cells&... cells) {
  std::ostringstream line;
  line << std::left << std::setw(16) << subject << std::setw(12) << operation << std::right;
  ((line << std::setw(10) << cells), ...);
  return line.str() + '\n';
}

/// A job whose secrets follow from `number`.
Job job_from(std::uint64_t number, Operation operation, std::size_t parameter) {
  Job job{};
  job.operation = operation;
  job.parameter = static_cast<std::uint16_t>(parameter);
  test::Seeded random{number};
  for (const Bytes secret : {Bytes{job.seed}, Bytes{job.coins}, Bytes{job.key}}) {
    std::ranges::copy(random.bytes(secret.size()), secret.begin());
  }
  return job;
}

/// The job as the host leaves it.
Job done_on_host(Job job) {
  SecretBytes scratch(512 * kib);
  estimate::run(available_kernels().front(), job, scratch);
  return job;
}

class Check {
 public:
  explicit Check(const Image& image) : image_{image} {}

  Findings findings() const { return findings_; }
  void print(const std::string& text) { findings_.text += text; }

  void require(bool condition, const std::string& otherwise) {
    if (!condition) { findings_.failures.push_back(otherwise); }
  }

  void require_at_most(std::uint64_t value, std::uint64_t limit, const std::string& what) {
    require(value <= limit, what + ": " + std::to_string(value) + " is over the target of " + std::to_string(limit));
  }

  Measurement measure(const std::string& name, Job job) {
    const Job expected = done_on_host(job);
    Measurement measurement = emulate(image_, job);
    require(job.succeeded, name + ": it failed");
    require(job == expected, name + ": the bytes differ from the host's");
    return measurement;
  }

  /// Measures the first job, and requires its trace of all the others.
  Measurement measure_alike(const std::string& name, const std::vector<Job>& jobs) {
    Measurement first = measure(name, jobs.front());
    for (const Job& job : std::span{jobs}.subspan(1)) {
      const Trace trace = measure(name, job).trace;
      require(trace.branches == first.trace.branches, name + ": a secret steers a branch");
      require(trace.addresses == first.trace.addresses, name + ": a secret steers an address");
      require(trace.divisions == first.trace.divisions, name + ": a secret is in a division");
    }
    return first;
  }

  /// The functions that take at least a hundredth of the cycles.
  void print_profile(const Measurement& measurement) {
    const auto cycles_of = [&](std::size_t i) { return measurement.function_cycles[i]; };
    std::vector<std::size_t> order(image_.functions.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, std::greater{}, cycles_of);
    for (const std::size_t i : order) {
      if (100 * cycles_of(i) < measurement.cycles) { break; }
      std::ostringstream line;
      line << std::setw(38) << cycles_of(i) << "  " << image_.functions[i].name.substr(0, 110) << '\n';
      print(line.str());
    }
  }

 private:
  const Image& image_;
  Findings findings_;
};

/// A suite's job, with the inputs that the operations before it give.
Job suite_job(const Suite& suite, Operation operation, std::uint64_t number) {
  Job job = job_from(number, Operation::keygen, suite.id);
  for (const Operation next : {Operation::encapsulate, Operation::decapsulate}) {
    if (job.operation == operation) { break; }
    job = done_on_host(job);
    job.fingerprint = suite.fingerprint(ByteView{job.public_key}.first(suite.kem.sizes().public_key));
    job.key = {};
    job.operation = next;
  }
  return job;
}

/// Spoils s' so that decoding fails. Two suites would then restart their decoder, in variable time, so they get just
/// one more error: it is decoded, and rejected for its weight.
Job tampered(const Suite& suite, Job job) {
  if (suite.name == "mdpc-80" || suite.name == "mdpc-128") {
    job.encapsulation[0] ^= 1;
  } else {
    for (std::uint8_t& byte : Bytes{job.encapsulation}.first(256)) { byte ^= 0xFF; }
  }
  return job;
}

/// The seeds, keys and ciphertexts that an operation's caller holds.
std::size_t buffer_bytes(const Suite& suite, Operation operation) {
  const Kem::Sizes sizes = suite.kem.sizes();
  if (operation == Operation::keygen) { return seed_bytes + sizes.public_key; }
  if (operation == Operation::encapsulate) { return coins_bytes + sizes.public_key + sizes.encapsulation + sizes.key; }
  return seed_bytes + sizeof(Fingerprint) + sizes.encapsulation + sizes.key;
}

}  // namespace

std::string heading() { return row("", "", "cycles", "scratch", "stack", "buffers", "RAM", "code", "traces"); }

Findings check_suite(const Image& image, const Suite& suite, Depth depth) {
  constexpr std::array<std::string_view, 3> operation_names{"keygen", "encapsulate", "decapsulate"};
  const auto* const target = std::ranges::find(targets, suite.name, &Target::suite);
  Check check{image};
  for (std::size_t i = 0; i < operation_names.size(); ++i) {
    const auto operation = static_cast<Operation>(i);
    const std::string name = std::string{suite.name} + " " + std::string{operation_names[i]};
    std::vector jobs{suite_job(suite, operation, 1)};
    if (depth.traces) { jobs.push_back(suite_job(suite, operation, 2)); }
    if (depth.traces && operation == Operation::decapsulate) {
      jobs.push_back(tampered(suite, suite_job(suite, operation, 3)));
    }

    const Measurement found = check.measure_alike(name, jobs);
    const std::size_t buffers = buffer_bytes(suite, operation);
    const std::size_t ram = found.scratch_bytes + found.stack_bytes + buffers;
    check.print(row(suite.name, operation_names[i], found.cycles, found.scratch_bytes, found.stack_bytes, buffers, ram,
                    found.code_bytes, jobs.size()));
    if (depth.profile) { check.print_profile(found); }

    check.require_at_most(found.stack_bytes, max_stack_bytes, name + ", stack");
    if (target != targets.end()) {
      check.require_at_most(found.cycles, target->cycles[i], name + ", cycles");
      check.require_at_most(ram, target->ram_bytes, name + ", RAM");
    }
  }
  return check.findings();
}

Findings check_aes(const Image& image) {
  Check check{image};
  for (const std::size_t key_bytes : {16U, 32U}) {
    for (const Operation operation : {Operation::aes_encrypt, Operation::aes_decrypt}) {
      const std::string cipher = "aes-" + std::to_string(8 * key_bytes);
      const char* const direction = operation == Operation::aes_encrypt ? "encrypt 64" : "decrypt 64";
      const std::vector jobs{job_from(1, operation, key_bytes), job_from(2, operation, key_bytes)};
      const Measurement found = check.measure_alike(cipher + " " + direction, jobs);
      check.print(row(cipher, direction, found.cycles, "", found.stack_bytes, "", "", found.code_bytes, jobs.size()));
    }
  }
  return check.findings();
}

Findings check_segments_and_frames(const Image& image) {
  Check check{image};
  for (const std::size_t key_bytes : {max_key_bytes / 2, max_key_bytes}) {
    const std::vector to_seal{job_from(1, Operation::seal, key_bytes), job_from(2, Operation::seal, key_bytes)};
    check.measure_alike("sealing", to_seal);

    std::vector sealed{done_on_host(to_seal[0]), done_on_host(to_seal[1])};
    for (Job& job : sealed) { job.operation = Operation::open; }
    const Job opened = done_on_host(sealed[0]);
    check.require(std::ranges::equal(ByteView{opened.encapsulation}.first(coins_bytes), opened.coins),
                  "a good segment was refused");
    check.measure_alike("opening", sealed);

    // A comparison that stops at the first difference would tell these apart.
    const std::size_t tag_start = sealed_bytes(coins_bytes) - SegmentRun::iv_bytes - SegmentRun::tag_bytes;
    sealed[0].encapsulation[tag_start] ^= 1;
    sealed[1].encapsulation[tag_start + SegmentRun::tag_bytes - 1] ^= 1;
    check.measure_alike("a wrong tag", sealed);
  }
  check.measure_alike("a frame", {job_from(1, Operation::frame, 0), job_from(2, Operation::frame, 0)});
  check.print("Sealed and opened segments, with right and wrong tags, and read a frame.\n");
  return check.findings();
}

// Every iteration after the first costs the same, so two short runs give the cycles of the whole one.
Findings check_pin_hash(const Image& image) {
  constexpr std::uint64_t half_a_second = 84'000'000;
  Check check{image};
  const auto run = [&](std::size_t iterations) {
    return check.measure_alike(
        "the PIN's hash", {job_from(1, Operation::pin_hash, iterations), job_from(2, Operation::pin_hash, iterations)});
  };
  const Measurement found = run(2);
  const std::uint64_t each = (run(12).cycles - found.cycles) / 10;
  const std::uint64_t cycles = found.cycles + each * (board::PinKey::usual_iterations - 2);
  check.print(row("PIN", "hash", cycles, "", found.stack_bytes, "", "", found.code_bytes, 2));
  check.require(cycles > half_a_second * 9 / 10 && cycles < half_a_second * 11 / 10,
                "the PIN's hash does not take half a second");
  return check.findings();
}

Findings check_kernels(const Image& image) {
  constexpr std::array sizes{67U,   127U,  128U,  223U,  224U,   255U,   256U,   257U,  521U,  895U,
                             896U,  927U,  928U,  1023U, 1409U,  1536U,  2047U,  2048U, 2053U, 3457U,
                             4095U, 4097U, 6143U, 8193U, 12287U, 12289U, 14401U, 16384U};
  Check check{image};
  for (const unsigned r : sizes) {
    check.measure_alike("the kernels at r = " + std::to_string(r),
                        {job_from(1, Operation::kernels, r), job_from(2, Operation::kernels, r)});
  }
  for (const auto& [r, d] : {std::pair{67U, 67U}, {4801U, 45U}}) {
    check.measure_alike("extreme supports at r = " + std::to_string(r), jobs_with_extreme_supports(r, d));
  }
  check.print("Ran the kernels on " + std::to_string(sizes.size()) + " more rings, and on extreme supports.\n");
  return check.findings();
}

Findings check_planted_leaks(const Image& image) {
  Check check{image};
  const auto plant = [&](const std::string& name, Operation operation, std::uint64_t Trace::* part) {
    const auto digest = [&](std::uint64_t number) {
      return check.measure(name, job_from(number, operation, 6)).trace.*part;
    };
    const bool caught = digest(1) != digest(2);
    check.require(caught, name + " went unnoticed");
    if (caught) { check.print("Caught " + name + ".\n"); }
  };
  plant("the planted branch", Operation::leak_by_branch, &Trace::branches);
  plant("the planted look-up", Operation::leak_by_address, &Trace::addresses);
  plant("the planted division", Operation::leak_by_division, &Trace::divisions);
  return check.findings();
}

Findings check_pricing() {
  struct Sample {
    std::string_view text;
    std::vector<std::uint16_t> code;
    unsigned cycles;
    Core core = Core::m4;
  };
  std::array samples{
      Sample{"ldr; ldr.w; ldrb", {0x6808, 0xF8D1, 0x8004, 0x5C88}, 4},
      Sample{"ldr; str; ldr; str.w", {0x6808, 0x6008, 0x9800, 0xF8C1, 0x8000}, 6},
      Sample{"push {r4, r5, lr}", {0xB530}, 4},
      Sample{"pop {r4-r11}", {0xE8BD, 0x0FF0}, 9},
      Sample{"stm r0!, {r1, r2}", {0xC006}, 3},
      Sample{"ldrd; strd", {0xE9D2, 0x0100, 0xE8E2, 0x0102}, 6},
      Sample{"umaal", {0xFBE2, 0x0163}, 1},
      Sample{"udiv", {0xFBB1, 0xF0F2}, 12},
      Sample{"ldr; ldr; str; eors on the M0", {0x6808, 0x9800, 0x6008, 0x4048}, 7, Core::m0},
  };
  Findings findings;
  for (Sample& sample : samples) {
    if (price(sample.core, storage_of(std::span{sample.code})) != sample.cycles) {
      findings.failures.push_back("wrong price for " + std::string{sample.text});
    }
  }
  return findings;
}

Findings check_flash(const Image& image) {
  Check check{image};
  check.print("The image takes " + std::to_string(image.flash.size()) + " bytes of flash.\n");
  check.require_at_most(image.flash.size(), max_flash_bytes, "flash");
  return check.findings();
}

}  // namespace mdpc::internal::m4
