// `mdpc board info`.
#include <fmt/ranges.h>

#include "cli/board_options.hpp"
#include "cli/command.hpp"
#include "cli/table.hpp"

namespace mdpc::internal::cli {
namespace {

std::string pin_state(const BoardInfo& info) {
  if (info.has(board::store_is_damaged)) { return "unknown"; }
  return info.has(board::has_pin) ? fmt::format("set, tries left: {}", info.pin_tries_left) : "none";
}

std::string key_store_state(const BoardInfo& info) {
  if (!info.has(board::passed_self_test)) { return "not opened"; }
  if (info.has(board::store_is_damaged)) { return "damaged"; }
  if (info.has(board::seeds_are_encrypted)) { return "encrypted under the PIN"; }
  return info.has(board::has_pin) ? "not encrypted; up-to-date firmware encrypts it at the next unlocking"
                                  : "not encrypted";
}

class BoardInfoCommand final : public Command {
 public:
  void declare(Syntax& syntax) override {
    declare_port(syntax, board_);
    syntax.usage("board info [--device PORT]", "It needs no PIN.");
  }

  int run(Session& session) override {
    BoardConnection connection{session.key_context(), board_};
    Board& board = connection.board();
    const BoardInfo& info = board.info();
    std::vector<std::vector<std::string>> rows{
        {"Port:", board.name()},
        {"Board:", info.platform_name()},
        {"Firmware:", fmt::format("{}, protocol {}", info.firmware_version, board::protocol_version)},
        {"Self-test:", info.has(board::passed_self_test) ? "passed" : "FAILED"},
        {"PIN:", pin_state(info)},
        {"Key store:", key_store_state(info)},
        {"Slots:", fmt::to_string(info.slots)}};
    if (info.platform != board::Platform::virtual_board) {
      rows.push_back({"Serial number:", fmt::format("{:02X}", fmt::join(info.serial_number, ""))});
      rows.push_back({"Clock:", fmt::format("{} MHz", info.cycles_per_second / 1'000'000)});
      rows.push_back({"AES:", info.has(board::has_aes_unit) ? "CRYP unit" : "software"});
      rows.push_back({"Read-out protection:",
                      info.has(board::read_out_protected) ? "on" : "off: a debugger can read the key store"});
    }
    session.print(bytes_of(format_table("ll", rows) + "\n" + list_slots(board, "")));
    board.require_undamaged_store();
    return 0;
  }

 private:
  BoardChoice board_;
};

const CommandEntry board_info_entry{"board info", 20, "Describe a board and its keys", make_command<BoardInfoCommand>};

}  // namespace
}  // namespace mdpc::internal::cli
