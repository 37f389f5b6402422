#include <exception>
#include <new>

#include "cli/advice.hpp"
#include "cli/command_line.hpp"
#include "host/primitives.hpp"
#include "host/process.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

int run(int argc, const char* const* argv) {
  prepare_process();
  platform::start_openssl_leanly(die_out_of_memory);
  const CommandLine line{{argv, argv + argc}};
  set_talk(line.talk);
  if (!line.command || !line.command->starts_programs()) { forbid_core_dumps_for_good(); }
  Session session;
  if (line.command) { return line.command->run(session); }
  session.print(bytes_of(line.reply));
  return 0;
}

int run_and_report(int argc, const char* const* argv) {
  try {
    return run(argc, argv);
  } catch (const Error& error) {
    report_error(with_advice(error).what());
    return static_cast<int>(error.failure());
  } catch (const std::bad_alloc&) { report_error("out of memory"); } catch (const std::exception& error) {
    report_error(printable(error.what()));
  }
  return static_cast<int>(Failure::io);
}

}  // namespace
}  // namespace mdpc::internal::cli

int main(int argc, char** argv) {
  try {
    return mdpc::internal::cli::run_and_report(argc, argv);
  } catch (...) { return static_cast<int>(mdpc::internal::Failure::io); }  // Not even the memory for a message.
}
