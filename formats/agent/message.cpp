#include "formats/agent/message.hpp"

#include "formats/board/fields.hpp"

namespace mdpc::internal::agent {
namespace {

constexpr std::string_view message_magic = "mdpc";
using MessageHeader = std::array<std::uint8_t, message_magic.size() + 6>;

void read_exactly(Source& source, Bytes out) {
  if (read_fully(source, out) != out.size()) { throw Error{Reason::hung_up, "it has hung up"}; }
}

}  // namespace

void write_message(Sink& sink, const Message& message) {
  MessageHeader header{};
  board::FieldWriter out{header};
  out.bytes(bytes_of(message_magic)).u8(message.version).u8(static_cast<std::uint8_t>(message.kind));
  sink.write_gathered(std::array<ByteView, 2>{out.u32(message.payload.size()).written(), message.payload});
}

Message read_message(Source& source) {
  MessageHeader header{};
  read_exactly(source, header);
  board::FieldReader in{header};
  if (text_of(in.bytes(message_magic.size())) != message_magic) { throw malformed(); }
  Message message;
  message.version = in.u8();
  message.kind = static_cast<Kind>(in.u8());
  const std::uint32_t length = in.u32();
  if (length > max_payload_bytes) { throw malformed(); }
  message.payload.resize(length);
  read_exactly(source, message.payload);
  return message;
}

}  // namespace mdpc::internal::agent
