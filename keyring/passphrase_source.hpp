// A passphrase as a key source.
#pragma once

#include "keyring/key_source.hpp"
#include "keyring/passphrases.hpp"

namespace mdpc::internal {

/// It gets the passphrase once, however many files follow.
class PassphraseSource final : public KeySource {
 public:
  explicit PassphraseSource(std::shared_ptr<Passphrases> passphrases) : passphrases_{std::move(passphrases)} {}

  bool offers_symmetric() const override { return true; }

  std::vector<OfferedIdentity> offer() override {
    if (!recalled_.passphrase) {
      recalled_ = asking_.guard([&] { return passphrases_->recall(); });
    }
    return {{recalled_.passphrase.get(),
             std::nullopt,
             "the passphrase",
             {},
             [this] { return recalled_.secret.doubts(); },
             {}}};
  }

 private:
  std::shared_ptr<Passphrases> passphrases_;
  Passphrases::Recalled recalled_;
  StickyFailure asking_;
};

}  // namespace mdpc::internal
