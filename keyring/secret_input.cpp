#include "keyring/secret_input.hpp"

#include <fmt/format.h>

#include "host/files/input_file.hpp"
#include "keyring/made_up_passphrase.hpp"

namespace mdpc::internal {

SecretInput::SecretInput(KeyContext context, std::string noun, std::optional<std::string> path, const char* role)
    : prompter_{context.prompter}, noun_{std::move(noun)}, path_{std::move(path)} {
  if (path_) { context.files.will_read(*path_, role); }
}

SecretLine SecretInput::read(const std::string& prompt, const Error& unattended) {
  if (!path_) {
    if (!prompter_.can_ask()) { throw Error{unattended}; }
    try {
      return {prompter_.ask_secret(prompt), FurtherLines::none};
    } catch (const Error& error) {  // No answer counts as nobody to ask.
      throw error.reason() == Reason::no_answer ? Error{general_reason(unattended.failure()), error.what()} : error;
    }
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
  return accept_new(read("New " + noun_, unattended), unattended);
}

SecretBytes SecretInput::choose_or_make_up(const Error& unattended) {
  if (!is_typed()) { return choose(unattended); }
  SecretLine line = read("Leave it empty, and a strong one is made up for you.\nNew " + noun_, unattended);
  if (!line.text.empty()) { return accept_new(std::move(line), unattended); }
  SecretBytes made_up = make_up_passphrase();
  prompter_.reveal("Write this down, because nothing else opens the file: ", made_up);
  return made_up;
}

SecretBytes SecretInput::accept_new(SecretLine line, const Error& unattended) {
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

  const SecretBytes again = read("Repeat the " + noun_, unattended).text;
  if (line.text.size() != again.size() || !Mask::if_same(line.text, again).declassify("the user is told")) {
    throw Error{Reason::usage, fmt::format("the two {}s differ; nothing was changed", noun_)};
  }
  return std::move(line.text);
}

}  // namespace mdpc::internal
