// The catalogue of a build with the research suites. docs/research-formats.md defines their bytes, and docs/suites.md
// has the sources of the attacks.
#include "core/kem/catalogue.hpp"

#include <tuple>

#include "core/kem/product_rows.hpp"
#include "research/qc/kems.hpp"
#include "research/rank/drankula.hpp"
#include "research/rank/lake.hpp"
#include "research/rank/rqc.hpp"
#include "research/srivastava/kem.hpp"

namespace mdpc::internal {
namespace {

using namespace research;

template <std::size_t Set>
constexpr QcNiederreiter niederreiter{qc_sets[Set]};

template <std::size_t Set>
constexpr QcMcEliece mceliece{qc_sets[Set]};

template <const srivastava::Parameters& Code>
constexpr srivastava::SrivastavaKem dyadic{Code};

template <const auto& Scheme>
constexpr rank::RankKem in_rank{Scheme};

constexpr std::string_view degree_2 =
    "keys of the same construction, quasi-dyadic with extension degree 2, are recovered in seconds (Barelli and "
    "Couvreur; Bardet, Bertin, Couvreur and Otmani), so presume it broken";

constexpr std::string_view failures =
    "its decoding fails now and then and takes variable time, and a sender who sees either recovers the key (Guo, "
    "Johansson and Stankovski)";

constexpr Suite row(std::uint16_t id, std::string_view name, unsigned bits, const Kem& kem, std::string_view attacks) {
  return {{id, name, Standing::research}, bits, kem, attacks};
}

constexpr std::array research_rows{
    row(0x1013, "mdpc-80-n3", 80, niederreiter<1>, failures),
    row(0x1014, "mdpc-80-n4", 80, niederreiter<2>, failures),
    row(0x1023, "mdpc-128-n3", 128, niederreiter<4>, failures),
    row(0x1024, "mdpc-128-n4", 128, niederreiter<5>, failures),
    row(0x1033, "mdpc-256-n3", 256, niederreiter<7>, failures),
    row(0x1034, "mdpc-256-n4", 256, niederreiter<8>, failures),
    row(0x1112, "qc-mceliece-80", 80, mceliece<0>, failures),
    row(0x1113, "qc-mceliece-80-n3", 80, mceliece<1>, failures),
    row(0x1114, "qc-mceliece-80-n4", 80, mceliece<2>, failures),
    row(0x1122, "qc-mceliece-128", 128, mceliece<3>, failures),
    row(0x1123, "qc-mceliece-128-n3", 128, mceliece<4>, failures),
    row(0x1124, "qc-mceliece-128-n4", 128, mceliece<5>, failures),
    row(0x1132, "qc-mceliece-256", 256, mceliece<6>, failures),
    row(0x1133, "qc-mceliece-256-n3", 256, mceliece<7>, failures),
    row(0x1134, "qc-mceliece-256-n4", 256, mceliece<8>, failures),
    row(0x1201, "srivastava-a", 128, dyadic<srivastava::code_a>, degree_2),
    row(0x1202, "srivastava-b", 80, dyadic<srivastava::code_b>,
        "decoding takes only about 2^82 operations, and folding (Faugère et al.) reduces the key to a code of length "
        "48"),
    row(0x1203, "srivastava-c", 80, dyadic<srivastava::code_c>, degree_2),
    row(0x1301, "drankula", 128, in_rank<rank::drankula>,
        "MaxMinors algebraic decoding (Bardet et al.) takes about 2^62 operations by its formula, not the 2^128 "
        "claimed"),
    row(0x1302, "lake", 128, in_rank<rank::lake>,
        "MaxMinors algebraic decoding (Bardet et al.) takes about 2^71 operations by its formula, not the 2^128 "
        "claimed, and it does not resist chosen ciphertexts"),
    row(0x1303, "locker", 128, in_rank<rank::locker>,
        "MaxMinors algebraic decoding (Bardet et al.) takes about 2^82 operations by its formula, not the 2^128 "
        "claimed, and it does not resist chosen ciphertexts"),
    row(0x1304, "ouroboros", 128, in_rank<rank::ouroboros>,
        "MaxMinors algebraic decoding (Bardet et al.) takes about 2^72 operations by its formula, not the 2^128 "
        "claimed, and it does not resist chosen ciphertexts"),
    row(0x1305, "rqc", 128, in_rank<rank::rqc>,
        "MaxMinors algebraic decoding (Bardet et al.) takes about 2^77 operations by its formula, not the 2^128 "
        "claimed"),
};

constexpr std::array all_rows =
    std::apply([](const auto&... rows) { return std::array{rows...}; }, std::tuple_cat(product_rows, research_rows));

}  // namespace

std::span<const Suite> all_suites() { return all_rows; }

}  // namespace mdpc::internal
