// mdpc-virtual-board: the board's service on a pseudo-terminal, with a file for its flash.
#include <iostream>
#include <mutex>

#include "embedded/service/responder.hpp"
#include "embedded/virtual/strict_flash.hpp"
#include "host/files/mapped_file.hpp"
#include "host/primitives.hpp"
#include "host/pseudo_terminal.hpp"
#include "host/text.hpp"
#include "host/threads.hpp"

namespace mdpc::internal::board {
namespace {

constexpr std::size_t flash_bytes = std::size_t{2} * 128 * 1024;  // As on the chip.
constexpr std::size_t scratch_bytes = std::size_t{256} * 1024;

constexpr std::string_view usage =
    "Usage: mdpc-virtual-board --link PATH --flash FILE [--power-cut STEP]\n"
    "Acts as an mdpc board at PATH, for `mdpc --device PATH`, until it is interrupted.\n"
    "\n"
    "  --link PATH       Link the pseudo-terminal here\n"
    "  --flash FILE      Keep the key store in FILE, encrypted only under a PIN; it is made if it is missing\n"
    "  --power-cut STEP  Stop, as if the power failed, in this erase or write of the flash\n";

struct Arguments {
  std::string link;
  std::string flash;
  std::uint64_t power_cut = 0;
};

Arguments parse_arguments(std::span<const std::string> words) {
  Arguments arguments;
  bool valid = words.size() % 2 == 0;
  for (std::size_t i = 0; valid && i < words.size(); i += 2) {
    const std::string& value = words[i + 1];
    if (words[i] == "--link") {
      arguments.link = value;
    } else if (words[i] == "--flash") {
      arguments.flash = value;
    } else {
      const std::optional<std::uint64_t> step = number_in(value);
      valid = words[i] == "--power-cut" && step;
      arguments.power_cut = step.value_or(0);
    }
  }
  if (!valid || arguments.link.empty() || arguments.flash.empty()) {
    throw Error{Reason::usage, "it takes --link PATH and --flash FILE; see --help"};
  }
  return arguments;
}

/// A new flash file starts as zeros, as a used chip might.
Bytes map_flash(MappedFile& file) {
  if (!file.try_lock()) { throw Error{Reason::io, "another virtual board is using it", file.name()}; }
  if (!file.status().is_regular() || (file.status().size() != 0 && file.status().size() != flash_bytes)) {
    throw Error{Reason::damaged, "it is not a virtual board's flash; name a new file", file.name()};
  }
  return file.map(flash_bytes);
}

class VirtualHardware final : public Hardware {
 public:
  Description describe() const override { return {Platform::virtual_board, 0, 1'000'000'000, {}}; }

  bool random(Bytes out) override {
    platform::random_bytes(out);
    return true;
  }

  std::uint32_t cycles() override {
    return static_cast<std::uint32_t>(std::chrono::steady_clock::now().time_since_epoch() /
                                      std::chrono::nanoseconds{1});
  }
};

class TerminalTransport final : public Transport {
 public:
  TerminalTransport(PseudoTerminal& line, MappedFile& flash) : line_{line}, flash_{flash} {}

  void keep_sending(ByteView frame) override {
    const std::scoped_lock lock{mutex_};
    repeated_.assign(frame.begin(), frame.end());
  }

  void send(ByteView frame) override {
    flash_.sync();  // A key must be on the disk before anyone hears of it.
    const std::scoped_lock lock{mutex_};
    repeated_.clear();
    line_.write(frame);
  }

 private:
  void repeat() {
    const std::scoped_lock lock{mutex_};
    if (!repeated_.empty()) { line_.write(repeated_); }
  }

  PseudoTerminal& line_;
  MappedFile& flash_;
  std::mutex mutex_;
  PublicBytes repeated_;
  Ticker repeater_{std::chrono::milliseconds{100}, [this] { repeat(); }};
};

[[noreturn]] void serve(const Arguments& arguments) {
  MappedFile file{arguments.flash};
  StrictFlash flash{map_flash(file)};
  flash.cut_power_at(arguments.power_cut);

  PseudoTerminal terminal{arguments.link};
  TerminalTransport link{terminal, file};
  VirtualHardware hardware;
  SecretBytes scratch(scratch_bytes);
  Service service{hardware, flash, {available_kernels().front(), scratch}};
  Responder responder{service};
  std::cerr << "A virtual board is at " << printable(arguments.link) << "\n";

  for (Secret<max_frame_bytes> bytes;; wipe(bytes.expose())) {
    const DeadStackWiper wiper;
    for (const std::uint8_t byte : bytes.expose().first(terminal.read(bytes.expose()))) {
      responder.receive(link, byte);
    }
  }
}

}  // namespace
}  // namespace mdpc::internal::board

int main(int argc, char** argv) {
  using namespace mdpc::internal;
  try {
    prepare_process();
    const std::vector<std::string> words{argv + 1, argv + argc};
    if (words.size() == 1 && (words[0] == "--help" || words[0] == "-h")) {
      std::cout << board::usage;
      return 0;
    }
    board::serve(board::parse_arguments(words));
  } catch (const std::exception& error) {
    std::cerr << "mdpc-virtual-board: " << error.what() << "\n";
    const auto* known = dynamic_cast<const Error*>(&error);
    return static_cast<int>(known != nullptr ? known->failure() : Failure::io);
  }
}
