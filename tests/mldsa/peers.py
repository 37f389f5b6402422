"""Compares our ML-DSA-65 with two other libraries: OpenSSL, by way of `cryptography`, and dilithium-py.

peers.py compare PROGRAM CASES    PROGRAM is built from ours.cpp
peers.py digest CASE...           what tests/unit/mldsa_test.cpp expects of those cases, from dilithium-py alone
"""

import hashlib
import random
import subprocess
import sys

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.backends.openssl import backend
from cryptography.hazmat.primitives.asymmetric.mldsa import MLDSA65PrivateKey, MLDSA65PublicKey
from dilithium_py.ml_dsa import ML_DSA_65

DETERMINISTIC = bytes(32)
Z_BOUND = 2**19 - 196
OMEGA = 55
HINT_BYTES = OMEGA + 6


class DisagreementError(Exception):
    pass


def require(condition, otherwise):
    if not condition:
        raise DisagreementError(otherwise)


class Ours:
    def __init__(self, process):
        self.process = process

    def ask(self, *words):
        print(*words, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline().split()
        if not answer:
            sys.exit("FAILED: our program stopped")
        return answer

    def sign(self, seed, rnd, message):
        """The public key and the signature."""
        return tuple(map(bytes.fromhex, self.ask("sign", seed.hex(), rnd.hex(), message.hex())))

    def accepts(self, public_key, signature, message):
        return self.ask("verify", public_key.hex(), signature.hex(), message.hex()) == ["1"]

    def choose(self, place, z):
        return bytes.fromhex(self.ask("choose", place, z)[0])


def openssl_accepts(public_key, signature, message):
    try:
        MLDSA65PublicKey.from_public_bytes(public_key).verify(signature, message)
    except InvalidSignature:
        return False
    return True


def inputs_of(case):
    """A seed, and a message of 0 to 299 bytes."""
    inputs = hashlib.shake_256(case.to_bytes(4, "big")).digest(32 + case % 300)
    return inputs[:32], inputs[32:]


def second_library(seed, message):
    public_key, secret_key = ML_DSA_65.key_derive(seed)
    return public_key, ML_DSA_65.sign(secret_key, message, deterministic=True)


def flipped(data, bit):
    return (int.from_bytes(data, "little") ^ (1 << bit)).to_bytes(len(data), "little")


def altered(signature, rng):
    """A flipped bit anywhere, one in the hint, the hint's first two places swapped, and a bit set in its padding."""
    rest, hint = signature[:-HINT_BYTES], signature[-HINT_BYTES:]
    yield flipped(signature, rng.randrange(8 * len(signature)))
    yield rest + flipped(hint, rng.randrange(8 * HINT_BYTES))
    yield rest + hint[1::-1] + hint[2:]
    yield rest + flipped(hint, 8 * (OMEGA - 1))


def compare_case(ours, case):
    seed, message = inputs_of(case)
    rng = random.Random(case)
    openssl = MLDSA65PrivateKey.from_seed_bytes(seed)
    public_key, hedged = ours.sign(seed, rng.randbytes(32), message)
    require(public_key == openssl.public_key().public_bytes_raw(), "OpenSSL makes another key")
    require(openssl_accepts(public_key, hedged, message), "OpenSSL refuses our signature")

    theirs = openssl.sign(message)  # It is hedged, so a failure must show it.
    require(ours.accepts(public_key, theirs, message), f"we refuse OpenSSL's signature {theirs.hex()}")
    for signature in altered(hedged, rng):
        verdicts = ours.accepts(public_key, signature, message), openssl_accepts(public_key, signature, message)
        require(verdicts[0] == verdicts[1], "the verdicts on an altered signature differ")

    require(ours.sign(seed, DETERMINISTIC, message) == second_library(seed, message), "dilithium-py makes other bytes")


def compare_bound(ours):
    """The unit tests build these signatures from our own parts. OpenSSL confirms that only z decides about them."""
    for z in (Z_BOUND - 1, Z_BOUND, 1 - Z_BOUND, -Z_BOUND):
        chosen = bytes(1952), ours.choose(700, z), b""
        require(ours.accepts(*chosen) == openssl_accepts(*chosen) == (abs(z) < Z_BOUND), f"the verdicts on z = {z}")


class WrongKey(Ours):
    caught_by = "OpenSSL makes another key"

    def sign(self, seed, rnd, message):
        return super().sign(flipped(seed, 255), rnd, message)


class WrongMessage(Ours):
    caught_by = "OpenSSL refuses our signature"

    def sign(self, seed, rnd, message):
        return super().sign(seed, rnd, message + b"\0")


class WrongMask(Ours):
    """Its signatures are valid."""

    caught_by = "dilithium-py makes other bytes"

    def sign(self, seed, rnd, message):
        return super().sign(seed, flipped(rnd, 0), message)


class RefusesAll(Ours):
    caught_by = "we refuse OpenSSL's signature"

    def accepts(self, public_key, signature, message):
        return super().accepts(public_key, flipped(signature, 0), message)


class IgnoresPadding(Ours):
    caught_by = "the verdicts on an altered signature differ"

    def accepts(self, public_key, signature, message):
        rest, hint = signature[:-HINT_BYTES], signature[-HINT_BYTES:]
        places = hint[:OMEGA][: hint[-1]].ljust(OMEGA, b"\0")
        return super().accepts(public_key, rest + places + hint[OMEGA:], message)


def first_disagreement(ours, cases):
    for case in range(cases):
        try:
            compare_case(ours, case)
        except DisagreementError as error:
            return f"case {case}: {error}"
    return None


def compare(program, cases):
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for planted in (WrongKey, WrongMessage, WrongMask, RefusesAll, IgnoresPadding):
            found = first_disagreement(planted(process), 1) or ""
            require(planted.caught_by in found, f"the planted {planted.__name__} went unnoticed")
        compare_bound(Ours(process))
        found = first_disagreement(Ours(process), cases)
        require(found is None, found)
    openssl = backend.openssl_version_text()
    print(f"Every planted fault was caught. {cases} cases agree with dilithium-py and with {openssl}.")


def digest(cases):
    results = b"".join(b"".join(second_library(*inputs_of(case))) for case in cases)
    print(hashlib.sha256(results).hexdigest()[:32])


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["compare", program, cases] if int(cases) > 0:
            compare(program, int(cases))
        case ["digest", *cases]:
            digest(map(int, cases))
        case _:
            sys.exit(__doc__)
