"""Input at and past the limits of docs/usage.md, under caps on memory and processor time. A sanitizer cannot run so."""

import json
import os
from pathlib import Path

import pytest
from forging import armored_key, header, unarmored
from harness import KEYS, PIECE, SEGMENT, run, sample, shell, start
from trials import LONG, SIGNER

KEY = KEYS / "bike-l5-x25519.key"  # The slowest of the current suites.
GIB = 1 << 30
long_form = pytest.mark.skipif(not LONG, reason="only in the long form")


def capped(script, status=0, mebibytes=128, seconds=20):
    """Each process gets so much address space and processor time. Running out gives status 1 or a signal."""
    return shell(f"export MALLOC_ARENA_MAX=1; ulimit -v {mebibytes * 1024} -t {seconds}; {script}", status)


def test_the_caps_catch_a_planted_hog():
    with pytest.raises(AssertionError, match="memory exhausted"):
        capped("tail /dev/zero")
    with pytest.raises(AssertionError):
        capped("cat /dev/zero > /dev/null", seconds=1)


def other_public_keys(count):
    key = unarmored(Path(f"{KEY}.pub").read_text())[:-4]
    return "".join(armored_key("PUBLIC", key[:3] + sample(8, seed) + key[11:]) for seed in range(count))


def test_1024_recipients():
    Path("team").write_text(other_public_keys(1023) + Path(f"{KEY}.pub").read_text())
    assert capped(f"echo data | mdpc encrypt -r team -o file; mdpc decrypt -i {KEY} file").stdout == b"data\n"
    one_more = f"-r {KEYS}/bike-l1.key.pub"
    assert "1,024" in capped(f"mdpc encrypt -r team {one_more} -o other team", 4).message
    assert "1,024" in capped(f"mdpc rekey --add -i {KEY} {one_more} file", 4).message


@long_form
def test_1024_stanzas_that_make_the_decoder_start_again():
    Path("file").write_bytes(header([(0x0302, sample(1232, seed) + bytes(81)) for seed in range(1024)]))
    capped(f"mdpc decrypt -i {KEYS}/mdpc-128.key file", 3, seconds=60)


def test_the_largest_header():
    Path("file").write_bytes(header([(0x7000, bytes(65535))] * 1024) + bytes(64))
    capped(f"mdpc decrypt -i {KEY} file", 3, mebibytes=384)
    assert json.loads(capped("mdpc inspect --json file", mebibytes=384).stdout)[0]["recipients"] == 1024
    Path("file").write_bytes(header([(0x7000, b"")] * 1025))
    assert "1,024" in capped(f"mdpc decrypt -i {KEY} file", 4).message


BEGIN = "echo -----BEGIN MDPC ENCRYPTED FILE-----"
ENDLESS = {
    "text": "yes",
    "zeros": "cat /dev/zero",
    "a line with no end": r"tr '\0' A < /dev/zero",
    "dashes": r"tr '\0' - < /dev/zero",
    "blank lines in a block": f"{BEGIN}; yes ''",
    "a block on one line": rf"{BEGIN}; tr '\0' A < /dev/zero",
    "a label": r"printf -- '-----BEGIN MDPC '; tr '\0' A < /dev/zero",
    "other blocks": "yes -- '-----BEGIN MDPC X----- -----END MDPC X-----'",
    "text after a ciphertext": f"echo | mdpc encrypt -a -r {KEY}.pub; yes",
    "UTF-16": r"printf '\xff\xfe'; yes",
}


@pytest.mark.parametrize("source", ENDLESS)
@pytest.mark.parametrize(
    "command", [f"decrypt -i {KEY}", f"verify -i {KEY} -", "inspect -", "pubkey -i -", "encrypt -o out -r - /dev/null"]
)
def test_endless_input(command, source):
    assert capped(f"mdpc {command} < <({ENDLESS[source]})", 4).message


@pytest.mark.parametrize("source", [*ENDLESS, "padding"])
def test_endless_input_to_a_salvage(source):
    feed = ENDLESS.get(source, f"echo | mdpc encrypt -r {KEY}.pub; cat /dev/zero")
    assert capped(f"mdpc decrypt --salvage -i {KEY} < <({feed})", 4).message


def test_a_salvage_of_the_last_of_1024_stanzas_and_a_long_gap():
    Path("team").write_text(other_public_keys(1023) + Path(f"{KEY}.pub").read_text())
    damage = "{ dd bs=1M count=6 iflag=fullblock status=none; printf x; cat; } | tail -c +2"
    script = f"head -c 200M /dev/zero | mdpc encrypt -r team | {damage} | mdpc decrypt --salvage -i {KEY} | wc -c"
    result = capped(script, 4)
    assert int(result.stdout) == 200 << 20 and "1 byte was inserted" in result.message


def test_a_signed_stream_takes_constant_memory():
    sign = f"head -c 300M /dev/zero | mdpc encrypt -j 2 -r {KEY}.pub --sign {SIGNER}"
    for option in ("", "--salvage"):
        result = capped(f"{sign} | mdpc decrypt -j 2 {option} -i {KEY} --from {SIGNER}.pub | wc -c", mebibytes=64)
        assert int(result.stdout) == 300 << 20


def test_an_endless_passphrase():
    assert "64 KiB" in capped("mdpc encrypt --passphrase-file /dev/zero -o out /dev/null", 4).message


def test_huge_key_files():
    Path("sparse").touch(0o600)
    os.truncate("sparse", 8 * GIB)
    assert "16 MiB" in capped("mdpc pubkey -i sparse", 4).message

    Path("keys").touch(0o600)
    Path("keys").write_text(KEY.read_text() * 4096)
    assert capped(f"echo data | mdpc encrypt -r {KEY}.pub | mdpc decrypt -i keys").stdout == b"data\n"
    Path("keys").write_text(KEY.read_text() * 100_000)
    for command in ("pubkey", "passwd --remove"):
        assert "4,096" in capped(f"mdpc {command} -i keys", 4).message

    Path("team").write_text(Path(f"{KEYS}/mdpc-80.key.pub").read_text() * 18_000)
    capped("mdpc encrypt -r team -o out /dev/null")


@pytest.mark.parametrize(
    "passes, kibibytes, status, cause",
    [
        (11, 8, 4, "limits"),
        (1, 2**20 + 1, 4, "limits"),
        (2**32 - 1, 2**32 - 1, 4, "limits"),
        (10, 2**20, 1, "1024 MiB"),
    ],
)
def test_excessive_passphrase_costs(passes, kibibytes, status, cause):
    message = bytes(16) + passes.to_bytes(4, "big") + kibibytes.to_bytes(4, "big") + bytes(80)
    Path("file").write_bytes(header([(1, message)]))
    Path("key").touch(0o600)
    Path("key").write_text(armored_key("LOCKED SECRET", b"\x01\x02\x03" + bytes(32) + message))
    for command in ("decrypt file", "pubkey -i key"):
        assert cause in capped(f"echo guess | mdpc {command} --passphrase-file -", status).message


def marked_file(size, edges):
    """A sparse file of zeros, with other bytes across each edge."""
    with open("data", "wb") as file:
        file.truncate(size)
        for edge in edges:
            file.seek(edge - 50)
            file.write(sample(100, edge))


@long_form
@pytest.mark.parametrize("form", ["", "--armor"])
def test_a_stream_of_5_gib(form):
    marked_file(5 * GIB + 1, [2 * GIB, 3 * GIB, 4 * GIB, 5 * GIB - 50])
    capped(f"mdpc encrypt -j 2 {form} -r {KEY}.pub data | mdpc decrypt -j 2 -i {KEY} | cmp - data", seconds=100)


def test_places_beyond_4_gib():
    """Only the segments near the edges are kept, and the rest of the ciphertext is a hole."""
    edges = [2 * GIB, 4 * GIB, 5 * GIB - 50]
    marked_file(5 * GIB + 1, edges)
    with start("encrypt", "-r", f"{KEY}.pub", "data", bufsize=0) as source, open("file", "wb") as file:
        while chunk := source.stdout.read(1 << 20):
            if any(abs(file.tell() - edge // PIECE * SEGMENT) < 4 << 20 for edge in [0, *edges]):
                file.write(chunk)
            else:
                file.seek(len(chunk), os.SEEK_CUR)
    for edge in edges:
        assert capped(f"mdpc decrypt -j 2 -i {KEY} --range {edge - 50}:100 file").stdout == sample(100, edge)
    assert json.loads(run("inspect", "--json", "file").stdout)[0]["segments"] == 5 * GIB // PIECE + 1
    hole = 9 * GIB // 2
    in_the_hole = f"mdpc decrypt -j 2 -i {KEY} --range {hole}:1 file"
    assert "is blank" in capped(in_the_hole, 4).message
    with open("file", "r+b") as file:
        file.seek(hole // PIECE * SEGMENT + PIECE)
        file.write(b"x")
    assert f"the {hole} bytes" in capped(in_the_hole, 4).message
