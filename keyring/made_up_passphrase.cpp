#include "keyring/made_up_passphrase.hpp"

#include "core/base/mask.hpp"
#include "host/primitives.hpp"

namespace mdpc::internal {
namespace {

constexpr std::string_view consonants = "bdfghjklmnprstvz";  // Four bits.
constexpr std::string_view vowels = "aiou";                  // Two bits.
constexpr std::array letters_of_word{consonants, vowels, consonants, vowels, consonants};
constexpr std::size_t made_up_words = 8;

/// The alphabet's size is a power of two. All of it is read, so that no address shows the choice.
std::uint8_t letter_for(std::uint8_t random, std::string_view alphabet) {
  std::uint8_t letter = 0;
  for (std::size_t i = 0; i < alphabet.size(); ++i) {
    letter = Mask::if_equal(random & (alphabet.size() - 1), i).select(bytes_of(alphabet)[i], letter);
  }
  return letter;
}

}  // namespace

SecretBytes make_up_passphrase() {
  constexpr std::size_t word_stride = letters_of_word.size() + 1;
  const DeadStackWiper wiper;
  SecretBytes text(made_up_words * word_stride - 1);
  platform::random_secret(text);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t place = i % word_stride;
    text[i] = place < letters_of_word.size() ? letter_for(text[i], letters_of_word.at(place)) : std::uint8_t{'-'};
  }
  return text;
}

}  // namespace mdpc::internal
