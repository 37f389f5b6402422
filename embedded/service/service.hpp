// What the board does for each request. Freestanding: the firmware and the virtual board run this same code.
#pragma once

#include "embedded/service/key_store.hpp"
#include "formats/board/fields.hpp"

namespace mdpc::internal::board {

/// No request reads a seed, an error vector or k. Only the transfer buffer can be read back, and none is ever there.
class Service {
 public:
  /// Runs the self-test and opens the key store. Only tests choose `pin_iterations`.
  Service(Hardware& hardware, Flash& flash, Workspace work, std::uint32_t pin_iterations = PinKey::usual_iterations);

  /// Writes a reply's payload to `out`.
  Reply handle(Request request, ByteView payload, FieldWriter& out);

  /// Locks the keys, and wipes the PIN's key, k and the transfer buffer.
  void end_session();

 private:
  enum class Needs : std::uint8_t { nothing, self_test, store, pin };
  enum class Direction : std::uint8_t { none, seal, open };

  /// A handler checks that `in` is complete before it acts.
  using Handler = Reply (Service::*)(FieldReader& in, FieldWriter& out);
  struct Route {
    Request request;
    Needs needs;
    Handler handler;
  };
  static const std::array<Route, 18> routes;

  Reply hello(FieldReader& in, FieldWriter& out);
  Reply goodbye(FieldReader& in, FieldWriter& out);
  Reply put(FieldReader& in, FieldWriter& out);
  Reply get(FieldReader& in, FieldWriter& out);
  Reply self_test(FieldReader& in, FieldWriter& out);
  Reply measure(FieldReader& in, FieldWriter& out);

  Reply unlock(FieldReader& in, FieldWriter& out);
  Reply set_pin(FieldReader& in, FieldWriter& out);
  Reply describe(FieldReader& in, FieldWriter& out);
  Reply generate(FieldReader& in, FieldWriter& out);
  Reply import(FieldReader& in, FieldWriter& out);
  Reply public_key(FieldReader& in, FieldWriter& out);
  Reply erase(FieldReader& in, FieldWriter& out);
  Reply wipe_store(FieldReader& in, FieldWriter& out);

  Reply begin_seal(FieldReader& in, FieldWriter& out);
  Reply seal(FieldReader& in, FieldWriter& out);
  Reply begin_open(FieldReader& in, FieldWriter& out);
  Reply open(FieldReader& in, FieldWriter& out);

  bool run_self_test();
  Reply check_needs(Needs needs);
  const Suite* usable_suite(std::uint16_t id) const;
  Reply check_new_key(std::size_t slot, bool replace, const Suite* suite) const;
  Reply check_stored_key(std::size_t slot) const;
  std::optional<Fingerprint> derive_into_buffer(const Suite& suite, ByteView seed);
  void forget_message_key();
  Bytes message_key() { return key_.expose().first(key_bytes_); }
  Bytes buffer() { return buffer_.expose(); }

  Hardware& hardware_;
  Workspace work_;
  KeyStore store_;
  Secret<transfer_bytes> buffer_;
  bool healthy_;
  bool store_started_;

  Direction direction_ = Direction::none;
  Context context_ = Context::raw_message;
  Secret<max_key_bytes> key_;
  std::size_t key_bytes_ = 0;
};

}  // namespace mdpc::internal::board
