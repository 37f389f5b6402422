// What keeps the plugin from doing its work. The client may hear of it only once it has ended its turn.
#pragma once

#include <utility>

#include "keyring/age/client.hpp"

namespace mdpc::internal::age {

class Complaints {
 public:
  bool empty() const { return complaints_.empty(); }

  /// A fault of the request as a whole. Only the first counts.
  void add_internal(const Error& cause) {
    if (!std::exchange(has_internal_, true)) { complaints_.push_back({"internal", cause}); }
  }

  /// Runs `action`, and blames its Error on a recipient or an identity.
  template <typename Action>
  void blaming(std::string_view kind, std::size_t index, Action action) {
    try {
      action();
    } catch (const Error& error) { complaints_.push_back({fmt::format("{} {}", kind, index), error}); }
  }

  /// The same for the reading of one more of those, if the limit allows.
  template <typename Read>
  void reading(std::string_view kind, std::size_t index, Read read) {
    if (++keys_ > max_keys) {
      return add_internal({Reason::past_limit, "past the limit of 1,024 recipients and identities"});
    }
    blaming(kind, index, [&] { concerning(fmt::format("the {}", kind), read); });
  }

  /// Sends them, and says whether there are any.
  bool send_to(Client& client) const {
    for (const Complaint& complaint : complaints_) { client.complain(complaint); }
    return !empty();
  }

 private:
  std::vector<Complaint> complaints_;
  std::size_t keys_ = 0;
  bool has_internal_ = false;
};

}  // namespace mdpc::internal::age
