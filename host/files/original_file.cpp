#include "host/files/original_file.hpp"

#include <sodium.h>

#include "host/memory.hpp"
#include "host/primitives.hpp"

namespace mdpc::internal {

/// Poly1305, under a key that never leaves this process. The file may be a secret key, so the state is in locked
/// memory.
class OriginalFile::Digest {
 public:
  Digest() {
    platform::random_bytes(key_);
    restart();
  }

  void add(ByteView bytes) {
    const DeadStackWiper wiper;
    crypto_onetimeauth_update(state_.data(), bytes.data(), bytes.size());
  }

  /// Of all that was added since the last call.
  SecretBytes take() {
    const DeadStackWiper wiper;
    SecretBytes digest(crypto_onetimeauth_BYTES);
    crypto_onetimeauth_final(state_.data(), digest.data());
    restart();
    return digest;
  }

 private:
  void restart() { crypto_onetimeauth_init(state_.data(), key_.data()); }

  SecretBytes key_ = SecretBytes(crypto_onetimeauth_KEYBYTES);
  std::vector<crypto_onetimeauth_state, LockedAllocator<crypto_onetimeauth_state>> state_{1};
};

OriginalFile::OriginalFile(const std::string& path) : name_{input_name(path)} {
  if (path == "-" || names_special_file(path)) {
    throw Error{Reason::usage, "only a plain file can be changed in place", name_};
  }
  status_ = file_.emplace(path).status();
  std::optional<std::filesystem::path> real = real_path(path);
  if (!real) { throw system_failure(name_, "replace"); }
  place_ = std::move(*real);
  // A large file's digest takes half as long as copying it, so it is made only where the times may not tell.
  constexpr std::uint64_t large = std::uint64_t{16} << 20;
  if (status_.size() <= large || !has_steady_times(place_)) { digest_ = std::make_unique<Digest>(); }
}

OriginalFile::~OriginalFile() = default;

std::size_t OriginalFile::read(Bytes out) {
  const std::size_t got = file_->read(out);
  if (digest_) { digest_->add(out.first(got)); }
  return got;
}

bool OriginalFile::close_and_compare() {
  file_.reset();
  const std::optional<FileStatus> now = status_of(place_);
  if (!now || !now->is_regular() || now->size() != status_.size()) { return false; }
  if (now->shares_contents(status_) && now->modified() == status_.modified() && now->changed() == status_.changed()) {
    return true;
  }
  if (!digest_) { return false; }

  const SecretBytes before = digest_->take();
  file_.emplace(place_);
  for (SecretBytes buffer(std::size_t{1} << 16); read(buffer) != 0;) {}
  file_.reset();
  return Mask::if_same(before, digest_->take()).declassify("the user is told");
}

}  // namespace mdpc::internal
