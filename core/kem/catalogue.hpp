// Every suite that makes key pairs.
#pragma once

#include "core/kem/suite.hpp"

namespace mdpc::internal {

/// Those that encrypt: the product's, and then the research suites if the build has them.
std::span<const Suite> all_suites();
std::span<const Suite> product_suites();

const Suite& default_suite();

/// Null if there is none.
const Suite* find_suite(std::uint16_t id);
const Suite* find_suite(std::string_view name);

/// Its keys sign, and cannot decrypt, so it is in none of the lists above. formats/signature/ has its operations.
inline constexpr KeySuite signing_suite{0x0401, "mldsa65-ed25519", Standing::current};

/// A suite of either kind, or null.
const KeySuite* find_key_suite(std::uint16_t id);

}  // namespace mdpc::internal
