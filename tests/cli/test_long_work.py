"""Folders of files, and the progress bar."""

import os
import re
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import KEYS, PHRASE, Terminal, run, shell, wait_until


def make_files(count):
    for i in range(count):
        Path(f"f{i}").write_text(str(i))
    return [f"f{i}" for i in range(count)]


def test_more_files_than_descriptors_with_bad_ones_among_them(key):
    names = make_files(60)
    result = shell("ulimit -n 32; mdpc encrypt -r key.pub -O missing f*", status=1)
    assert "missing" in result.message and "1 of 61 files failed" in result.message
    for name in names:
        os.remove(name)
    Path("f7.mdpc").write_text("spoilt")
    result = shell("ulimit -n 32; mdpc decrypt -i key -O f*.mdpc", status=4)
    assert "f7.mdpc" in result.message and "1 of 60 files failed" in result.message
    assert not Path("f7").exists() and all(Path(name).read_text() == name[1:] for name in names if name != "f7")


@pytest.mark.parametrize("answer, status", [(PHRASE, 0), ("wrong", 3)])
def test_a_locked_key_is_asked_for_once(answer, status):
    Path("key.pub").write_bytes(
        run("pubkey", "-i", KEYS / "locked.key", "--passphrase-file", "-", input=PHRASE.encode()).stdout
    )
    run("encrypt", "-r", "key.pub", "-O", *make_files(3))
    with Terminal(f"mdpc decrypt -i {KEYS}/locked.key -fO *.mdpc") as terminal:
        for _ in range(1 if status == 0 else 3):
            terminal.answer("Passphrase for ", answer)
        assert terminal.finish() == status
    assert [f"f{i}.mdpc: ".encode() in terminal.screen for i in range(3)] == [status != 0] * 3


def test_a_passphrase_is_asked_for_once():
    make_files(2)
    with Terminal("mdpc encrypt -pO f0 f1 && rm f0 f1 && mdpc decrypt -O *.mdpc") as terminal:
        for prompt in ("New passphrase: ", "Repeat the passphrase: ", "Passphrase: "):
            terminal.answer(prompt, "hunter2")
        assert terminal.finish() == 0
    assert Path("f1").read_text() == "1"
    with Terminal("mdpc decrypt -fO *.mdpc") as terminal:
        terminal.expect("Passphrase: ")
        terminal.type("\x04")
        assert terminal.finish() != 0 and terminal.screen.count(b"Passphrase: ") == 1


@pytest.mark.parametrize("answer, status", [("1234", 0), ("9999", 3)])
def test_a_pin_is_asked_for_once_and_a_wrong_one_costs_one_try(answer, status, key):
    run("encrypt", "-r", "key.pub", "-O", *make_files(10))
    with VirtualBoard():
        run("board", "import", "--device", "board", "-i", "key")
        run("board", "pin", "--device", "board", "--new-pin-file", "-", input=b"1234")
        with Terminal("mdpc decrypt --device board -fO *.mdpc") as terminal:
            terminal.answer("PIN", answer)
            assert terminal.finish() == status
        run("verify", "--device", "board", "--pin-file", "-", "f9.mdpc", input=b"1234")


def drawings(settings, columns):
    """What the bar shows for a sparse terabyte, which is stopped at its third drawing."""
    with open("huge", "wb") as file:
        file.truncate(1 << 40)
    command = f"stty cols {columns}; {settings} exec mdpc encrypt -j 1 -r key.pub huge > /dev/null"
    with Terminal(command) as terminal:
        wait_until(lambda: terminal.read().count(b"\x1b[K") >= 3)
    os.remove("huge")
    return re.findall(r"\r([^\r]+?)\x1b\[K", terminal.screen.decode())


@pytest.mark.parametrize("settings, coloured", [("TERM=xterm NO_COLOR=", True), ("TERM=xterm NO_COLOR=1", False)])
def test_the_bar_has_a_rate_and_the_time_left(settings, coloured, key):
    for line in drawings(settings, 80):
        assert re.fullmatch(r"\[.*\]  \d+%  [\d:]+ left  [\d.]+ .iB/s  [\d.]+ .iB", line)
        assert ("\x1b" in line) == coloured


def test_the_bar_fits_a_narrow_terminal(key):
    assert all("%" in line and len(line) < 24 for line in drawings("TERM=xterm", 24))


def test_the_output_of_a_command_is_counted_in_bytes(key):
    with Terminal("TERM=xterm exec mdpc encrypt -j 1 -r key.pub --exec -- cat /dev/zero > /dev/null") as terminal:
        terminal.expect("iB/s")
    assert b"trials" not in terminal.screen


def test_there_is_no_bar_off_a_terminal_or_when_quiet(key):
    slow = "(for i in 1 2 3; do head -c 1000000 /dev/zero; sleep 0.7; done) | TERM=xterm mdpc encrypt -r key.pub"
    with Terminal(f"{slow} -q -o a & {slow} -o b 2> log; wait") as terminal:
        assert terminal.finish() == 0
    assert terminal.screen == b"" and Path("log").read_text() == ""
