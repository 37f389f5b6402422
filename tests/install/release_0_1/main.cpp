// Uses all of release 0.1's header, of which mdpc/mdpc.hpp beside this file is a copy that must never change.
// It decrypts standard input with the key in the file `key`, and then prints what else it finds.
#include <fstream>
#include <iostream>
#include <mdpc/mdpc.hpp>
#include <sstream>

int main() try {
  std::ifstream key_file{"key"};
  const std::vector<mdpc::SecretKey> keys = mdpc::SecretKey::read(key_file);
  std::stringstream data;
  mdpc::decrypt(data, std::cin, keys);

  std::stringstream secret_text;
  std::stringstream public_text;
  const auto made = mdpc::SecretKey::generate("bike-l1");
  made.write(secret_text);
  made.public_key().write(public_text);
  const std::vector<mdpc::PublicKey> recipients = mdpc::PublicKey::read(public_text);

  std::stringstream armored;
  std::stringstream opened;
  std::stringstream with_passphrase;
  mdpc::encrypt(armored, data, recipients, {true, true, 2, false});
  std::cout << armored.str().substr(0, armored.str().find('\n') + 1);
  mdpc::decrypt(opened, armored, mdpc::SecretKey::read(secret_text));
  mdpc::encrypt_with_passphrase(with_passphrase, opened, "open");
  mdpc::decrypt_with_passphrase(std::cout, with_passphrase, "open");

  std::cout << recipients.at(0).suite() << ' ' << keys.at(0).public_key().fingerprint() << '\n';
  for (const mdpc::Suite& suite : mdpc::suites()) {
    if (suite.is_default) { std::cout << suite.name << ' ' << suite.standing << ' ' << suite.security_bits << '\n'; }
  }
  return 0;
} catch (const mdpc::Error& error) {
  const std::vector<mdpc::Error> copies{error};
  std::cerr << copies.at(0).what() << '\n';
  return static_cast<int>(copies.at(0).failure());
}
