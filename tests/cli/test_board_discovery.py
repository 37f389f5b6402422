"""`--device auto`, where /dev and /sys have only what the test puts there, so that no real port is ever opened."""

import contextlib
import io
import os
import pty
import select
import shlex
import subprocess
import tty
from pathlib import Path

import pytest
from age_client import EMPTY, command, read_command, recipient, wrap
from boards import VirtualBoard
from harness import Terminal, shell

PRIVATE = "unshare --map-root-user --mount bash -ec"
MOUNTS = "mount --bind /dev/pts dev/pts; mount --bind /dev/tty dev/tty; mount --rbind dev /dev; mount --bind sys /sys"

BOARD = ("1209", "mdpc", "mdpc board")
ADAPTER = ("0403", "FTDI", "FT232R\x1b[2J")
STRANGERS = {
    "ttyACM0": ("1209", "someone", "prototype"),  # The same test id as the board's.
    "ttyACM1": ("2341", "mdpc", "mdpc board game"),
    "ttyUSB0": ("2c7c", "a maker", "modem"),
    "ttyUSB1": ADAPTER,
}


def private(script):
    return f"{PRIVATE} {shlex.quote(f'{MOUNTS}; {script}')}"


@pytest.fixture(autouse=True)
def empty_machine(home):
    Path("dev/pts").mkdir(parents=True)
    Path("dev/tty").touch()
    Path("sys").mkdir()
    if subprocess.run(private("true"), shell=True, capture_output=True).returncode != 0:
        pytest.skip("needs a mount namespace")


def plug(name, terminal, descriptors=None):
    """Lays a device out as Linux does. tests/renode/test_linux.py meets the real thing."""
    Path("dev", name).symlink_to(os.path.realpath(terminal))
    if descriptors:
        port = Path("devices", name, "interface", "port" if "USB" in name else "")
        Path("sys", port).mkdir(parents=True)
        for attribute, text in zip(("idVendor", "manufacturer", "product"), descriptors, strict=True):
            Path("sys/devices", name, attribute).write_text(text + "\n")
        Path("sys/class/tty", name).mkdir(parents=True)
        Path("sys/class/tty", name, "device").symlink_to("../../.." / port)


@contextlib.contextmanager
def untouched_strangers():
    master, slave = pty.openpty()
    tty.setraw(slave)
    for name, descriptors in STRANGERS.items():
        plug(name, os.ttyname(slave), descriptors)
    yield
    assert select.select([master], [], [], 0)[0] == []
    os.close(master)
    os.close(slave)


def test_a_board_is_known_by_its_names_whatever_its_id():
    with untouched_strangers(), VirtualBoard(), VirtualBoard(link="second", flash="flash2"):
        plug("ttyACM7", "board", BOARD)
        assert b"/dev/ttyACM7" in shell(private("mdpc board info")).stdout
        shell(private("mdpc keygen -q --device auto -o card"))
        plug("ttyACM8", "second", ("abcd", *BOARD[1:]))
        result = shell(private("mdpc board list; mdpc board info"), 5)
        assert result.stdout.count(b"virtual board") == 2 and "several boards" in result.message


def test_without_a_board_nothing_is_written_and_the_adapter_is_named():
    with untouched_strangers():
        message = shell(private("mdpc board list"), 5).message
    assert "no board was found" in message and "wired to /dev/ttyUSB1 (FT232R" in message and "$MDPC_DEVICE" in message
    assert message.count("/dev/") == 1 and "\x1b" not in message


@pytest.mark.parametrize("answer, status", [("y", 0), ("", 5)])
def test_a_person_is_asked_about_an_adapter(answer, status):
    with VirtualBoard():
        plug("ttyUSB0", "board", ADAPTER)
        with Terminal(private("mdpc board info")) as terminal:
            terminal.answer("Is one wired to /dev/ttyUSB0 (FT232R", answer)
            assert terminal.finish() == status
        shell(private("MDPC_DEVICE=/dev/ttyUSB0 mdpc board info"))


@pytest.mark.parametrize("answer, outcome", [("ok yes", "file-key 0"), ("ok no", "msg"), ("fail", "msg")])
def test_the_plugin_asks_about_an_adapter_through_age(answer, outcome, key):
    requests = [command(f"add-identity {EMPTY}"), *wrap([recipient("bike-l1-x25519")], [bytes(16)]).stanzas()]
    Path("client").write_bytes(b"".join([*requests, command("done"), command(answer), *[command("ok")] * 2]))
    with VirtualBoard():
        shell("mdpc board import --device board -i key")
        plug("ttyUSB0", "board", ADAPTER)
        sent = io.BytesIO(shell(private("MDPC_DEVICE=auto age-plugin-mdpc --age-plugin=identity-v1 < client")).stdout)
    words, question = read_command(sent)
    assert words == "confirm eWVz bm8" and b"Is one wired to /dev/ttyUSB0" in question and b"\x1b" not in question
    assert read_command(sent)[0] == outcome


def test_a_virtual_board_is_found_under_a_usb_ports_name_only():
    with VirtualBoard():
        plug("ttyS0", "board")
        assert "no board was found" in shell(private("mdpc board info"), 5).message
        plug("ttyUSB3", "board")
        assert b"/dev/ttyUSB3" in shell(private("mdpc board info")).stdout


def test_a_board_that_cannot_be_opened_is_named():
    Path("dev/file").touch()
    plug("ttyACM0", "/dev/file", BOARD)
    assert "/dev/ttyACM0: it is not a serial port" in shell(private("mdpc board info"), 5).message
    with VirtualBoard():
        plug("ttyACM1", "board", BOARD)
        result = shell(private("mdpc board list"))
        assert b"/dev/ttyACM1" in result.stdout and "/dev/ttyACM0: it is not" in result.message
