// --from, and what users are told about who has signed a file.
#pragma once

#include <map>
#include <mutex>

#include "cli/json.hpp"
#include "cli/session.hpp"
#include "cli/syntax.hpp"
#include "formats/signature/expected_signers.hpp"

namespace mdpc::internal::cli {

void declare_from(Syntax& syntax, std::vector<std::string>& arguments);

class SignerCheck {
 public:
  /// Without --from, a line says who has signed: for each file, or, for whole trees, in the end for each signer.
  enum class Notice : std::uint8_t { each_file, each_signer };

  /// Each argument is a fingerprint, the text of public signing keys, or a file of them.
  SignerCheck(Session& session, std::span<const std::string> arguments, Notice notice);

  bool expects_any() const { return !names_.empty(); }

  /// Any thread may call this, and use the result.
  ExpectedSigners for_file(const std::string& name);

  /// What `verify --json` says of a file's signature.
  Json json_of(const std::optional<Stamp>& stamp) const;

  /// For the end of the run.
  void sum_up() const;

 private:
  void add(Session& session, const std::string& argument);
  std::string name_of(const Fingerprint& signer) const;
  void tell_of(const std::string& name, const Stamp& stamp);

  Notice notice_;
  std::map<Fingerprint, std::string> names_;  ///< Of all who are expected. A name may be empty.
  std::mutex mutex_;
  std::map<Fingerprint, std::size_t> files_by_;
};

}  // namespace mdpc::internal::cli
