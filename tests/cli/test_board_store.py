"""The virtual board's flash, read as docs/board-protocol.md describes it, with nothing of mdpc's own code."""

import hashlib
from pathlib import Path

import pytest
from boards import VirtualBoard
from forging import unarmored
from harness import KEYS, ROOT, VECTORS, Terminal, run

CELL, FLASH = 640, 256 * 1024
KEY = KEYS / "bike-l3-x25519.key"
DECRYPT = ["decrypt", "--device", "board", VECTORS / "suite-bike-l3-x25519.mdpc"]
SLOT = unarmored(KEY.read_text())[1:67]  # A secret key has the same suite, fingerprint and seed after its version.
SEED = SLOT[34:]


@pytest.fixture(autouse=True)
def pins(home, monkeypatch):
    monkeypatch.setenv("MDPC_DEVICE", "board")
    Path("pin").write_text("1234\n")
    Path("other").write_text("a long PIN of several words\n")


def sha256(*parts):
    return hashlib.sha256(b"".join(parts)).digest()


def flash():
    return Path("flash").read_bytes()


def load(cells):
    Path("flash").write_bytes(cells.ljust(FLASH, b"\0"))


def vector(version):
    return (ROOT / f"tests/vectors/board-v{version}.cell").read_bytes()


def only_record():
    """The flash must have two copies of one cell, and nothing else."""
    memory = flash()
    starts = [sector + at for sector in (0, FLASH // 2) for at in range(0, FLASH // 2 - CELL + 1, CELL)]
    cell, copy = (cell for at in starts if set(cell := memory[at : at + CELL]) not in ({0}, {255}))
    assert cell == copy and cell[628:] == sha256(b"mdpc/v1/journal", cell[:628])[:12]
    return cell[4:628]


def slots_of(record):
    return {index: slot for index in range(8) if any(slot := record[83 + 66 * index :][:66])}


def pin_key(record, pin):
    return hashlib.pbkdf2_hmac("sha256", pin, record[3:19] + bytes([len(pin)]), int.from_bytes(record[611:615], "big"))


def verifier(record, pin):
    return sha256(b"mdpc/v2/pin-verifier", pin_key(record, pin))


def decrypted_slots(record, pin):
    assert record[:2] == b"\2\1" and record[19:51] == verifier(record, pin) and not any(record[615:])
    key, slots = pin_key(record, pin), slots_of(record)
    pads = {index: sha256(b"mdpc/v2/seed-pad", key, bytes([index]), slot[:34]) for index, slot in slots.items()}
    return {i: slot[:34] + bytes(a ^ b for a, b in zip(slot[34:], pads[i], strict=True)) for i, slot in slots.items()}


def info(status=0):
    return " ".join(run("board", "info", status=status).stdout.decode().split())


def test_seeds_are_encrypted_for_as_long_as_there_is_a_pin():
    with VirtualBoard():
        run("board", "import", "-i", KEY)
        assert "Key store: not encrypted" in info()
        run("board", "pin", "--new-pin-file", "pin")
        run("board", "import", "-i", KEY, "--slot", "5", "--pin-file", "pin")
        assert "Key store: encrypted under the PIN" in info()
        first = only_record()
        assert decrypted_slots(first, b"1234") == {0: SLOT, 5: SLOT} and SEED[:8] not in flash()
        assert int.from_bytes(first[611:615], "big") == 16_000 and not any(first[51:83])

        run(*DECRYPT, "--pin-file", "other", status=3)
        last_try = verifier(first, b"a long PIN of several words")
        assert only_record() == first[:2] + b"\1" + first[3:51] + last_try + first[83:]

        run("board", "pin", "--pin-file", "pin", "--new-pin-file", "other")
        second = only_record()
        assert decrypted_slots(second, b"a long PIN of several words") == {0: SLOT, 5: SLOT}
        assert second[3:19] != first[3:19]

        run("board", "pin", "--remove", "--pin-file", "other")
        plain = only_record()
        assert slots_of(plain) == {0: SLOT, 5: SLOT} and plain[:83] + plain[611:] == b"\1" + bytes(95)


def test_a_store_of_version_1_is_encrypted_by_its_first_unlocking():
    load(vector(1))
    old = vector(1)[4:]
    with VirtualBoard():
        assert "Key store: not encrypted;" in info() and SEED in flash()
        assert len(run(*DECRYPT, "--pin-file", "pin").stdout) == 32
        assert "tries left: 8 Key store: encrypted" in info()
    assert decrypted_slots(only_record(), b"1234") == {2: SLOT}
    assert not any(secret[:8] in flash() for secret in (SEED, old[19:51], old[51:83]))


def test_a_store_of_version_2_opens():
    load(vector(2))
    assert decrypted_slots(vector(2)[4:628], b"1234") == {2: SLOT}
    with VirtualBoard():
        assert "tries left: 7 Key store: encrypted" in info()
        assert len(run(*DECRYPT, "--pin-file", "pin").stdout) == 32


@pytest.fixture
def damaged():
    """A board whose two copies each have a flipped bit."""
    cell = bytearray(vector(2))
    cell[300] ^= 1
    load(bytes(2 * cell).ljust(FLASH // 2, b"\xff"))
    with VirtualBoard():
        yield flash()


def test_a_damaged_store_is_named_and_left_alone(damaged):
    assert "PIN: unknown Key store: damaged" in info(status=5)
    for command in (
        ["board", "info"],
        ["board", "list"],
        ["board", "import", "-f", "-i", KEY],
        ["board", "pubkey"],
        ["board", "erase", "-f"],
        ["board", "pin"],
        ["keygen", "--device", "board", "-f", "-o", "new"],
        ["encrypt", "--device", "board"],
        ["unlock", "--device", "board"],
        DECRYPT,
    ):
        result = run(*command, status=5)
        assert "key store is damaged" in result.message and "`mdpc board wipe`" in result.message, command
        assert b"no keys" not in result.stdout
    assert b"DAMAGED" in run("board", "list", status=5).stdout
    assert flash() == damaged


def test_a_wipe_needs_force_or_a_yes(damaged):
    assert "use -f" in run("board", "wipe", status=1).message
    for answer, status in (("", 1), ("y", 0)):
        assert flash() == damaged
        with Terminal("mdpc board wipe") as terminal:
            terminal.answer("[y/N] ", answer)
            assert terminal.finish() == status
    assert "no keys" in info() and only_record() == b"\1" + bytes(623)


def test_only_a_damaged_store_is_wiped(damaged):
    run("board", "wipe", "-f")
    run("board", "import", "-i", KEY)
    assert "nothing was wiped" in run("board", "wipe", "-f", status=5).message
    assert len(run(*DECRYPT).stdout) == 32
