"""Armor that was changed on its way either gives the same result, or a message with the cause and the cure."""

from pathlib import Path

import pytest
from harness import VECTORS, run, sample
from mangling import DAMAGED, READABLE, UNSEEN

MANGLED = DAMAGED | UNSEEN


@pytest.fixture
def armor(key):
    return run("encrypt", "-ar", "key.pub", input=b"note").stdout.decode()


@pytest.mark.parametrize("form", READABLE)
def test_a_form_whose_meaning_is_certain(form, key):
    for name in ("key", "key.pub"):
        Path(name).write_bytes(READABLE[form]("# Mine\n" + Path(name).read_text()))
    sealed = run("encrypt", "-ar", "key.pub", input=b"note")
    opened = run("decrypt", "-i", "key", input=READABLE[form](sealed.stdout.decode()))
    assert (opened.stdout, sealed.message, opened.message) == (b"note", "", "")


@pytest.mark.parametrize("form", MANGLED)
def test_the_cause_is_named(form, armor):
    mangle, cause = MANGLED[form]
    secret = Path("key").read_text()
    for command, text in {"decrypt -i key": armor, "encrypt -r": Path("key.pub").read_text(), "pubkey": secret}.items():
        Path("mangled").write_bytes(mangle(text))
        message = run(*command.split(), "mangled", status=4).message
        assert cause in message and "mangled: line " in message and "--raw" not in message, command
        assert secret.splitlines()[2][:16] not in message


def test_real_quoted_printable_padding(key):
    text = Path("key").read_text().replace("=", "=3D")
    assert "quoted-printable" in run("pubkey", "-", input=text.encode(), status=4).message


@pytest.mark.parametrize("options", [[], ["--raw"]])
def test_a_long_one_and_a_raw_one(options, key):
    text = run("encrypt", *options, "-ar", "key.pub", input=sample(1_200_000)).stdout.decode()
    message = run("decrypt", *options, "-i", "key", input=text.replace("-----", "—").encode(), status=4).message
    assert "line 1: a ciphertext has typographic dashes" in message


def test_a_mangled_second_ciphertext_is_not_dropped_in_silence(armor):
    for command in ("decrypt -i key", "decrypt --salvage -i key", "verify -i key", "inspect"):
        message = run(*command.split(), input=(armor + armor.replace("-----", "—")).encode()).message
        assert f"line {len(armor.splitlines()) + 1}: a ciphertext has" in message


@pytest.mark.parametrize("byte", range(5))
def test_a_flipped_bit_in_the_first_bytes_is_damage(byte, key):
    for bit in range(8):
        file = bytearray((VECTORS / "size-1.mdpc").read_bytes())
        file[byte] ^= 1 << bit
        message = run("decrypt", "-i", "key", input=file, status=4).message
        assert f"damaged at byte {byte}" in message and "PowerShell" not in message


@pytest.mark.parametrize("filler", [b"\0", b"\xff"])
@pytest.mark.parametrize("size, lost", [(100, 512), (100, 4096), (2_000_000, 512), (2_000_000, 3_000_000)])
def test_a_blank_start_is_damage(size, lost, filler, key):
    file = run("encrypt", "-r", "key.pub", input=sample(size)).stdout
    Path("file").write_bytes(filler * lost + file[lost:])
    assert "damaged" in run("decrypt", "-i", "key", "file", status=4).message
