"""Recovering from padding, lost and inserted bytes, broken armor and damaged headers."""

import io
import os
import re
import subprocess
import tarfile
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import KEYS, PIECE, SEGMENT, VECTORS, run, sample, shell

SIZE = 40 * PIECE + 1000
LAST = 1008 + 32  # The last segment's length.
STANZA = 4 + 1605 + 80  # For bike-l1-x25519.


def encrypted(data, *options):
    return run("encrypt", "-r", "key.pub", *options, input=data).stdout


def salvaged(sealed, *options, status=4):
    return run("decrypt", "-i", "key", "--salvage", *options, input=bytes(sealed), status=status)


def start_of(index, sealed):
    return len(sealed) - LAST - (40 - index) * SEGMENT


def without(data, *indices):
    data = bytearray(data)
    for index in indices:
        data[index * PIECE : (index + 1) * PIECE] = bytes(PIECE)
    return data


def ranges_in(message):
    return [(int(a) // PIECE, (int(b) + 1) // PIECE) for a, b in re.findall(r"bytes (\d+) to (\d+) of the", message)]


def test_a_range_is_reported_before_its_reader_hangs_up(key):
    with tarfile.open("all.tar", "w", format=tarfile.USTAR_FORMAT) as archive:
        for number in range(3000):
            member = tarfile.TarInfo(f"f{number}")
            member.size = 400
            archive.addfile(member, io.BytesIO(sample(400, number)))
    sealed = bytearray(encrypted(Path("all.tar").read_bytes()))
    sealed[30 * SEGMENT + 8000] ^= 1
    Path("backup").write_bytes(sealed)
    result = shell("mkdir a; mdpc decrypt -i key --salvage backup | tar -xC a", status=141)
    assert ranges_in(result.message) == [(30, 31)] and len(os.listdir("a")) == 480
    shell("mkdir b; mdpc decrypt -i key --salvage backup | tar --ignore-zeros -xC b", status=4)
    assert len(os.listdir("b")) == 3000 - 16


@pytest.mark.parametrize("form", [[], ["--raw"]])
@pytest.mark.parametrize("size", [0, 100, PIECE - 1, PIECE, 40000])
@pytest.mark.parametrize("tail", [bytes(1), bytes(16), bytes(70000), b"\xff" * 20000, sample(20001)], ids=len)
def test_stray_bytes_cost_no_data(form, size, tail, key):
    sealed = encrypted(sample(size), *form)
    result = salvaged(sealed + tail, *form)
    assert result.stdout == sample(size) and re.search(
        f": {len(tail)} stray bytes? follows? its end\n$", result.message
    )
    result = run("decrypt", "-i", "key", *form, "-o", "out", input=sealed + tail, status=4)
    assert f"stray bytes follow its end, from byte {len(sealed)} on" in result.message and "--salvage" in result.message
    assert not Path("out").exists()
    message = run("verify", "-i", "key", *form, input=sealed + tail, status=4).message
    assert f"{len(tail)} stray" in message and "damaged" not in message


def test_the_rest_of_a_disk_is_not_read(key):
    Path("disk").write_bytes(encrypted(sample(SIZE)))
    length = os.path.getsize("disk")
    os.truncate("disk", length + (1 << 30))
    with open("disk", "rb") as disk:
        result = run("decrypt", "-i", "key", "--salvage", stdin=disk, status=4)
        assert os.lseek(disk.fileno(), 0, os.SEEK_CUR) < 64 << 20
    assert result.stdout == sample(SIZE) and f": {1 << 30} stray bytes" in result.message
    with subprocess.Popen(["cat", "disk", "/dev/zero"], stdout=subprocess.PIPE) as endless:
        result = run("decrypt", "-i", "key", "--salvage", stdin=endless.stdout, status=4)
    assert result.stdout == sample(SIZE) and "at least" in result.message


@pytest.mark.parametrize("padding", [5, 512, 1 << 20])
def test_a_range_of_a_padded_file(padding, key):
    data = sample(SIZE)
    Path("disk").write_bytes(encrypted(data) + bytes(padding))

    def part(text, status=0):
        return run("decrypt", "-i", "key", "--range", text, "disk", status=status)

    assert part("100K:1K").stdout == data[100 << 10 : 101 << 10]
    assert part(f"{SIZE - 2000}:2000").stdout == data[-2000:]
    result = part(f"{SIZE - 10}:", status=4)
    assert result.stdout == b"" and f"{SIZE} bytes of data" in result.message and "stray bytes follow" in result.message
    result = part("1M:1", status=4)
    assert result.stdout == b"" and ("in padding" if padding > SEGMENT else "stray bytes") in result.message


@pytest.mark.parametrize("threads", ["1", "3"])
@pytest.mark.parametrize(
    "index, removed, added, lost, remark",
    [
        (3, 1, 0, [3], "1 byte is missing"),
        (3, 0, 7, [3], "7 bytes were inserted"),
        (0, 512, 0, [0], "512 bytes are missing"),
        (5, 2 * SEGMENT, 0, [5, 6, 7], f"{2 * SEGMENT} bytes are missing"),
        (9, 0, 100_001, [9], "100001 bytes were inserted"),
        (39, 33, 0, [39], "33 bytes are missing"),
    ],
)
def test_segments_are_found_after_lost_or_inserted_bytes(threads, index, removed, added, lost, remark, key):
    data = sample(SIZE)
    sealed = bytearray(encrypted(data))
    at = start_of(index, sealed) + 1000
    sealed[at : at + removed] = sample(added, 1)
    for padding in (0, 50000):
        result = salvaged(sealed + bytes(padding), "-j", threads)
        assert result.stdout == without(data, *lost)
        assert ranges_in(result.message) == [(lost[0], lost[-1] + 1)] and remark in result.message
    message = run("verify", "-i", "key", input=sealed, status=4).message
    assert f"bytes {index * PIECE} to the end" in message and "decrypt --salvage" in message


def test_a_long_file_with_much_damage(key):
    data = sample(900 * PIECE + 5)
    sealed = bytearray(encrypted(data))
    start = len(sealed) - 48 - 900 * SEGMENT
    lost = [2, 300, 301, 640, 898]
    for index in reversed(lost):
        del sealed[start + index * SEGMENT + 100 : start + index * SEGMENT + 101 + index]
    assert salvaged(sealed, "-j", "3").stdout == without(data, *lost)


@pytest.mark.parametrize(
    "line, lost",
    [
        (lambda line: b"!" + line, False),
        (lambda line: line[:9] + b"=-" + line[9:], False),
        (lambda line: b"", True),
        (lambda line: line[1:], True),
        (lambda line: line[2:], True),
        (lambda line: b"A" + line, True),
        (lambda line: b"#" + line[1:], True),
        (lambda line: b"[message clipped]\n" + line, True),
    ],
)
@pytest.mark.parametrize("index", [0, 20, 39])
def test_a_broken_line_of_armor_costs_one_segment_at_most(line, lost, index, key):
    data = sample(SIZE)
    lines = encrypted(data, "-a").splitlines(keepends=True)
    at = 1 + (start_of(index, encrypted(data)) + 8000) // 48
    lines[at] = line(lines[at])
    result = salvaged(b"".join(lines))
    assert result.stdout == (without(data, index) if lost else data) and "stray" not in result.message
    assert ranges_in(result.message) == ([(index, index + 1)] if lost else [])
    if not lost:
        assert f"line {at + 1}: " in result.message
        assert f"line {at + 1}: " in run("verify", "-i", "key", input=b"".join(lines), status=4).message


def for_three(data, *options):
    """The key's stanza is the second."""
    run("keygen", "-q", "-s", "bike-l1-x25519", "-o", "one")
    run("keygen", "-q", "-s", "bike-l1-x25519", "-o", "three")
    return bytearray(run("encrypt", "-r", "one.pub", "-r", "key.pub", "-r", "three.pub", *options, input=data).stdout)


@pytest.mark.parametrize("size", [10, SIZE])
@pytest.mark.parametrize(
    "begin, end, new",
    [
        (0, 1, b"x"),
        (7, 8, b"\2"),
        (8, 10, b"\xff\xff"),
        (0, 1024, bytes(1024)),
        (12, 14, b"\xff\xff"),
        (500, 501, b""),
        (10 + STANZA, 14 + STANZA, b"????"),
        (10 + 2 * STANZA, 46 + 3 * STANZA, bytes(STANZA + 36)),
        (20 + 3 * STANZA, 23 + 3 * STANZA, b""),
    ],
    ids=["magic", "version", "count", "sector", "length", "lost byte", "own marker", "all after", "tag"],
)
def test_an_intact_stanza_in_a_damaged_header(size, begin, end, new, key):
    sealed = for_three(sample(size))
    assert sealed[10:14] == sealed[10 + STANZA : 14 + STANZA]
    sealed[begin:end] = new
    run("decrypt", "-i", "key", input=sealed, status=4)
    run("verify", "-i", "key", input=sealed, status=4)
    result = salvaged(sealed)
    assert result.stdout == sample(size) and result.message.count("\n") == 1
    assert "its header is damaged or was altered" in result.message


def test_the_only_stanza_without_its_marker(locked):
    sealed = bytearray(encrypted(sample(100)))
    sealed[8:14] = bytes(6)
    assert salvaged(sealed, "--passphrase-file", "phrase").stdout == sample(100)
    run("unlock", "--passphrase-file", "phrase")
    assert run("decrypt", "--salvage", input=sealed, status=4).stdout == sample(100)


def test_a_damaged_header_in_armor(key):
    text = for_three(sample(SIZE), "-a")
    del text[300]
    assert salvaged(text).stdout == sample(SIZE)


def test_a_damaged_header_for_a_passphrase(locked):
    sealed = bytearray((VECTORS / "passphrase.mdpc").read_bytes())
    command = ["decrypt", "--passphrase-file", "phrase"]
    data = run(*command, input=sealed).stdout
    sealed[125] ^= 1
    assert "decrypt --salvage" in run(*command, input=sealed, status=4).message
    assert run(*command, "--salvage", input=sealed, status=4).stdout == data


def test_what_no_salvage_of_a_header_can_do(key):
    sealed = for_three(sample(SIZE))
    sealed[500] ^= 1
    result = run("decrypt", "--salvage", "-i", KEYS / "stranger.key", "-o", "out", input=sealed, status=4)
    assert "No stanza that is left" in result.message and "--salvage" not in result.message
    sealed[50 + 3 * STANZA] ^= 1
    assert "the nonce" in salvaged(sealed, "-o", "out").message
    sealed[7] = 2
    assert "upgrade mdpc" in salvaged(sealed, "-o", "out").message
    assert "not an mdpc file" in salvaged(sample(5000), "-o", "out").message
    assert not Path("out").exists()


@pytest.mark.parametrize("size", [100, 40000])
def test_a_padded_raw_message_through_the_agent(size, locked):
    run("unlock", "--passphrase-file", "phrase")
    sealed = encrypted(sample(size), "--raw")
    assert run("decrypt", "--raw", "--salvage", input=sealed + bytes(30000), status=4).stdout == sample(size)
    assert "stray bytes follow" in run("decrypt", "--raw", input=sealed + bytes(512), status=4).message
    if size > PIECE:
        assert run("decrypt", "--raw", "--salvage", input=sealed + b"junk" * 50, status=4).stdout == sample(size)
        shifted = sealed[:20000] + sealed[20001:]
        assert "only with a key file" in run("decrypt", "--raw", "--salvage", input=shifted, status=4).message


@pytest.mark.parametrize("size", [100, 20000])
def test_a_padded_raw_message_on_a_board(size, key):
    sealed = encrypted(sample(size), "--raw") + bytes(20000)
    with VirtualBoard():
        run("board", "import", "--device", "board", "-i", "key")
        command = ["decrypt", "--raw", "--device", "board"]
        assert run(*command, "--salvage", input=sealed, status=4).stdout == sample(size)
        assert "stray bytes follow" in run(*command, input=sealed, status=4).message
