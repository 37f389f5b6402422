"""Making a backup from a command, checking it, and getting all or part of it back."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from harness import PIECE, SEGMENT, run, sample, shell, snapshot

SIZE = 40 * PIECE + 1000


@pytest.fixture
def backup(key):
    """The contents of `backup`, which has 41 segments."""
    contents = sample(SIZE)
    run("encrypt", "-r", "key.pub", "-o", "backup", input=contents)
    return contents


def segment_start(index):
    return os.path.getsize("backup") - (1008 + 32) - (40 - index) * SEGMENT


def spoil(*indices):
    sealed = bytearray(Path("backup").read_bytes())
    for index in indices:
        sealed[segment_start(index) + 5] ^= 1
    Path("backup").write_bytes(sealed)


def test_exec_runs_its_command_without_a_shell(key):
    run("encrypt", "-r", "key.pub", "-o", "out", "--exec", "--", "echo", "$(id); *", "-o", "--", "++")
    assert run("decrypt", "-i", "key", "out").stdout == b"$(id); * -o -- ++\n"
    shell("mkdir d && echo x > d/f && mdpc encrypt -r key.pub --exec -- tar c d | mdpc decrypt -i key | tar d")


@pytest.mark.parametrize(
    "script, cause",
    [
        ("head -c 100000 /dev/zero; exit 2", "failed with status 2"),
        ("head -c 16384 /dev/zero; kill -9 $$", "killed by signal 9"),
        ("echo all; exec >&-; sleep 0.1; exit 1", "failed with status 1"),
    ],
)
def test_a_command_that_fails_leaves_no_valid_ciphertext(script, cause, key):
    Path("old").write_text("last night's")
    before = snapshot()
    command = ["--exec", "--", "sh", "-c", script]
    assert cause in run("encrypt", "-r", "key.pub", "-fo", "old", *command, status=1).message
    assert snapshot() == before
    for form in ([], ["-a"]):
        piped = run("encrypt", "-r", "key.pub", *form, *command, status=1).stdout
        run("decrypt", "-i", "key", input=piped, status=4)


@pytest.mark.parametrize(
    "script, status", [("exit 0", 0), ("exit 1", 0), ("exit 24", 0), ("exit 2", 1), ("kill -1 $$", 1)]
)
def test_accepted_statuses(script, status, key):
    options = ["--accept-status", "1", "--accept-status=24", "--exec", "--", "sh", "-c", f"echo all; {script}"]
    message = run("encrypt", "-r", "key.pub", "-o", "out", *options, status=status).message
    assert Path("out").exists() == (status == 0)
    assert ("which was accepted" in message) == (script in ("exit 1", "exit 24"))
    assert status != 0 or run("decrypt", "-i", "key", "out").stdout == b"all\n"


def test_an_accepted_status_without_output_replaces_nothing(backup):
    before = snapshot()
    command = ["--accept-status", "1", "--exec", "--", "false"]
    assert "wrote nothing" in run("encrypt", "-r", "key.pub", "-fo", "backup", *command, status=1).message
    assert snapshot() == before


@pytest.mark.parametrize("prefix", [b"x", b"junk\n", bytes(512), sample(5000)], ids=len)
def test_salvage_after_other_bytes(prefix, backup):
    moved = prefix + Path("backup").read_bytes()
    assert "cannot be repaired" not in run("decrypt", "-i", "key", input=moved, status=4).message
    assert run("decrypt", "-i", "key", "--salvage", input=moved, status=4).stdout == backup


@pytest.mark.parametrize("options", ["1", "0 --exec -- true", "256 --exec -- true", "1,2 --exec -- true"])
def test_a_wrong_use_of_accept_status(options, key):
    assert "--accept-status" in run("encrypt", "-r", "key.pub", "--accept-status", *options.split(), status=2).message


def test_exec_is_refused_without_a_command_that_runs(data):
    assert "no-such: cannot run" in run("encrypt", "-r", "key.pub", "--exec", "--", "no-such", status=1).message
    run("encrypt", "-r", "key.pub", "--exec", "cat", "data", status=2)
    run("encrypt", "-r", "key.pub", "-O", "--exec", "--", "cat", "data", status=2)
    run("encrypt", "-r", "key.pub", "-fo", "data", "--exec", "--", "cat", "data", status=1)
    assert Path("data").read_bytes() == data


def test_verify_names_each_damaged_range_and_writes_nothing(backup):
    result = run("verify", "-i", "key", "backup")
    assert (result.stdout, result.message) == (b"", "")
    spoil(0, 11, 12, 13, 39)
    before = snapshot()
    result = run("verify", "-i", "key", "backup", status=4)
    ranges = [(int(a), int(b)) for a, b in re.findall(r"backup: bytes (\d+) to (\d+)", result.message)]
    assert ranges == [(0, PIECE - 1), (11 * PIECE, 14 * PIECE - 1), (39 * PIECE, 40 * PIECE - 1)]
    assert result.stdout == b"" and snapshot() == before


@pytest.mark.parametrize("threads", ["1", "3"])
def test_salvage_keeps_every_intact_segment_in_its_place(threads, backup):
    assert run("decrypt", "-i", "key", "--salvage", "backup").stdout == backup
    spoil(2, 30)
    result = run("decrypt", "-i", "key", "-j", threads, "--salvage", "-o", "out", "backup", status=4)
    assert result.message.count("only zeros there") == 2
    expected = bytearray(backup)
    for index in (2, 30):
        expected[index * PIECE : (index + 1) * PIECE] = bytes(PIECE)
    assert Path("out").read_bytes() == expected


def test_salvage_of_a_file_that_was_cut_or_extended(backup):
    sealed = Path("backup").read_bytes()
    for length in (segment_start(7), segment_start(7) + 999):
        result = run("decrypt", "-i", "key", "--salvage", input=sealed[:length], status=4)
        assert result.stdout.rstrip(b"\0") == backup[: 7 * PIECE].rstrip(b"\0")
        assert f"bytes {7 * PIECE} to the end" in result.message
    result = run("decrypt", "-i", "key", "--salvage", input=sealed + bytes(500), status=4)
    assert result.stdout == backup and "500 stray bytes" in result.message


@pytest.mark.parametrize("pieces", [0, 1, 2, 5, 39])
def test_salvage_of_armor_that_was_cut_keeps_all_that_came_before(pieces, backup):
    lines = run("encrypt", "-ar", "key.pub", input=backup).stdout.splitlines(keepends=True)
    text = b"".join(lines[: 3 + segment_start(pieces) // 48])
    result = run("decrypt", "-i", "key", "--salvage", input=text, status=4)
    assert result.stdout.rstrip(b"\0") == backup[: pieces * PIECE].rstrip(b"\0")
    assert f"bytes {pieces * PIECE} to the end" in result.message and "no END marker" in result.message


@pytest.mark.parametrize("form", [[], ["--raw"]])
@pytest.mark.parametrize("size", [5, SIZE])
def test_salvage_of_armor_without_its_last_line_loses_nothing(size, form, key):
    text = run("encrypt", *form, "-ar", "key.pub", input=sample(size)).stdout
    result = run("decrypt", "-i", "key", "--salvage", input=text[: text.index(b"-----END")], status=4)
    assert result.stdout == sample(size) and "no END marker" in result.message and "bytes" not in result.message
    assert "no END marker" in run("decrypt", "-i", "key", "--salvage", input=text[:900], status=4).message


def test_salvage_cannot_repair_the_only_stanza(backup):
    sealed = bytearray(Path("backup").read_bytes())
    sealed[100] ^= 1
    run("decrypt", "-i", "key", "--salvage", "-o", "out", input=bytes(sealed), status=4)
    assert not Path("out").exists()


@pytest.mark.parametrize(
    "text, begin, end",
    [
        ("0:1", 0, 1),
        ("16383:2", 16383, 16385),
        ("16K:32k", PIECE, 3 * PIECE),
        ("5:0", 5, 5),
        ("600K:", 600 << 10, SIZE),
        (f"{SIZE - 1}:1G", SIZE - 1, SIZE),
        ("1M:1", SIZE, SIZE),
    ],
)
def test_a_range_from_a_file_a_pipe_and_armor(text, begin, end, backup):
    command = ["decrypt", "-i", "key", "--range", text]
    assert run(*command, "backup").stdout == backup[begin:end]
    assert run(*command, input=Path("backup").read_bytes()).stdout == backup[begin:end]
    assert run(*command, input=run("encrypt", "-ar", "key.pub", input=backup).stdout).stdout == backup[begin:end]


def test_a_backup_on_a_block_device(backup):
    spoil(1)
    shell("cp backup disk; truncate -s 64G disk")
    attached = subprocess.run(["sh", "-c", "losetup --find --show --read-only disk"], capture_output=True, text=True)
    if attached.returncode != 0:
        pytest.skip("needs a loop device")
    device = attached.stdout.strip()
    try:
        with open(device, "rb") as disk:  # Its offset shows how far mdpc went.
            part = run("decrypt", "-i", "key", "--range", f"{SIZE - 2000}:2000", stdin=disk).stdout
            assert part == backup[-2000:] and os.lseek(disk.fileno(), 0, os.SEEK_CUR) < 1 << 30
        assert "blank" in shell(f"ulimit -t 5; mdpc decrypt -i key --range 60G:1 {device}", 4).message
        assert "stray bytes follow" in run("decrypt", "-i", "key", "--range", "32K:", device, status=4).message
        salvaged = run("decrypt", "-i", "key", "--salvage", device, status=4).stdout
        assert salvaged == backup[:PIECE] + bytes(PIECE) + backup[2 * PIECE :]
    finally:
        shell(f"losetup --detach {device}")


def test_a_range_reads_only_what_it_needs(backup):
    spoil(19, 21)
    with open("backup", "rb") as file:
        result = run("decrypt", "-i", "key", "--range", f"{20 * PIECE}:{PIECE}", stdin=file)
        assert result.stdout == backup[20 * PIECE : 21 * PIECE]
        assert os.lseek(file.fileno(), 0, os.SEEK_CUR) == segment_start(21)
    run("decrypt", "-i", "key", "--range", f"{20 * PIECE}:{PIECE + 1}", "backup", status=4)


@pytest.mark.parametrize("text", ["600K:", "600K:1M", "1G:1"])
def test_a_range_that_reaches_the_end_checks_that_the_end_is_real(text, backup):
    os.truncate("backup", segment_start(40))
    assert "cut short" in run("decrypt", "-i", "key", "--range", text, "backup", status=4).message


@pytest.mark.parametrize("text", ["5", ":5", "1:2:3", "1X:1", "1.5M:1", "99999999999G:1", "0x10:1"])
def test_a_malformed_range(text, key):
    assert "OFFSET:LENGTH" in run("decrypt", "-i", "key", "--range", text, status=2).message
