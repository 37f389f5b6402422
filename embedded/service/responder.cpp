#include "embedded/service/responder.hpp"

namespace mdpc::internal::board {
namespace {

Frame reply_to(const Frame& request, Reply reply, ByteView payload = {}) {
  return {protocol_version, static_cast<std::uint8_t>(reply), request.sequence, payload};
}

}  // namespace

bool Responder::receive(Transport& link, std::uint8_t byte) {
  const std::optional<Frame> frame = link.reader_.push(byte);
  if (!frame) { return false; }

  FieldReader in{frame->payload};
  const ByteView token = in.bytes(token_bytes);
  const bool in_session = session_link_ == &link && !token.empty() &&
                          Mask::if_same<ByteView>(token, token_.expose()).declassify("a wrong token ends the session");
  const bool is_hello = !token.empty() && frame->kind == static_cast<std::uint8_t>(Request::hello);
  if (frame->kind >= static_cast<std::uint8_t>(Reply::done)) {
    // A port that is not set up yet echoes our own replies. Answering those would never end.
  } else if (frame->version != protocol_version) {
    refuse(link, *frame, Reply::other_version);
  } else if (is_hello || (in_session && frame->sequence == last_sequence_ + 1)) {
    std::ranges::copy(token.first<token_bytes>(), token_.expose().begin());
    answer(link, *frame, in.rest());
  } else if (in_session && frame->sequence == last_sequence_ && frame->kind == last_kind_) {
    link.send(last_reply_);
  } else {
    refuse(link, *frame, Reply::no_session);
  }
  link.reader_.reset();
  return true;
}

void Responder::hang_up(Transport& link) {
  link.reader_.reset();
  if (session_link_ == &link) { end_session(); }
}

void Responder::answer(Transport& link, const Frame& request, ByteView fields) {
  link.keep_sending(encode_frame(short_frame_, reply_to(request, Reply::working)));
  Secret<max_payload_bytes> payload;
  FieldWriter out{payload.expose()};
  const Reply reply = service_.handle(static_cast<Request>(request.kind), fields, out);

  wipe(reply_buffer_.expose());
  last_reply_ = encode_frame(reply_buffer_.expose(), reply_to(request, reply, out.written()));
  session_link_ = &link;
  last_sequence_ = request.sequence;
  last_kind_ = request.kind;
  link.send(last_reply_);
}

void Responder::refuse(Transport& link, const Frame& request, Reply reply) {
  end_session();
  link.send(encode_frame(short_frame_, reply_to(request, reply)));
}

void Responder::end_session() {
  service_.end_session();
  wipe(reply_buffer_.expose());
  session_link_ = nullptr;
}

}  // namespace mdpc::internal::board
