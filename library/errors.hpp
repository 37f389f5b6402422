// Private errors as public ones.
#pragma once

#include <ios>

#include "host/error.hpp"
#include "mdpc/mdpc.hpp"

namespace mdpc::v1 {

/// `allowance` is what the caller's header calls the permission for a research suite.
[[gnu::visibility("hidden")]] Error public_error(const internal::Error& error,
                                                 const char* allowance = "allow_insecure");

template <typename Action>
auto with_public_errors(Action action) {
  try {
    return action();
  } catch (const internal::Error& error) { throw public_error(error); } catch (const std::ios::failure& error) {
    throw Error{Failure::io, error.what()};
  }
}

/// Throws for a new passphrase that could not be typed again. No header has it, but releases export it.
void refuse_unfit(std::string_view passphrase);

}  // namespace mdpc::v1
