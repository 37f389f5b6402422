// A passphrase as a key source.
#pragma once

#include "keyring/key_source.hpp"
#include "keyring/passphrases.hpp"

namespace mdpc::internal {

/// It gets the passphrase for the first file that has one, and keeps it, right or wrong, however many files follow.
class PassphraseSource final : public KeySource, private Identity {
 public:
  PassphraseSource(const Kernels& kernels, std::shared_ptr<Passphrases> passphrases)
      : kernels_{kernels}, passphrases_{std::move(passphrases)} {}

  bool offers_symmetric() const override { return true; }

  std::vector<OfferedIdentity> offer() override {
    return {{this,
             std::nullopt,
             "the passphrase",
             {},
             [this] { return secret_ ? secret_->doubts() : ""; },
             [this] { return std::make_unique<Passphrase>(kernels_, secret_.value().text); }}};
  }

 private:
  std::uint16_t suite_id() const override { return Passphrase::id; }
  std::unique_ptr<MessageKey> open_raw(ByteView /*start*/) override { return nullptr; }  // The suite has none.

  std::optional<SecretBytes> unwrap(ByteView stanza) override {
    if (secret_) { return kept_->unwrap(stanza); }
    std::optional<SecretBytes> data;
    std::exception_ptr of_this_file;  // Such as costs that there is no memory for. Other files may still open.
    const auto ends_asking = [&](const Passphrase& passphrase) {
      kept_ = passphrase.copy();
      kept_->remember_keys();
      try {
        data = kept_->unwrap(stanza);
      } catch (const Error&) { of_this_file = std::current_exception(); }
      return data || of_this_file;
    };
    secret_ = asking_.guard([&] { return passphrases_->recall("Passphrase", ends_asking); });
    if (of_this_file) { std::rethrow_exception(of_this_file); }
    return data;
  }

  const Kernels& kernels_;
  std::shared_ptr<Passphrases> passphrases_;
  std::optional<RecalledSecret> secret_;
  std::unique_ptr<Passphrase> kept_;
  StickyFailure asking_;
};

}  // namespace mdpc::internal
