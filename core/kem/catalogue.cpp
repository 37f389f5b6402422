#include "core/kem/catalogue.hpp"

#include <algorithm>

namespace mdpc::internal {
namespace {

constexpr std::uint16_t default_id = 0x0203;

template <typename Field>
const Suite* find_by(Field KeySuite::* field, Field value) {
  const auto found = std::ranges::find(all_suites(), value, field);
  return found == all_suites().end() ? nullptr : &*found;
}

}  // namespace

std::span<const Suite> product_suites() {
  return {all_suites().begin(), std::ranges::find(all_suites(), Standing::research, &Suite::standing)};
}

const Suite& default_suite() { return *find_suite(default_id); }

const Suite* find_suite(std::uint16_t id) { return find_by(&Suite::id, id); }

const Suite* find_suite(std::string_view name) { return find_by(&Suite::name, name); }

const KeySuite* find_key_suite(std::uint16_t id) { return id == signing_suite.id ? &signing_suite : find_suite(id); }

}  // namespace mdpc::internal
