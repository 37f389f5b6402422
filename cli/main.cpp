#include "cli/program.hpp"

int main(int argc, char** argv) {
  using namespace mdpc::internal::cli;
  return run_program(argc, argv, [](std::span<const char* const> arguments) { return CommandLine{arguments}; });
}
