// age starts a plugin in /tmp. Under a relative path, anyone could have put a public key or a false board there.
#pragma once

#include <vector>

#include "host/process.hpp"
#include "keyring/board/connection.hpp"

namespace mdpc::internal::age {

class AbsolutePlaces {
 public:
  /// Unsets each variable that would lead the keyring to such a path. The keys in all other places still serve.
  AbsolutePlaces() {
    drop_if_relative("MDPC_KEY");
    if (!dropped_.empty()) { of_default_key_ = dropped_.front(); }
    drop_if_relative("HOME");
    drop_if_relative("MDPC_AGENT");
    if (environment(device_variable) != "auto") { drop_if_relative(device_variable); }
  }

  const std::vector<Error>& dropped() const { return dropped_; }

  /// Throws if the default key may now be another than the user has named.
  void require_default_key() const {
    if (of_default_key_) { throw Error{*of_default_key_}; }
  }

 private:
  void drop_if_relative(const char* name) {
    if (environment(name).value_or("/").starts_with('/')) { return; }
    unset_in_environment(name);
    dropped_.emplace_back(Reason::usage,
                          "it must be a path that starts with /, because age runs its plugins in another folder",
                          fmt::format("${}", name));
  }

  std::vector<Error> dropped_;
  std::optional<Error> of_default_key_;
};

}  // namespace mdpc::internal::age
