// Results for programs.
#pragma once

#include <nlohmann/json.hpp>

namespace mdpc::internal::cli {

/// Its fields stay in the order in which they were given.
using Json = nlohmann::ordered_json;

/// An array with an object on each line, in printable ASCII. Bytes that are not UTF-8 become U+FFFD.
class JsonArray {
 public:
  /// Each returns the next part of the text.
  std::string add(const Json& object);
  std::string end() const { return is_empty_ ? "[\n]\n" : "\n]\n"; }

 private:
  bool is_empty_ = true;
};

/// The same at once.
std::string format_json(const std::vector<Json>& objects);

/// A measurement without the digits that mean nothing.
double to_thousandths(double value);

}  // namespace mdpc::internal::cli
