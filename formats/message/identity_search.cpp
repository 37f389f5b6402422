#include "formats/message/identity_search.hpp"

#include <fmt/format.h>

#include "formats/keys/key_name.hpp"

namespace mdpc::internal {

IdentitySearch::IdentitySearch(const FindIdentities& find_identities, std::span<const std::uint16_t> suite_ids,
                               const std::function<bool(Identity&)>& fits) {
  find_identities(suite_ids, [&](const OfferedIdentity& offered) {
    tried_.push_back(offered);
    return unusable_.skip_in([&] { return fits(*offered.identity); });
  });
}

std::vector<std::uint16_t> IdentitySearch::suites_tried() const {
  std::vector<std::uint16_t> ids(tried_.size());
  std::ranges::transform(tried_, ids.begin(), [](const OfferedIdentity& tried) { return tried.identity->suite_id(); });
  return ids;
}

Error IdentitySearch::failure(const Error& cause) const {
  constexpr std::size_t most_named = 8;
  Error error = cause;
  std::string names;
  std::size_t keys = 0;
  for (const OfferedIdentity& tried : tried_) {
    if (tried.doubts) { error = error.with_remark(tried.doubts()); }
    if (tried.fingerprint && keys++ < most_named) {
      names += fmt::format("{}{} ({})", keys == 1 ? "Tried: " : ", ", tried.place,
                           key_title(*tried.fingerprint, tried.name));
    }
  }
  if (keys > most_named) { names += fmt::format(" and {} more", keys - most_named); }
  return unusable_.first_or(error.with_remark(names));
}

}  // namespace mdpc::internal
