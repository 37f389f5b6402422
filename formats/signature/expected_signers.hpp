// Whose signature a reader insists on, if anyone's.
#pragma once

#include <functional>
#include <set>

#include "formats/signature/span.hpp"

namespace mdpc::internal {

struct ExpectedSigners {
  /// If there are none, a file may be unsigned, or signed by anyone. Its signatures are checked all the same.
  std::set<Fingerprint> fingerprints;

  /// If set, it hears a stamp whose signatures are right, at most once: the file's, before any data is written, or that
  /// of the other signer for whom the file is refused.
  std::function<void(const Stamp&)> hear;

  /// Throws if any signer is expected. `cause` says why the input has none.
  void allow_unsigned(const char* cause = "it is not signed, so anyone may have made it") const;
};

/// Says which of the spans with right signatures make up a file. The first by an accepted signer gives the file its
/// stamp, and all later ones must have the same.
class StampJudge {
 public:
  enum class Ruling : std::uint8_t { of_this_file, by_other_signer, of_other_file };

  explicit StampJudge(const ExpectedSigners& signers) : signers_{signers} {}

  /// For the spans in their order.
  Ruling rule_on(const Stamp& stamp);

  bool has_met_only_others() const { return !stamp_ && first_other_; }
  /// Only if it has.
  Error refusal() const;

 private:
  const ExpectedSigners& signers_;
  std::optional<Stamp> stamp_;
  std::optional<Stamp> first_other_;
};

}  // namespace mdpc::internal
