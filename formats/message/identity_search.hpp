// The search for an identity that fits a ciphertext, and what to say if none does.
#pragma once

#include "formats/message/recipient_and_identity.hpp"
#include "host/error.hpp"

namespace mdpc::internal {

/// Lets a reader go on past identities that cannot be used, such as a locked key without its passphrase, and remembers
/// the first of them: if no other fits, that is the likely cause.
class UnusableIdentities {
 public:
  using IsExcuse = bool (*)(const Error&);

  /// An Error with Failure::no_match always says that an identity cannot be used. `is_excuse` may name others that do.
  explicit UnusableIdentities(IsExcuse is_excuse = nullptr) : is_excuse_{is_excuse} {}

  /// The result of `attempt`, or an empty one if its identity cannot be used.
  template <typename Attempt>
  auto skip_in(Attempt attempt) -> decltype(attempt()) {
    try {
      return attempt();
    } catch (const Error& error) {
      if (error.failure() != Failure::no_match && (is_excuse_ == nullptr || !is_excuse_(error))) { throw; }
      if (!first_) { first_ = error; }
      return {};
    }
  }

  Error first_or(const Error& otherwise) const { return first_.value_or(otherwise); }

 private:
  IsExcuse is_excuse_;
  std::optional<Error> first_;
};

class IdentitySearch {
 public:
  /// Has `fits` try the identities for a file with stanzas of these suites, up to the first that does.
  IdentitySearch(const FindIdentities& find_identities, std::span<const std::uint16_t> suite_ids,
                 const std::function<bool(Identity&)>& fits);

  std::vector<std::uint16_t> suites_tried() const;

  /// Why an identity could not be used, or else `cause`, with the keys that were tried and any doubts about a secret.
  Error failure(const Error& cause) const;

 private:
  std::vector<OfferedIdentity> tried_;
  UnusableIdentities unusable_;
};

}  // namespace mdpc::internal
