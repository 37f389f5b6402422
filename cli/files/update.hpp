// What --update makes of an output that exists. It goes by times and sizes, so that it needs no key.
#pragma once

#include "cli/files/file_options.hpp"
#include "host/files/output_file.hpp"

namespace mdpc::internal::cli {

enum class Freshness : std::uint8_t {
  current,
  stale,
  newer,  ///< It was changed after its input, and may hold work that exists nowhere else.
};

/// `to` is a plain file. `has_right_size` is asked only if the times leave that open.
Freshness freshness_of(const Destination& to, const FileStatus& input, const FileOptions& options,
                       const std::function<bool()>& has_right_size);

/// The mode that an output gets from its input. Plaintext is for its owner alone.
mode_t stamped_mode(const FileOptions& options, const FileStatus& input);

}  // namespace mdpc::internal::cli
