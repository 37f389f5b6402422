#include "keyring/secret_input.hpp"

#include <fmt/format.h>

#include "host/files/input_file.hpp"

namespace mdpc::internal {

SecretInput::SecretInput(KeyContext context, std::string noun, std::optional<std::string> path, const char* role)
    : prompter_{context.prompter}, noun_{std::move(noun)}, path_{std::move(path)} {
  if (path_) { context.files.will_read(*path_, role); }
}

SecretLine SecretInput::read(const std::string& prompt, const Error& unattended) {
  if (!path_) {
    if (!prompter_.can_ask()) { throw Error{unattended}; }
    return {prompter_.ask_secret(prompt), FurtherLines::none};
  }
  const DeadStackWiper wiper;
  if (!first_line_) { first_line_ = read_first_line(*path_); }
  return *first_line_;
}

RecalledSecret SecretInput::recall(const std::string& prompt, const Error& unattended) {
  SecretLine line = read(prompt, unattended);
  return {std::move(line.text), path_ ? noun_ + " from " + input_name(*path_) : noun_, line.further};
}

SecretBytes SecretInput::choose(const Error& unattended) {
  SecretLine line = read("New " + noun_, unattended);
  const std::string file_name = path_ ? input_name(*path_) : "";
  if (line.text.empty()) {
    const char* const cause = path_ ? "its first line is empty, and a {} must not be" : "a {} must not be empty";
    throw Error{Reason::empty_passphrase, fmt::format(fmt::runtime(cause), noun_), file_name};
  }
  try {
    refuse_unfit_secret(line.text, noun_, line.further);
  } catch (const Error& error) { throw path_ ? error.about(file_name) : error; }
  if (const std::string oddities = oddities_of(line.text, noun_, line.further); !oddities.empty()) {
    prompter_.warn({Reason::usage, "the new " + oddities, file_name});
  }
  if (path_) { return std::move(line.text); }

  const SecretBytes again = prompter_.ask_secret("Repeat the " + noun_);
  if (line.text.size() != again.size() || !Mask::if_same(line.text, again).declassify("the user is told")) {
    throw Error{Reason::usage, fmt::format("the two {}s differ; nothing was changed", noun_)};
  }
  return std::move(line.text);
}

}  // namespace mdpc::internal
