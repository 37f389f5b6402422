// ML-DSA-65: its parts against the plain definitions of FIPS 204, and the edges of signing and of verification.
#include <cmath>
#include <numeric>

#include "core/mldsa/sampling.hpp"
#include "tests/mldsa/scheme.hpp"
#include "tests/unit/support.hpp"
#include "tests/unit/traps.hpp"

namespace mdpc::internal::mldsa {
namespace {

using test::ChosenSignature;
using test::MldsaSigner;
using test::MldsaVerifier;
using test::Seeded;

constexpr std::array<std::uint8_t, rnd_bytes> deterministic{};

Zq mod_q(std::int64_t x) { return static_cast<Zq>((x % q + q) % q); }

/// The chance that so many candidates give fewer values than are wanted. `acceptance` hears how many there are so far.
double chance_of_running_out(std::size_t candidates, std::size_t wanted,
                             const std::function<double(std::size_t)>& acceptance) {
  std::vector<double> chance_of_having(wanted);
  chance_of_having[0] = 1;
  for (std::size_t drawn = 0; drawn < candidates; ++drawn) {
    for (std::size_t count = wanted; count-- > 0;) {
      chance_of_having[count] *= 1 - acceptance(count);
      if (count > 0) { chance_of_having[count] += chance_of_having[count - 1] * acceptance(count - 1); }
    }
  }
  return std::accumulate(chance_of_having.begin(), chance_of_having.end(), 0.0);
}

/// The standard's mod±, for r >= 0.
std::int64_t centred(std::int64_t r, std::int64_t alpha) { return r % alpha - (r % alpha > alpha / 2 ? alpha : 0); }

/// Algorithm 36, as it is printed.
std::pair<std::int64_t, std::int64_t> plain_decompose(std::int64_t r) {
  constexpr std::int64_t alpha = 2 * gamma2;
  const std::int64_t r0 = centred(r, alpha);
  if (r - r0 == q - 1) { return {0, r0 - 1}; }
  return {(r - r0) / alpha, r0};
}

Poly poly_of(const auto& coefficient) {
  Poly w;
  for (std::size_t j = 0; j < n; ++j) { w[j] = mod_q(static_cast<std::int64_t>(coefficient(j))); }
  return w;
}

Poly poly_below(std::uint32_t bound, Seeded& random) {
  return poly_of([&](std::size_t /*j*/) { return random.below(bound); });
}

Poly constant_poly(std::int64_t value) {
  return poly_of([&](std::size_t /*j*/) { return value; });
}

/// Gives `agrees` all of Z_q, 256 elements at a time.
void require_over_z_q(const auto& agrees) {
  for (std::size_t first = 0; first < q; first += n * test::stride) {
    if (!agrees(poly_of([&](std::size_t j) { return first + j; }))) { FAIL("from " << first); }
  }
  REQUIRE(agrees(poly_of([](std::size_t j) { return q - n + j; })));
}

Poly schoolbook_product(const Poly& a, const Poly& b) {
  std::array<std::int64_t, 2 * n> wide{};
  for (std::size_t i = 0; i < n; ++i) {
    for (std::size_t j = 0; j < n; ++j) { wide[i + j] += std::int64_t{a[i]} * b[j]; }
  }
  return poly_of([&](std::size_t j) { return wide[j] - wide[j + n]; });
}

/// Algorithm 29, as it is printed.
Poly plain_sample_in_ball(ByteView rho) {
  PublicBytes stream(1000);
  platform::hash(platform::Hash::shake256, stream, {rho});
  Poly c{};
  std::size_t at = 8;
  for (std::size_t i = n - tau; i < n; ++i) {
    std::size_t j = stream.at(at++);
    while (j > i) { j = stream.at(at++); }
    const std::size_t bit = i + tau - n;
    c[i] = c[j];
    c[j] = ((stream[bit / 8] >> (bit % 8)) & 1) != 0 ? q - 1 : 1;
  }
  return c;
}

/// The digest of the public keys and deterministic signatures of some cases, as tests/mldsa/peers.py numbers them.
std::string digest_of_cases(const std::vector<std::size_t>& numbers) {
  PublicBytes results;
  for (const std::size_t number : numbers) {
    PublicBytes inputs(seed_bytes + number % 300);
    platform::hash(platform::Hash::shake256, inputs, {big_endian<4>(number)});
    const MldsaSigner signer{ByteView{inputs}.first(seed_bytes)};
    const ByteView message = ByteView{inputs}.subspan(seed_bytes);
    const PublicBytes signature = signer.sign(message, deterministic);
    REQUIRE(MldsaVerifier{signer.public_key()}.accepts(message, signature));
    append(results, signer.public_key());
    append(results, signature);
  }
  std::array<std::uint8_t, 16> digest{};
  platform::hash(platform::Hash::sha256, digest, {results});
  return test::hex(digest);
}

bool accepted(ByteView chosen) { return MldsaVerifier{ChosenSignature::public_key}.accepts({}, chosen); }

PublicBytes first_places(std::size_t count) {
  PublicBytes places(count);
  std::iota(places.begin(), places.end(), std::uint8_t{0});
  return places;
}

}  // namespace

TEST_CASE("ML-DSA's reductions hold to the ends of their ranges", "[mldsa]") {
  Seeded random{1};
  for (std::uint32_t i = 0; i < 1000; ++i) {
    const Factor factor = Factor::of(i == 0 ? q - 1 : static_cast<Zq>(random.below(q)));
    for (const std::uint32_t x : {i, ~i, i / 2 * q - i % 2}) {
      REQUIRE(reduce(x) == x % q);
      REQUIRE(reduce_once(factor.times(x)) == std::uint64_t{factor.value} * x % q);
    }
    const std::uint64_t multiple = std::uint64_t{q} * (1 + random.below(1U << 29));
    for (const std::uint64_t x : {multiple - 1, multiple, (std::uint64_t{1} << 52) - 1 - i}) {
      REQUIRE(reduce_wide(x) == x % q);
    }
  }
}

TEST_CASE("The NTT multiplies as the schoolbook does", "[mldsa]") {
  Seeded random{2};
  // The last two drive the inverse's unreduced sums and differences to their bounds.
  const std::array polys{poly_below(q, random), poly_below(q, random), constant_poly(0), constant_poly(-1),
                         poly_of([](std::size_t j) { return j < n / 2 ? q - 1 : 0; })};
  for (const Poly& a : polys) {
    NttPoly a_hat;
    Poly result;
    inverse_ntt(result, NttPoly{a});
    ntt(a_hat, result);
    REQUIRE(Poly{a_hat} == a);

    ntt(a_hat, a);
    for (const Poly& b : polys) {
      NttPoly product;
      ntt(product, b);
      multiply_ntt(product, a_hat, product);
      inverse_ntt(result, product);
      REQUIRE(result == schoolbook_product(a, b));
    }
  }
}

TEST_CASE("A norm is below a bound only if every coefficient is", "[mldsa]") {
  for (const std::uint32_t bound : {gamma1 - beta, gamma2 - beta}) {
    const std::int64_t edge = bound;
    for (const std::int64_t x : {edge - 1, edge, 1 - edge, -edge, std::int64_t{q / 2}, std::int64_t{-1}}) {
      for (const std::size_t place : {std::size_t{0}, n - 1}) {
        Poly w{};
        w[place] = mod_q(x);
        REQUIRE(if_norm_below(w, bound).declassify("a test") == (std::abs(x) < edge));
      }
    }
  }
}

TEST_CASE("Power2Round and Decompose follow their definitions over Z_q", "[mldsa]") {
  require_over_z_q([](const Poly& r) {
    Poly r1;
    Poly r0;
    power2round(r1, r0, r);
    return r0 == poly_of([&](std::size_t j) { return centred(r[j], 1 << d); }) &&
           r1 == poly_of([&](std::size_t j) { return (r[j] - centred(r[j], 1 << d)) >> d; });
  });
  require_over_z_q([](const Poly& r) {
    Poly r1;
    Poly r0;
    high_bits(r1, r);
    low_bits(r0, r);
    return r1 == poly_of([&](std::size_t j) { return plain_decompose(r[j]).first; }) &&
           r0 == poly_of([&](std::size_t j) { return plain_decompose(r[j]).second; });
  });
}

TEST_CASE("MakeHint and UseHint follow their definitions over Z_q", "[mldsa]") {
  const Poly all_ones = constant_poly(1);
  require_over_z_q([&](const Poly& r) {
    Poly moved;
    use_hint(moved, all_ones, r);
    return moved == poly_of([&](std::size_t j) {
             const auto [r1, r0] = plain_decompose(r[j]);
             return (r0 > 0 ? r1 + 1 : r1 + 15) % 16;
           });
  });

  Seeded random{3};
  require_over_z_q([&](const Poly& r) {
    const Poly z = constant_poly(static_cast<std::int64_t>(random.below(2 * gamma2 + 1)) - gamma2);
    const Poly v1 = poly_of([&](std::size_t j) { return plain_decompose((r[j] + z[j]) % q).first; });
    Poly h;
    make_hint(h, z, r);
    Poly recovered;
    use_hint(recovered, h, r);
    return recovered == v1 && h == poly_of([&](std::size_t j) { return plain_decompose(r[j]).first != v1[j]; });
  });
}

TEST_CASE("SampleInBall in constant time follows its definition", "[mldsa]") {
  Seeded random{4};
  for (std::size_t round = 0; round < 1000; round += test::stride) {
    const PublicBytes c_tilde = random.bytes(c_tilde_bytes);
    Poly c;
    sample_in_ball(c, c_tilde);
    REQUIRE(c == plain_sample_in_ball(c_tilde));
  }
}

TEST_CASE("ML-DSA's keys and signatures survive their encodings", "[mldsa]") {
  Seeded random{5};
  const PublicBytes pk = random.bytes(public_key_bytes);
  Vector<k> t1;
  for (std::size_t i = 0; i < k; ++i) { pk_decode_t1(t1[i], pk, i); }
  PublicBytes again(pk.size());
  pk_encode(again, pk_decode_rho(pk), t1);
  REQUIRE(again == pk);

  Signature sigma{};
  std::ranges::copy(random.bytes(c_tilde_bytes), sigma.c_tilde.begin());
  for (Poly& z : sigma.z) { subtract(z, constant_poly(gamma1), poly_below(2 * gamma1, random)); }
  sigma.z.front().front() = gamma1;
  sigma.z.back().back() = q - gamma1 + 1;
  for (std::size_t ones = 0; ones <= omega; ++ones) {
    PublicBytes bytes = random.bytes(signature_bytes);
    sig_encode(bytes, sigma);
    Signature decoded;
    decoded.h.fill(constant_poly(1));
    REQUIRE(sig_decode(decoded, bytes));
    REQUIRE((decoded.c_tilde == sigma.c_tilde && decoded.z == sigma.z && decoded.h == sigma.h));
    sigma.h[random.below(k)][ones * 51 % n] = 1;
  }
}

// dilithium-py made these digests: `tests/mldsa/peers.py digest CASE...` prints them.
TEST_CASE("Keys and deterministic signatures are those of another library", "[mldsa]") {
  std::vector<std::size_t> numbers(100);
  std::iota(numbers.begin(), numbers.end(), 0);
  REQUIRE(digest_of_cases(numbers) == "23f2ec0ff3741f56b3d2c06e2a3c70e3");
}

// One signature in hundreds meets one of these edges. In each pair, the first case has the last value that passes, and
// the second has the first that does not.
TEST_CASE("Signing and ExpandA reject just what another library does", "[mldsa]") {
  const std::vector<std::size_t> numbers{
      607,  985,   // The norm of z.
      116,  622,   // The norm of r0.
      1300, 227,   // The number of 1s in the hint.
      43,   1170,  // A candidate for a coefficient of A.
  };
  REQUIRE(digest_of_cases(numbers) == "56617aa60347e51d2b1fcad94a9512ef");
}

TEST_CASE("rnd changes a signature, which still verifies", "[mldsa]") {
  Seeded random{6};
  const MldsaSigner signer{random.bytes(seed_bytes)};
  const PublicBytes hedged = signer.sign({}, random.bytes(rnd_bytes));
  REQUIRE(hedged != signer.sign({}, deterministic));
  REQUIRE(MldsaVerifier{signer.public_key()}.accepts({}, hedged));
}

TEST_CASE("A flipped bit in a signature, a message or a key is refused", "[mldsa]") {
  Seeded random{7};
  const MldsaSigner signer{random.bytes(seed_bytes)};
  PublicBytes pk = signer.public_key();
  PublicBytes message = random.bytes(78);
  PublicBytes signature = signer.sign(message, random.bytes(rnd_bytes));
  const auto flip = [&](Bytes bytes, std::size_t step, const auto& accepts) {
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += step) {
      CAPTURE(bytes.size(), bit);
      bytes[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
      REQUIRE_FALSE(accepts());
      bytes[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
    }
    REQUIRE(accepts());
  };
  MldsaVerifier verifier{pk};
  const auto by_same_key = [&] { return verifier.accepts(message, signature); };
  flip(signature, 7 * test::stride * test::stride, by_same_key);
  flip(Bytes{signature}.last(hint_bytes), test::stride, by_same_key);
  flip(message, 7, by_same_key);
  flip(pk, 101 * test::stride, [&] { return MldsaVerifier{pk}.accepts(message, signature); });
}

TEST_CASE("Verification takes z up to its bound, and no further", "[mldsa]") {
  constexpr std::int32_t bound = gamma1 - beta;
  for (const std::size_t place : {std::size_t{0}, n + 1, 2 * n + 2, 3 * n + 3, l * n - 1}) {
    for (const std::int32_t z : {bound - 1, bound, 1 - bound, -bound, std::int32_t{gamma1}, 1 - std::int32_t{gamma1}}) {
      CAPTURE(place, z);
      REQUIRE(accepted(ChosenSignature{.place = place, .z = z}.bytes()) == (std::abs(z) < bound));
    }
  }
}

// In an ordinary signature, a change to the hash also changes the challenge. That would hide a partial comparison.
TEST_CASE("Verification compares every byte of the commitment's hash", "[mldsa]") {
  PublicBytes signature = ChosenSignature{}.bytes();
  for (std::uint8_t& byte : Bytes{signature}.first(c_tilde_bytes)) {
    byte ^= 0x80;
    REQUIRE_FALSE(accepted(signature));
    byte ^= 0x80;
  }
  REQUIRE(accepted(signature));
}

// Without the check that each of these aims at, it would decode to the very hint that c̃ was made for.
TEST_CASE("Verification takes only one encoding of a hint", "[mldsa]") {
  const auto with_ones = [](const std::array<PublicBytes, k>& ones) { return ChosenSignature{.ones = ones}.bytes(); };
  PublicBytes signature = with_ones({{{0, 9, 255}, {}, {0}, {0, 1}, {}, {7}}});
  const Bytes hint = Bytes{signature}.last(hint_bytes);
  REQUIRE(accepted(signature));

  SECTION("places out of order") {
    REQUIRE_FALSE(accepted(with_ones({{{9, 0, 255}}})));
    REQUIRE_FALSE(accepted(with_ones({{{1}, {}, {}, {}, {}, {0, 255, 9}}})));
  }
  SECTION("a repeated place") {
    REQUIRE_FALSE(accepted(with_ones({{{0, 0}}})));
    REQUIRE_FALSE(accepted(with_ones({{{1}, {}, {}, {}, {}, {0, 9, 9}}})));
  }
  SECTION("a count that decreases") {
    --hint[omega + 1];
    REQUIRE_FALSE(accepted(signature));
  }
  SECTION("padding that is not zero") {
    for (std::size_t at = hint.back(); at < omega; ++at) {
      hint[at] = 1;
      REQUIRE_FALSE(accepted(signature));
      hint[at] = 0;
    }
  }
  SECTION("a count over omega") {
    REQUIRE(accepted(with_ones({{first_places(50), {}, {}, {}, {}, {0, 1, 2, 3, 4}}})));
    // The 56th place is in the byte of the first count, so both are 50.
    REQUIRE_FALSE(accepted(with_ones({{first_places(50), {}, {}, {}, {}, {0, 1, 2, 3, 4, 50}}})));
    hint.back() = 255;
    REQUIRE_FALSE(accepted(signature));
  }
}

TEST_CASE("ML-DSA wipes the scratch memory that it asks for, and touches no other", "[mldsa]") {
  const auto require_wiped = [](std::size_t bytes, const auto& operation) {
    SecretBytes scratch(bytes + Workspace::alignment, 0xA5);
    operation(Workspace{available_kernels().front(), scratch});
    const std::size_t padding = Workspace::alignment - 1;  // Sizes are rounded up.
    REQUIRE(std::ranges::max(ByteView{scratch}.first(bytes - padding)) == 0);
    REQUIRE(std::ranges::count(ByteView{scratch}.subspan(bytes), 0xA5) == Workspace::alignment);
  };
  const auto key = std::make_unique<SecretKey>();
  PublicBytes pk(public_key_bytes);
  PublicBytes signature(signature_bytes);
  require_wiped(generate_scratch(), [&](Workspace work) { generate(work, *key, pk, Seeded{8}.bytes(seed_bytes)); });
  require_wiped(sign_scratch(), [&](Workspace work) { sign(work, signature, *key, {}, deterministic); });
  const auto public_key = std::make_unique<PublicKey>();
  expand(*public_key, pk);
  require_wiped(verify_scratch(), [&](Workspace work) { REQUIRE(verify(work, *public_key, {}, signature)); });
  signature.back() = 0xFF;  // A malformed hint.
  require_wiped(verify_scratch(), [&](Workspace work) { REQUIRE_FALSE(verify(work, *public_key, {}, signature)); });
}

TEST_CASE("No seed can be found for which a sampler of ML-DSA runs out", "[mldsa]") {
  const auto below_q = [](std::size_t /*count*/) { return q / std::exp2(23); };
  const auto within_eta = [](std::size_t /*count*/) { return (2 * eta + 1) / 16.0; };
  const auto up_to_i = [](std::size_t count) { return static_cast<double>(n - tau + count + 1) / 256; };
  const double negligible = std::exp2(-256);
  CHECK(chance_of_running_out(rej_ntt_poly_bytes / 3, n, below_q) < negligible);
  CHECK(chance_of_running_out(rej_ntt_poly_bytes / 3 - 1, n, below_q) > negligible);
  CHECK(chance_of_running_out(2 * rej_bounded_poly_bytes, n, within_eta) < negligible);
  CHECK(chance_of_running_out(sample_in_ball_bytes - 8, tau, up_to_i) < negligible);
}

TEST_CASE("A seed, key, rnd or signature of the wrong size stops ML-DSA", "[mldsa]") {
  const auto traps_if_short = [](std::size_t victim) {
    return test::traps([&] {
      std::size_t count = 0;
      const auto sized = [&](Bytes bytes) { return bytes.subspan(count++ == victim ? 1 : 0); };
      SecretBytes scratch(std::max({generate_scratch(), sign_scratch(), verify_scratch()}));
      const Workspace work{available_kernels().front(), scratch};
      const auto secret_key = std::make_unique<SecretKey>();
      const auto public_key = std::make_unique<PublicKey>();
      PublicBytes seed(seed_bytes);
      PublicBytes pk(public_key_bytes);
      PublicBytes rnd(rnd_bytes);
      PublicBytes signature(signature_bytes);
      generate(work, *secret_key, sized(pk), sized(seed));
      sign(work, sized(signature), *secret_key, {}, sized(rnd));
      expand(*public_key, sized(pk));
      return verify(work, *public_key, {}, sized(signature));
    });
  };
  for (std::size_t victim = 0; victim <= 6; ++victim) { REQUIRE(traps_if_short(victim) == (victim < 6)); }
}

}  // namespace mdpc::internal::mldsa
