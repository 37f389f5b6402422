// Which files of a tree `encrypt` and `decrypt` take.
#pragma once

#include "cli/files/file_list.hpp"
#include "cli/files/file_options.hpp"
#include "cli/session.hpp"

namespace mdpc::internal::cli {

/// Lists the arguments, or standard input if there are none, and announces them to the session. It warns of all that a
/// tree's mirror will lack.
void list_inputs(Session& session, const FileOptions& options, FileList& list);

}  // namespace mdpc::internal::cli
