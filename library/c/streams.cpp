#include "library/c/streams.hpp"

namespace mdpc::library {
namespace {

/// What a callback that has not failed has done. Its count is 0 only at the end.
struct Moved {
  std::size_t count;
  bool is_end;
};

[[noreturn]] void blame_callback(const char* name, const std::string& cause) {
  throw internal::Error{internal::Reason::io, fmt::format("the callback `{}` {}", name, cause)};
}

/// When a callback in another language raises an exception, what it returns may be anything. So its result is believed
/// only if it has also stored a count that goes with it.
template <typename Call>
Moved call_back(const char* name, std::size_t size, Call call) {
  constexpr std::size_t not_stored = SIZE_MAX;
  std::size_t count = not_stored;
  std::int32_t result = MDPC_CALLBACK_FAILED;
  try {
    result = call(&count);
  } catch (...) { blame_callback(name, "has thrown an exception"); }

  if (result != MDPC_CALLBACK_OK && result != MDPC_CALLBACK_END) {
    blame_callback(name, fmt::format("has failed: it returned {}, and success is {}", result, +MDPC_CALLBACK_OK));
  }
  if (count == not_stored) { blame_callback(name, "has failed: it stored no count, or one of -1"); }
  if (count > size) { blame_callback(name, fmt::format("claims {} bytes, of at most {}", count, size)); }
  if (count == 0 && result != MDPC_CALLBACK_END) {
    blame_callback(name, "has moved no byte; only a reader may do that, with MDPC_CALLBACK_END");
  }
  return {count, result == MDPC_CALLBACK_END};
}

internal::ByteView view_of(const mdpc_buffer& buffer) {
  const auto* const secret = std::get_if<internal::SecretBytes>(&buffer.bytes);
  return secret != nullptr ? internal::ByteView{*secret} : *std::get_if<internal::PublicBytes>(&buffer.bytes);
}

}  // namespace

std::size_t CallbackSource::read(internal::Bytes out) {
  if (has_ended_) { return 0; }
  const Moved moved = failure_.guard([&] {
    return call_back("read", out.size(),
                     [&](std::size_t* count) { return read_(context_, out.data(), out.size(), count); });
  });
  has_ended_ = moved.is_end;
  return moved.count;
}

void CallbackSink::write(internal::ByteView bytes) {
  failure_.guard([&] {
    while (!bytes.empty()) {
      const Moved moved = call_back("write", bytes.size(), [&](std::size_t* count) {
        return write_(context_, bytes.data(), bytes.size(), count);
      });
      if (moved.is_end) { blame_callback("write", "has returned MDPC_CALLBACK_END, which is only for readers"); }
      bytes = bytes.subspan(moved.count);
    }
  });
}

SizedSource::SizedSource(std::uint64_t size) : size_{size} {
  if (size > INT64_MAX) { refuse("the size of the input is negative, or larger than any file"); }
}

std::size_t SizedSource::read(internal::Bytes out) {
  out = out.first(static_cast<std::size_t>(std::min<std::uint64_t>(out.size(), size_ - offset_)));
  const std::size_t count = out.empty() ? 0 : read_at(out, offset_);
  offset_ += count;
  return count;
}

std::size_t BufferSource::read_at(internal::Bytes out, std::uint64_t offset) {
  internal::ByteView rest = bytes_.subspan(static_cast<std::size_t>(offset));
  return internal::take_front(out, rest);
}

std::size_t SeekableSource::read_at(internal::Bytes out, std::uint64_t offset) {
  return failure_.guard([&] {
    const Moved moved = call_back("read_at", out.size(), [&](std::size_t* count) {
      return read_at_(context_, out.data(), out.size(), offset, count);
    });
    if (moved.is_end && moved.count != bytes_left()) {
      blame_callback("read_at", fmt::format("has ended at byte {}, before the stated size", offset + moved.count));
    }
    return moved.count;
  });
}

}  // namespace mdpc::library

const uint8_t* mdpc_buffer_data(const mdpc_buffer* buffer) {
  static constexpr std::uint8_t nothing = 0;
  if (buffer == nullptr) { return nullptr; }
  const mdpc::internal::ByteView bytes = mdpc::library::view_of(*buffer);
  return bytes.empty() ? &nothing : bytes.data();
}

size_t mdpc_buffer_size(const mdpc_buffer* buffer) {
  return buffer != nullptr ? mdpc::library::view_of(*buffer).size() : 0;
}

void mdpc_buffer_free(mdpc_buffer* buffer) { delete buffer; }
