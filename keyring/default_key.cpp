#include "keyring/default_key.hpp"

#include "formats/armor/markers.hpp"
#include "host/files/directories.hpp"
#include "host/files/status.hpp"
#include "host/key_text.hpp"
#include "host/process.hpp"
#include "host/text.hpp"

namespace mdpc::internal {

bool has_key_in_environment() { return !secret_in_environment(secret_key_variable).empty(); }

void refuse_key_as_path(const std::string& path, const std::string& cause) {
  if (mentions_begin(bytes_of(path))) { throw Error{Reason::usage, cause}; }
  if (has_secret_key(path) && !file_exists(path)) {  // Without a marker, it may still be a name.
    throw Error{Reason::io, "there is no such file, and its name looks like a key: " + cause};
  }
}

std::string default_key_path() {
  if (const auto key = environment("MDPC_KEY")) {
    refuse_key_as_path(*key, "MDPC_KEY must name a key's file, not hold its text; MDPC_SECRET_KEY takes the text");
    return *key;
  }
  if (const auto directory = configuration_directory()) { return *directory / "key"; }
  throw Error{Reason::no_home, "there is no default key without $MDPC_KEY, $XDG_CONFIG_HOME or $HOME; name a key"};
}

std::string find_default_key() {
  std::string path = default_key_path();
  if (file_is_missing(path)) {
    throw Error{Reason::no_default_key, "there is no default key", printable(path)}.with_remark(
        is_empty_in_environment(secret_key_variable) ? "$MDPC_SECRET_KEY is set, but empty" : "");
  }
  return path;
}

bool has_default_key() {
  try {
    return !find_default_key().empty();
  } catch (const Error& error) { return !tells_of_no_default_key(error); }
}

bool is_place_of_default_key(const std::string& path) {
  try {
    return path != "-" && future_real_path(path) == future_real_path(default_key_path());
  } catch (const Error&) { return false; }
}

bool tells_of_no_default_key(const Error& error) {
  return error.reason() == Reason::no_default_key || error.reason() == Reason::no_home;
}

}  // namespace mdpc::internal
