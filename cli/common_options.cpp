#include "cli/common_options.hpp"

#include "core/kem/catalogue.hpp"
#include "formats/message/suite_ids.hpp"
#include "host/files/status.hpp"
#include "host/text.hpp"
#include "host/threads.hpp"

namespace mdpc::internal::cli {
namespace {

constexpr unsigned max_jobs = 256;

/// Beyond this, reading and writing, which threads do in turn, set the pace.
constexpr unsigned most_useful_threads = 4;

unsigned useful_threads(unsigned processors) { return std::clamp(processors, 1U, most_useful_threads); }

}  // namespace

void declare_jobs(Syntax& syntax, std::optional<unsigned>& jobs, const std::string& help) {
  syntax.number("-j,--jobs", 1, max_jobs, jobs, help);
}

unsigned threads_for(std::optional<unsigned> jobs) { return jobs.value_or(useful_threads(usable_processors())); }

// In the middle of a pipeline, a processor is left to the neighbours: threads that wait for them only get in their way.
unsigned threads_for(std::optional<unsigned> jobs, std::span<const std::string> inputs,
                     const std::optional<std::string>& output) {
  const bool has_neighbours =
      (inputs.empty() || inputs.front() == "-") && output.value_or("-") == "-" && is_between_pipes();
  return jobs.value_or(useful_threads(usable_processors() - (has_neighbours ? 1 : 0)));
}

void declare_allow_insecure(Syntax& syntax, bool& allowed) {
  syntax.flag("--allow-insecure", allowed, "Allow a research suite, which protects nothing");
}

const Suite& suite_named(const std::string& name) {
  if (const Suite* suite = find_suite(name)) { return *suite; }
  if (name == signing_suite.name) {
    throw Error{Reason::usage, name + " signs, and does not encrypt; `mdpc keygen --signing` makes such a key"};
  }
  std::vector<std::uint16_t> ids(product_suites().size());
  std::ranges::transform(product_suites(), ids.begin(), &Suite::id);
  const bool has_more = all_suites().size() > ids.size();
  throw Error{Reason::usage, "there is no suite '" + printable(name) + "'; the suites are " + list_suites(ids) +
                                 (has_more ? ", and the research suites that `mdpc suites` lists" : "")};
}

}  // namespace mdpc::internal::cli
