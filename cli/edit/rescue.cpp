#include "cli/edit/rescue.hpp"

#include "cli/report.hpp"
#include "host/files/directories.hpp"
#include "host/files/output_file.hpp"
#include "host/primitives.hpp"
#include "host/streams/memory_stream.hpp"
#include "host/text.hpp"

namespace mdpc::internal::cli {
namespace {

/// It keeps the extensions, which an editor goes by.
std::string rescue_name(const std::string& name) {
  std::array<std::uint8_t, 4> random{};
  platform::random_bytes(random);
  return fmt::format("unsaved-{:08x}-{}", read_big_endian<std::uint32_t>(random),
                     name.size() <= 200 ? name : "edits.mdpc");
}

std::string rescue_with(const BegunFile& file, const Signer* signer, const Reviser& edits,
                        const std::filesystem::path& place, bool armored) {
  const std::filesystem::path temporary = temporary_directory();
  for (const std::filesystem::path& directory :
       {place.parent_path(), std::filesystem::path{environment("HOME").value_or(temporary)}, temporary, {"/dev/shm"}}) {
    if (directory.empty()) { continue; }
    try {
      const std::filesystem::path path = directory / rescue_name(place.filename());
      std::string sentence = "Your edits are kept, encrypted, in " + shell_word(path.string());
      OutputFile output{Destination{path}, OutputFile::Readers::owner, false};
      file.finish(output, *edits.result(), armored, signer);
      output.commit();
      return sentence;
    } catch (const std::exception& error) { report_detail(error.what()); }
  }

  PublicBytes armor;
  MemorySink sink{armor};
  file.finish(sink, *edits.result(), true, signer);
  report_error("no file can take your edits, so here they are:\n" + std::string{text_of(armor)});
  return "Your edits are in the encrypted block above: copy that into a file";
}

}  // namespace

std::string rescue(const BegunFile& file, const Signer* signer, const Reviser& edits,
                   const std::filesystem::path& place, bool armored) {
  if (signer == nullptr) { return rescue_with(file, nullptr, edits, place, armored); }
  try {
    return rescue_with(file, signer, edits, place, armored);
  } catch (const std::exception&) { return rescue_with(file, nullptr, edits, place, armored) + " (not signed)"; }
}

}  // namespace mdpc::internal::cli
