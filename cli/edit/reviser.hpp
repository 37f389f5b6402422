// The two ways in which `edit` has a text changed: by a person in an editor, or by a command.
#pragma once

#include <filesystem>
#include <memory>

#include "host/memory.hpp"
#include "host/streams/stream.hpp"

namespace mdpc::internal::cli {

/// For the file that is edited, and for a command's output. What an editor has saved is taken at any length.
inline constexpr std::size_t max_edited_bytes = std::size_t{256} << 20;

/// The plaintext is gone when this is.
class Reviser {
 public:
  Reviser() = default;
  Reviser(const Reviser&) = delete;
  Reviser& operator=(const Reviser&) = delete;
  virtual ~Reviser() = default;

  /// Throws if the other program fails.
  virtual void revise(ByteView text) = 0;

  /// The new text, from its start each time.
  virtual std::unique_ptr<Source> result() const = 0;

  /// A likely cause, for a user who finds that the text is unchanged. It may be empty.
  virtual std::string_view remark_on_no_change() const { return ""; }
};

/// $VISUAL or $EDITOR, on a file that is named after this one. It throws at once if there is no editor, or no place.
std::unique_ptr<Reviser> make_editor(const std::filesystem::path& file);

std::unique_ptr<Reviser> make_filter(std::vector<std::string> command);

}  // namespace mdpc::internal::cli
