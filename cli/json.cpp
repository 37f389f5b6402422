#include "cli/json.hpp"

#include <cmath>
#include <utility>

namespace mdpc::internal::cli {

std::string JsonArray::add(const Json& object) {
  std::string text = std::exchange(is_empty_, false) ? "[\n  " : ",\n  ";
  // The library puts spaces after colons only if it also breaks lines. No string has a line feed of its own.
  for (const char c : object.dump(0, ' ', true, Json::error_handler_t::replace)) {
    if (c != '\n' || text.back() == ',') { text += c == '\n' ? ' ' : c; }
  }
  return text;
}

std::string format_json(const std::vector<Json>& objects) {
  JsonArray array;
  std::string text;
  for (const Json& object : objects) { text += array.add(object); }
  return text + array.end();
}

double to_thousandths(double value) { return std::round(1000 * value) / 1000; }

}  // namespace mdpc::internal::cli
