#include "formats/age/wrapped_key.hpp"
#include "host/text.hpp"
#include "keyring/age/complaints.hpp"
#include "keyring/age/identities.hpp"
#include "keyring/age/state_machines.hpp"

namespace mdpc::internal::age {
namespace {

/// What concerns us in the header of one file.
struct AgeHeader {
  struct Stanza {
    std::size_t index;  ///< Among all the header's stanzas.
    WrappedKey key;
  };

  Complaint complaint(std::size_t stanza, const Error& cause) const {
    return {fmt::format("stanza {} {}", file_index, stanza), cause};
  }

  void add(std::span<const ByteView> words, ByteView body) {
    const std::size_t index = stanza_count++;
    if (flaw) { return; }
    try {
      std::optional<WrappedKey> key = WrappedKey::from_stanza(words, body);
      if (key && stanzas.size() == max_wrapped_keys) {
        throw Error{Reason::past_limit, "the file is past the limit of 1,024 stanzas for mdpc"};
      }
      if (key) { stanzas.push_back({index, std::move(*key)}); }
    } catch (const Error& error) { flaw = complaint(index, error); }
  }

  std::uint64_t file_index = 0;
  std::size_t stanza_count = 0;
  std::vector<Stanza> stanzas;
  std::optional<Complaint> flaw;  ///< The first. No stanza of such a file is tried.
};

class Unwrapping {
 public:
  Unwrapping(const Kernels& kernels, Client& client) : client_{client}, identities_{kernels, client} {}

  void run() {
    client_.read_requests([this](const Command& command) { take(command); });
    if (identities_.size() == 0) { complaints_.add_internal({Reason::usage, "age has named no identity"}); }
    if (complaints_.send_to(client_)) { return; }
    for (const AgeHeader& header : headers_) {
      if (header.flaw) {
        client_.complain(*header.flaw);
      } else if (!header.stanzas.empty()) {
        unwrap(header);
      }
    }
  }

 private:
  void take(const Command& command) {
    if (command.name == "add-identity") {
      complaints_.reading("identity", identities_.size(), [&] { identities_.add(command); });
    } else if (command.name == "recipient-stanza") {
      take_stanza(command);
    }
  }

  void take_stanza(const Command& command) {
    const auto file = command.arguments.size() < 2 ? std::nullopt : number_in(text_of(command.arguments[0]));
    if (!file || (!headers_.empty() && *file < headers_.back().file_index)) {
      return complaints_.add_internal(
          {Reason::damaged, "age has sent a stanza without a type, or whose file's number is missing or out of order"});
    }
    if (headers_.empty() || *file != headers_.back().file_index) { headers_.emplace_back().file_index = *file; }
    headers_.back().add(command.arguments.subspan(1), command.body);
  }

  /// The first fit is final. If there is none, nothing is said: the file may be for another plugin's key.
  void unwrap(const AgeHeader& header) {
    std::optional<SecretBytes> file_key;
    std::size_t last_tried = 0;
    identities_.try_each([&](Identity& identity) {
      return std::ranges::any_of(header.stanzas, [&](const AgeHeader::Stanza& stanza) {
        if (stanza.key.suite_id != identity.suite_id()) { return false; }
        client_.require_presence();
        last_tried = stanza.index;
        file_key = identity.unwrap(stanza.key.message);
        return file_key.has_value();
      });
    });
    if (!file_key) { return; }
    if (file_key->size() != file_key_bytes) {
      return client_.complain(header.complaint(
          last_tried,
          {Reason::damaged_header, "the file is malformed: the stanza that fits holds no 16-byte file key"}));
    }
    client_.deliver(fmt::format("file-key {}", header.file_index), *file_key);
  }

  Client& client_;
  Complaints complaints_;
  Identities identities_;
  std::vector<AgeHeader> headers_;
};

}  // namespace

void unwrap_file_keys(const Kernels& kernels, Client& client) {
  Unwrapping{kernels, client}.run();
  client.finish();
}

}  // namespace mdpc::internal::age
