// Measures the hybrid paper's own design on an emulated Cortex-M4, beside the paper's figures from silicon.
// It fails if a result differs from the host's, or if Dec_B takes more cycles than the paper's or more than 4 KiB.
//
//   paper_estimate IMAGE TRIALS
#include <future>
#include <iomanip>
#include <sstream>

#include "research/firmware/paper_job.hpp"
#include "research/qc/column_decoders.hpp"
#include "research/qc/trial.hpp"
#include "tests/m4/machine.hpp"
#include "tests/streams.hpp"
#include "tests/tool.hpp"

namespace mdpc::internal::test {
namespace {

using estimate::PaperJob;
using Step = PaperJob::Operation;

struct Work {
  const char* name;
  Step operation;
  std::array<double, 2> paper_ms;  ///< At 168 MHz, for 80 and 128 bits, from section 6.1.
};

constexpr std::array works{Work{"Dec_A", Step::dec_a, {697.9, 3830.2}}, Work{"Dec_B", Step::dec_b, {109.6, 477.7}},
                           Work{"poly_t", Step::rotate_poly, {83.4, 345.8}},
                           Work{"sparse_t", Step::rotate_sparse, {11.6, 34.0}},
                           Work{"sparse_double_t", Step::rotate_sparse_double, {7.9, 21.2}}};

PaperJob job_for(std::uint8_t set, Step operation, std::uint64_t index) {
  const research::Qc& qc = research::qc_sets.at(set);
  SecretBytes scratch(research::Trial::scratch(fastest(), qc));
  const auto dec_b = std::ranges::find(research::all_decoders(), "Dec_B", &research::Decoder::name);
  research::Trial trial{{fastest(), scratch}, {qc, &*dec_b}};
  trial.draw(1, index);

  PaperJob job{};
  job.operation = operation;
  job.set = set;
  research::narrow_key(qc, job.key, trial.problem().h);
  std::ranges::copy(trial.problem().public_syndrome, job.public_syndrome.begin());
  std::ranges::copy(trial.problem().public_key[0], job.public_key.begin());
  return job;
}

std::string measure(const m4::Image& image, std::size_t level, std::size_t trials) {
  const std::uint8_t set = level == 0 ? 0 : 3;
  const research::Qc& qc = research::qc_sets.at(set);
  std::ostringstream table;
  for (const Work& work : works) {
    const bool decodes = work.operation <= Step::dec_b;
    const std::size_t runs = decodes ? trials : 1;
    double cycles = 0;
    double passes = 0;
    std::size_t ram = 0;
    for (std::size_t index = 0; index < runs; ++index) {
      PaperJob job = job_for(set, work.operation, index);
      PaperJob on_host = job;
      SecretBytes scratch(16 * 1024);
      mdpc_run_paper_job(&on_host, scratch.data(), scratch.size());
      const m4::Measurement found = m4::emulate(image, job);
      require(job == on_host && job.solved == decodes, std::string{work.name} + " differs from the host's, or failed");
      cycles += static_cast<double>(found.cycles) / static_cast<double>(runs);
      passes += job.passes / static_cast<double>(runs);
      const std::size_t dense_inputs = (decodes ? 1U : 0U) + (work.operation == Step::dec_a ? 1U : 0U);
      ram = std::max(
          ram, found.scratch_bytes + found.stack_bytes + 4 * qc.d + dense_inputs * round_up(qc.ring.r / 8 + 1, 16));
    }
    const double paper = work.paper_ms.at(level) * 168'000;
    table << std::setw(4) << (level == 0 ? 80 : 128) << std::setw(17) << work.name << std::fixed << std::setprecision(2)
          << std::setw(10) << cycles / 1e6 << std::setw(10) << paper / 1e6 << std::setw(8) << passes << std::setw(8)
          << ram << '\n';
    require(work.operation != Step::dec_b || (cycles <= paper && ram <= 4096),
            "Dec_B misses its target:\n" + table.str());
  }
  return table.str();
}

void compare_with_paper(Arguments arguments) {
  require(arguments.size() == 2 && number_in(arguments[1]) > 0, "usage: paper_estimate IMAGE TRIALS");
  const m4::Image image{std::string{arguments[0]}};
  auto small = std::async(std::launch::async, measure, std::cref(image), 0, number_in(arguments[1]));
  const std::string large = measure(image, 1, number_in(arguments[1]));
  std::cout << "Estimated millions of cycles; RAM counts the key, the inputs, the scratch and the stack.\n"
            << "bits             work      ours     paper  passes     RAM\n"
            << small.get() << large << "The image takes " << image.flash.size() << " bytes of flash.\n";
}

}  // namespace
}  // namespace mdpc::internal::test

int main(int argc, char** argv) {
  return mdpc::internal::test::run_tool(argc, argv, mdpc::internal::test::compare_with_paper);
}
