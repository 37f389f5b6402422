#include "embedded/estimate/job.hpp"

#include "core/base/secret.hpp"
#include "core/dem/segments.hpp"
#include "core/kem/catalogue.hpp"
#include "core/kernels/kernels.hpp"
#include "core/mldsa/mldsa.hpp"
#include "core/platform/platform.hpp"
#include "core/ring/sample.hpp"
#include "embedded/crypto/pbkdf2.hpp"
#include "embedded/crypto/soft_aes.hpp"
#include "embedded/estimate/decoding.hpp"
#include "formats/board/frame.hpp"

// The jobs are not inlined, so that the stack of one does not count against the others.
namespace mdpc::internal::estimate {
namespace {

[[gnu::noinline]] std::size_t run_suite(const Kernels& kernels, Job& job, Bytes scratch) {
  const Suite& suite = *find_suite(job.parameter);
  const Kem::Sizes sizes = suite.kem.sizes();
  if (std::max(sizes.public_key, sizes.encapsulation) > Job::max_bytes) { __builtin_trap(); }
  const Bytes public_key = Bytes{job.public_key}.first(sizes.public_key);
  const Bytes encapsulation = Bytes{job.encapsulation}.first(sizes.encapsulation);
  const Bytes key = Bytes{job.key}.first(sizes.key);
  const std::size_t needed =
      job.operation == Operation::encapsulate ? suite.kem.encapsulation_scratch(kernels) : suite.kem.scratch(kernels);
  const Workspace work{kernels, Workspace{kernels, scratch}.take<std::uint8_t>(needed)};

  if (job.operation == Operation::keygen) {
    job.succeeded = suite.derive_public_key(work, public_key, job.seed);
  } else if (job.operation == Operation::encapsulate) {
    job.succeeded = suite.encapsulate(work, encapsulation, key, public_key, job.coins);
  } else {
    job.succeeded = suite.decapsulate(work, key, job.seed, job.fingerprint, encapsulation);
  }
  return work.free_memory().size();
}

[[gnu::noinline]] std::size_t run_decoder(const Kernels& kernels, Job& job, Bytes scratch) {
  const Suite& suite = *find_suite(job.parameter);
  const Bytes used = Workspace{kernels, scratch}.take<std::uint8_t>(suite.kem.scratch(kernels));
  const ErrorVector error = decoded_error({kernels, used}, suite, job.seed, job.encapsulation);
  const Ring ring = trapdoor_of(suite).code.ring;
  platform::hash(platform::Hash::shake256, job.key, {packed(ring, error[0]), packed(ring, error[1])});
  wipe(used);
  return used.size();
}

/// Adds an element to the digest in `job.key`.
void record(Job& job, Ring ring, Element a) {
  trim(ring, a);
  platform::hash(platform::Hash::shake256, job.key, {job.key, packed(ring, a)});
}

void record_counters(Job& job, Workspace work, Ring ring, ElementView u, SupportView positions) {
  const SparseKernels& kernels = *work.kernels().sparse;
  const auto planes = work.take<Word>(counter_planes(positions.size()) * ring.words());
  kernels.count(ring, planes, u, positions, work.take<Word>(kernels.count_scratch_words(ring)));
  for (std::size_t at = 0; at < planes.size(); at += ring.words()) {
    record(job, ring, planes.subspan(at, ring.words()));
  }
}

std::size_t counters_scratch(const Kernels& kernels, Ring ring, std::size_t d) {
  return counter_planes(d) * ring.element_scratch() +
         Workspace::size_of<Word>(kernels.sparse->count_scratch_words(ring));
}

/// Wipes what `work` has taken of `scratch`, and returns its size.
std::size_t wipe_taken(Bytes scratch, Workspace work) {
  const Bytes used = scratch.first(scratch.size() - work.free_memory().size());
  wipe(used);
  return used.size();
}

[[gnu::noinline]] std::size_t run_kernels(const Kernels& kernels, Job& job, Bytes scratch) {
  const Ring ring{job.parameter};
  Workspace work{kernels, scratch};

  // The first and the last position are always among them.
  const Support positions = work.take<std::uint32_t>(8 + ring.r % 41);
  read_stream(positions, job.seed);
  sample(positions.subspan(2), ring.r - 2);
  for (std::uint32_t& position : positions) { ++position; }
  positions[0] = 0;
  positions[1] = static_cast<std::uint32_t>(ring.r - 1);

  const Element a = take_element(work, ring);
  const Element b = take_element(work, ring);
  for (const std::size_t first : {std::size_t{0}, ring.r / 2}) {
    densify(kernels, ring, b, positions, first);
    record(job, ring, b);
  }

  // All ones make the most carries in an integer product, and the highest counters.
  for (const bool all_ones : {true, false}) {
    for (const Element operand : {a, b}) {
      platform::hash(platform::Hash::shake256, storage_of(operand), {job.key});
      if (all_ones) { std::ranges::fill(operand, ~Word{0}); }
      record(job, ring, operand);
    }
    multiply(work, ring, b, a, b);
    record(job, ring, b);
    multiply_by_sparse(work, ring, b, a, positions);
    record(job, ring, b);
    record_counters(job, work, ring, a, positions);
  }

  work.take<std::uint8_t>(std::max({multiply_scratch(kernels, ring), multiply_by_sparse_scratch(kernels, ring),
                                    counters_scratch(kernels, ring, positions.size())}));
  return wipe_taken(scratch, work);
}

[[gnu::noinline]] std::size_t run_support(const Kernels& kernels, Job& job, Bytes scratch) {
  const Ring ring{job.parameter};
  Workspace work{kernels, scratch};
  const Support positions = work.take<std::uint32_t>(job.coins[0]);
  std::ranges::copy(ByteView{job.public_key}.first(positions.size_bytes()), storage_of(positions).begin());
  const Element a = take_element(work, ring);
  const Element product = take_element(work, ring);
  platform::hash(platform::Hash::shake256, storage_of(a), {job.seed});
  trim(ring, a);

  multiply_by_sparse(work, ring, product, a, positions);
  record(job, ring, product);
  record_counters(job, work, ring, a, positions);
  work.take<std::uint8_t>(
      std::max(multiply_by_sparse_scratch(kernels, ring), counters_scratch(kernels, ring, positions.size())));
  return wipe_taken(scratch, work);
}

[[gnu::noinline]] void run_aes(Job& job) {
  const board::SoftAes aes{ByteView{job.seed}.first(job.parameter)};
  for (std::size_t at = 0; at < job.key.size(); at += platform::aes_block_bytes) {
    const Bytes block = Bytes{job.key}.subspan(at, platform::aes_block_bytes);
    if (job.operation == Operation::aes_encrypt) {
      aes.encrypt(block);
    } else {
      aes.decrypt(block);
    }
  }
}

[[gnu::noinline]] void run_segment(const Kernels& kernels, Job& job) {
  constexpr std::size_t segment_bytes = sealed_bytes(coins_bytes);
  const SegmentRun segment{Context::raw_message, 0, segment_bytes, Bytes{job.encapsulation}.first(segment_bytes)};
  const ByteView key = ByteView{job.key}.first(job.parameter);
  if (job.operation == Operation::seal) {
    std::ranges::copy(job.coins, segment.text(0).begin());
    std::ranges::copy(ByteView{job.seed}.first(SegmentRun::iv_bytes), segment.iv(0).begin());
    seal_segments(kernels, key, segment, coins_bytes);
  } else {
    Opened opened{};
    open_segments(kernels, key, segment, {&opened, 1});
  }
}

[[gnu::noinline]] void run_frame(Job& job) {
  board::FrameReader reader;
  std::optional<board::Frame> frame;
  const ByteView encoded = board::encode_frame(job.encapsulation, {1, 1, 1, job.coins});
  for (const std::uint8_t byte : encoded) { frame = reader.push(byte); }
  job.succeeded = frame.has_value();
  if (frame) { std::ranges::copy(frame->payload, job.key.begin()); }
}

[[gnu::noinline]] void run_pin_hash(Job& job) {
  board::pbkdf2_sha256(Bytes{job.key}.first(board::pbkdf2_bytes), job.coins, job.seed, job.parameter);
}

/// No board signs. This shows that ML-DSA gives the same results with 32-bit words and other hash code.
[[gnu::noinline]] std::size_t run_mldsa(const Kernels& kernels, Job& job, Bytes scratch) {
  const Bytes public_key = Bytes{job.public_key}.first(mldsa::public_key_bytes);
  const Bytes signature = Bytes{job.encapsulation}.first(mldsa::signature_bytes);
  Workspace work{kernels, scratch};
  if (job.operation == Operation::sign) {
    mldsa::SecretKey& key = work.take<mldsa::SecretKey>(1).front();
    mldsa::generate(work, key, public_key, job.seed);
    mldsa::sign(work, signature, key, job.key, ByteView{job.coins}.first(mldsa::rnd_bytes));
    work.take<std::uint8_t>(std::max(mldsa::generate_scratch(), mldsa::sign_scratch()));
  } else {
    mldsa::PublicKey& key = work.take<mldsa::PublicKey>(1).front();
    mldsa::expand(key, public_key);
    job.succeeded = mldsa::verify(work, key, job.key, signature);
    work.take<std::uint8_t>(mldsa::verify_scratch());
  }
  return wipe_taken(scratch, work);
}

void leak_by_branch(Job& job) {
  for (unsigned i = 0; i < job.seed[0]; ++i) { asm volatile(""); }
}

}  // namespace

std::size_t run(const Kernels& kernels, Job& job, Bytes scratch) {
  job.succeeded = true;
  switch (job.operation) {
    case Operation::keygen:
    case Operation::encapsulate:
    case Operation::decapsulate: return run_suite(kernels, job, scratch);
    case Operation::decode: return run_decoder(kernels, job, scratch);
    case Operation::kernels: return run_kernels(kernels, job, scratch);
    case Operation::support: return run_support(kernels, job, scratch);
    case Operation::aes_encrypt:
    case Operation::aes_decrypt: run_aes(job); break;
    case Operation::seal:
    case Operation::open: run_segment(kernels, job); break;
    case Operation::frame: run_frame(job); break;
    case Operation::sign:
    case Operation::verify: return run_mldsa(kernels, job, scratch);
    case Operation::pin_hash: run_pin_hash(job); break;
    case Operation::leak_by_branch: leak_by_branch(job); break;
    case Operation::leak_by_address: job.key[0] = job.public_key[job.seed[0]]; break;
    case Operation::leak_by_division: job.key[0] = static_cast<std::uint8_t>(job.seed[0] / (job.parameter + 1U)); break;
  }
  return 0;
}

}  // namespace mdpc::internal::estimate
