#include "formats/agent/payloads.hpp"

#include "formats/board/fields.hpp"
#include "formats/board/protocol.hpp"
#include "formats/keys/key_name.hpp"

namespace mdpc::internal::agent {
namespace {

using board::FieldReader;
using board::FieldWriter;

/// More than the numbers and the fingerprint of any one record take.
constexpr std::size_t fixed_fields_bytes = 64;

template <typename Write>
SecretBytes written(std::size_t room, Write write) {
  SecretBytes payload(room);
  FieldWriter out{payload};
  write(out);
  payload.resize(out.written().size());
  return payload;
}

void require_form(bool holds) {
  if (!holds) { throw malformed(); }
}

void put_string(FieldWriter& out, ByteView bytes) { out.u16(bytes.size()).bytes(bytes); }
ByteView get_string(FieldReader& in) { return in.bytes(in.u16()); }

void put_id(FieldWriter& out, const KeyId& id) { out.u8(id.is_on_board ? 1 : 0).bytes(id.fingerprint); }

KeyId get_id(FieldReader& in) {
  const std::uint8_t place = in.u8();
  require_form(place <= 1);
  KeyId id{place == 1, {}};
  std::ranges::copy(in.bytes(id.fingerprint.size()), id.fingerprint.begin());
  return id;
}

std::size_t room_for(const HeldKey& key) { return fixed_fields_bytes + key.name.size() + key.port.size(); }

void put_key(FieldWriter& out, const HeldKey& key) {
  put_id(out, key.id);
  out.u16(key.suite_id).u32(key.seconds);
  put_string(out, bytes_of(key.name));
  put_string(out, bytes_of(key.port));
  out.u8(key.slot);
}

HeldKey get_key(FieldReader& in) {
  const auto text = [&] { return std::string{text_of(get_string(in))}; };
  HeldKey key{get_id(in), in.u16(), in.u32(), text(), text(), in.u8()};
  require_form(key.seconds >= 1 && key.seconds <= max_seconds && key.name.size() <= max_name_bytes);
  require_form(key.id.is_on_board ? key.port.starts_with('/') : key.port.empty() && key.slot == 0);
  require_form(key.port.size() <= max_port_bytes && key.port.find('\0') == std::string::npos);
  return key;
}

}  // namespace

SecretBytes KeyId::encode() const {
  return written(fixed_fields_bytes, [&](FieldWriter& out) { put_id(out, *this); });
}

KeyId KeyId::decode(ByteView payload) {
  FieldReader in{payload};
  const KeyId id = get_id(in);
  require_form(in.complete());
  return id;
}

SecretBytes encode_list(std::span<const HeldKey> keys) {
  std::size_t room = 2;
  for (const HeldKey& key : keys) { room += room_for(key); }
  return written(room, [&](FieldWriter& out) {
    out.u16(keys.size());
    for (const HeldKey& key : keys) { put_key(out, key); }
  });
}

std::vector<HeldKey> decode_list(ByteView payload) {
  FieldReader in{payload};
  const std::size_t count = in.u16();
  require_form(count <= max_held_keys);
  std::vector<HeldKey> keys(count);
  for (HeldKey& key : keys) { key = get_key(in); }
  require_form(in.complete());
  return keys;
}

Holding Holding::of_seed(const SecretKey& secret_key, std::uint32_t seconds) {
  const HeldKey held{{false, secret_key.fingerprint}, secret_key.suite->id, seconds, secret_key.name, {}, 0};
  return {held, {}, secret_key.seed};
}

SecretBytes Holding::encode() const {
  return written(room_for(key) + serial_number.size() + secret.size(), [&](FieldWriter& out) {
    put_key(out, key);
    put_string(out, serial_number);
    put_string(out, secret);
  });
}

Holding Holding::decode(ByteView payload) {
  FieldReader in{payload};
  Holding holding{get_key(in), {}, {}};
  append(holding.serial_number, get_string(in));
  append(holding.secret, get_string(in));
  require_form(in.complete());
  if (holding.key.id.is_on_board) {
    require_form(holding.serial_number.size() == board::serial_number_bytes &&
                 holding.secret.size() <= board::max_pin_bytes);
  } else {
    require_form(holding.serial_number.empty() && holding.secret.size() == seed_bytes);
  }
  return holding;
}

SecretBytes OpenRequest::encode() const {
  return written(fixed_fields_bytes + encapsulation.size() + run.bytes.size(), [&](FieldWriter& out) {
    put_id(out, id);
    put_string(out, encapsulation);
    out.u8(static_cast<std::uint8_t>(run.context)).u64(run.first_index).u16(run.segment_bytes).bytes(run.bytes);
  });
}

OpenRequest OpenRequest::decode(Bytes payload) {
  FieldReader in{payload};
  const OpenRequest request{
      get_id(in), get_string(in), {static_cast<Context>(in.u8()), in.u64(), in.u16(), payload.last(in.rest().size())}};
  const SegmentRun& run = request.run;
  require_form(in.complete() && (run.context == Context::stanza || run.context == Context::raw_message));
  require_form(is_segment_size(run.segment_bytes) && run.bytes.size() % run.segment_bytes == 0);
  require_form(run.count() >= 1 && run.count() <= max_segments_per_request);
  require_form(run.first_index <= max_segments - run.count());
  return request;
}

SecretBytes SignRequest::encode() const {
  return written(fixed_fields_bytes + digest.size(), [&](FieldWriter& out) {
    put_id(out, id);
    out.bytes(digest);
  });
}

SignRequest SignRequest::decode(ByteView payload) {
  FieldReader in{payload};
  SignRequest request{get_id(in)};
  std::ranges::copy(in.bytes(request.digest.size()), request.digest.begin());
  require_form(in.complete() && !request.id.is_on_board);
  return request;
}

SecretBytes encode_opened(const SegmentRun& run, std::span<const Opened> results) {
  return written(run.bytes.size(), [&](FieldWriter& out) {  // A piece is at least 33 bytes shorter than its segment.
    for (std::size_t i = 0; i < run.count(); ++i) {
      out.u8(static_cast<std::uint8_t>(results[i].verdict));
      put_string(out, run.segment(i).first(results[i].verdict == Verdict::intact ? results[i].piece_bytes : 0));
    }
  });
}

void decode_opened(const SegmentRun& run, std::span<Opened> results, ByteView payload) {
  wipe(run.bytes);
  FieldReader in{payload};
  for (std::size_t i = 0; i < run.count(); ++i) {
    const auto verdict = static_cast<Verdict>(in.u8());
    const ByteView piece = get_string(in);
    require_form(verdict == Verdict::intact
                     ? piece.size() <= full_piece_bytes && sealed_bytes(piece.size()) == run.segment_bytes
                     : piece.empty() && (verdict == Verdict::wrong_tag || verdict == Verdict::wrong_padding));
    std::ranges::copy(piece, run.segment(i).begin());
    results[i] = {verdict, piece.size()};
  }
  require_form(in.complete());
}

}  // namespace mdpc::internal::agent
