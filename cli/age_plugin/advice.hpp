// What the plugin's user can try next. Neither it nor age has mdpc's flags.
#pragma once

#include "host/error.hpp"

namespace mdpc::internal::cli {

/// The same error, with that advice.
Error with_plugin_advice(const Error& error);

}  // namespace mdpc::internal::cli
