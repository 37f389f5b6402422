#include "cli/program.hpp"

#include <exception>
#include <new>

#include "cli/advice.hpp"
#include "host/primitives.hpp"
#include "host/process.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

int run(const CommandLine& line) {
  set_talk(line.talk);
  if (!line.command || !line.command->starts_programs()) { forbid_core_dumps_for_good(); }
  Session session;
  if (line.command) { return line.command->run(session); }
  session.print(bytes_of(line.reply));
  return 0;
}

template <typename Work>
int reporting_failure(Work work) {
  try {
    return work();
  } catch (const Error& error) {
    report_error(with_advice(error).what());
    return static_cast<int>(error.failure());
  } catch (const std::bad_alloc&) { report_error("out of memory"); } catch (const std::exception& error) {
    report_error(printable(error.what()));
  }
  return static_cast<int>(Failure::io);
}

}  // namespace

int run_program(int argc, const char* const* argv, CommandLine (*parse)(std::span<const char* const>)) noexcept {
  try {
    return reporting_failure([&] {
      prepare_process();
      platform::start_openssl_leanly(die_out_of_memory);
      return run(parse({argv, argv + argc}));
    });
  } catch (...) { return static_cast<int>(Failure::io); }  // Not even the memory for a message.
}

}  // namespace mdpc::internal::cli
