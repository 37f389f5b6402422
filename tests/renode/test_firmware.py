"""The release image's service, driven by the real program over the USART."""

import hashlib
import re
from pathlib import Path

import pytest
from emulator import IMAGE
from forging import armored_key, unarmored
from harness import KEYS, product_suites, run, sample

SUITES = [suite["name"] for suite in product_suites()]

pytestmark = pytest.mark.parametrize("board", ["f417", "f407"], indirect=True)


def test_it_starts_and_knows_its_chip(board):
    info = board.info()
    assert re.search(r"Self-test: +passed", info) and "emulator" in info
    assert re.search(r"AES: +" + {"f417": "CRYP unit", "f407": "software"}[board.chip], info)
    run("board", "selftest", *board.device)


@pytest.mark.parametrize("suite", SUITES)
def test_keys_and_messages_from_either_side(suite, board):
    if board.chip == "f407" and suite not in ("bike-l3-x25519", "mdpc-80"):
        pytest.skip("the chips differ only in AES, and two suites cover both its key sizes")
    if f"{suite}-x25519" in SUITES and suite != "bike-l1":
        pytest.skip("its hybrid runs the same code and more")
    data = sample(100)
    form = ["--raw"] * (SUITES.index(suite) % 2 == 0)

    run("keygen", *board.device, "-f", "-s", suite, "-o", "inside")
    sealed = run("encrypt", *form, "-r", "inside.pub", input=data).stdout
    assert run("decrypt", *form, *board.device, "--slot", "0", input=sealed).stdout == data

    run("board", "import", *board.device, "-f", "-i", KEYS / f"{suite}.key")
    run("decrypt", *form, *board.device, "--slot", "0", input=sealed, status=3)
    sealed = run("encrypt", *form, *board.device, "-r", KEYS / f"{suite}.key.pub", input=data).stdout
    assert run("decrypt", *form, "-i", KEYS / f"{suite}.key", input=sealed).stdout == data


def test_a_raw_message_of_several_segments(board):
    data = sample(16384 + 20)
    run("board", "import", *board.device, "-f", "-i", KEYS / "mdpc-80.key")
    sealed = run("encrypt", "--raw", *board.device, input=data).stdout
    assert run("decrypt", "--raw", "-i", KEYS / "mdpc-80.key", input=sealed).stdout == data
    assert run("decrypt", "--raw", *board.device, input=sealed).stdout == data
    if board.chip == "f417":
        assert board.number("cryp Blocks") > 4 * 1024


def test_no_secret_stays_in_ram(board):
    key = KEYS / {"f417": "bike-l1-x25519.key", "f407": "mdpc-80.key"}[board.chip]
    run("board", "import", *board.device, "-f", "-i", key)
    assert board.secrets_in_ram(key) == ""
    run("encrypt", *board.device, "-o", "file", input=b"data")
    assert board.secrets_in_ram(key, "file") == ""
    run("decrypt", *board.device, "--slot", "0", "file")
    assert board.secrets_in_ram(key, "file") == ""

    # The seed of a key that the board has made is in its flash, after the fingerprint.
    run("keygen", *board.device, "-f", "-s", "mdpc-80", "-o", "inside")
    public = unarmored(Path("inside.pub").read_text())[:-4]
    fingerprint = hashlib.sha256(public).digest()
    seed = board.store().partition(fingerprint)[2][:32]
    Path("inside").write_text(armored_key("SECRET", public[:3] + fingerprint + seed))
    assert run("pubkey", "-i", "inside").stdout == Path("inside.pub").read_bytes()
    assert board.secrets_in_ram("inside") == ""

    Path("planted").write_bytes(seed)
    board.tell(f'sysbus LoadBinary "{Path("planted").resolve()}" 0x2001F000')
    assert board.secrets_in_ram("inside") == "seed\n"


def test_keys_and_tries_survive_a_firmware_update(board):
    Path("pin").write_text("1234")
    Path("wrong").write_text("9999")
    run("keygen", *board.device, "--slot", "3", "-s", "mdpc-80", "-o", "kept")
    run("board", "pin", *board.device, "--new-pin-file", "pin")
    run("board", "pubkey", *board.device, "--slot", "3", "--pin-file", "wrong", status=3)

    Path("erased").write_bytes(b"\xff" * 128 * 1024)  # Sectors 0 to 4, all that an image can touch.
    board.restart(f'sysbus LoadBinary "{Path("erased").resolve()}" 0x08000000', f'sysbus LoadHEX "{IMAGE}.hex"')
    assert "tries left: 7" in board.info()
    assert (
        run("board", "pubkey", *board.device, "--slot", "3", "--pin-file", "pin").stdout
        == Path("kept.pub").read_bytes()
    )
    run("board", "pin", *board.device, "--remove", "--pin-file", "pin")


def test_a_faulty_aes_unit_fails_the_self_test(board):
    if board.chip != "f417":
        pytest.skip("this chip has none")
    board.restart("cryp Faulty true")
    assert "FAILED" in board.info()
    assert "self-test" in run("encrypt", *board.device, "-r", KEYS / "mdpc-80.key.pub", status=5).message
    board.restart("cryp Faulty false")
    assert "slot 3" in board.info()


def test_its_counts_are_called_an_estimate(board):
    table = run("bench", *board.device, "-s", "mdpc-80").stdout.decode()
    assert "in an emulator: an estimate" in table and "63.19" in table
    keygen, encapsulate, decapsulate = map(float, re.search(r"\nmdpc-80" + r" +([\d.]+)" * 3, table).groups())
    assert 0 < encapsulate < keygen < decapsulate
