#include "formats/armor/writer.hpp"

#include <string>
#include <utility>

#include "core/base/base64.hpp"
#include "host/streams/memory_stream.hpp"

namespace mdpc::internal {
namespace {

constexpr std::size_t line_bytes = Base64Kernels::line_bytes;
constexpr std::size_t lines_per_write = 2048;

std::string marker_line(std::string_view word, Label label) {
  std::string line{"-----"};
  return line.append(word).append(" ").append(label_texts.at(static_cast<std::size_t>(label))).append("-----\n");
}

}  // namespace

ArmorWriter::ArmorWriter(const Kernels& kernels, Sink& sink, Label label)
    : base64_{*kernels.base64}, sink_{sink}, label_{label} {
  partial_line_.reserve(line_bytes);
}

void ArmorWriter::write(ByteView data) {
  if (!std::exchange(begun_, true)) { sink_.write(bytes_of(marker_line("BEGIN", label_))); }
  if (!partial_line_.empty()) {
    const std::size_t count = std::min(data.size(), line_bytes - partial_line_.size());
    append(partial_line_, data.first(count));
    data = data.subspan(count);
    if (partial_line_.size() < line_bytes) { return; }
    write_lines(partial_line_);
    partial_line_.clear();
  }
  while (data.size() >= line_bytes) {
    const std::size_t count = std::min(data.size() / line_bytes, lines_per_write) * line_bytes;
    write_lines(data.first(count));
    data = data.subspan(count);
  }
  append(partial_line_, data);
}

void ArmorWriter::finish() {
  write({});
  if (!partial_line_.empty()) {
    text_.assign(base64::padded_length(partial_line_.size()) + 1, '\n');
    base64::encode(text_, partial_line_);
    sink_.write(text_);
  }
  sink_.write(bytes_of(marker_line("END", label_)));
}

void ArmorWriter::write_lines(ByteView data) {
  const std::size_t length = data.size() / line_bytes * (Base64Kernels::line_digits + 1);
  if (text_.size() < length) { text_.resize(length); }
  base64_.encode_lines(text_, data);
  sink_.write(ByteView{text_}.first(length));
}

std::uint64_t armored_bytes(Label label, std::uint64_t data_bytes) {
  const auto rest = static_cast<std::size_t>(data_bytes % line_bytes);
  return marker_line("BEGIN", label).size() + data_bytes / line_bytes * (Base64Kernels::line_digits + 1) +
         (rest == 0 ? 0 : base64::padded_length(rest) + 1) + marker_line("END", label).size();
}

SecretBytes armor(const Kernels& kernels, Label label, ByteView data) {
  SecretBytes text;
  text.reserve(2 * data.size() + 128);
  MemorySink sink{text};
  ArmorWriter writer{kernels, sink, label};
  writer.write(data);
  writer.finish();
  return text;
}

}  // namespace mdpc::internal
