"""The release image's start: its crystal, its supply, and a chip that was not reset."""

import struct
from pathlib import Path

import pytest
from emulator import IMAGE
from harness import KEYS, run, sample, wait_until

MHZ = 1_000_000


def is_on_usb(board):
    board.usb.has_stayed()
    return board.usb.has_stayed()


def answers_on_usb(board):
    """The model checks the clock and the pins at the bus reset."""
    board.usb.enumerate()
    return board.usb.string(2) == "mdpc board"


@pytest.fixture
def board(board):
    yield board
    board.tell("rcc CrystalHertz 8000000", "rcc InternalHertz 16000000")
    if not is_on_usb(board):
        board.restart()


@pytest.mark.parametrize("crystal, drift", [(12, 0.98), (16, 1), (25, 1.02), (8, 1.02)])
def test_it_finds_its_crystal(crystal, drift, board):
    board.restart(f"rcc CrystalHertz {crystal * MHZ}", f"rcc InternalHertz {int(16 * MHZ * drift)}")
    assert board.number("rcc CoreHertz") == 168 * MHZ and board.number("rcc UsbHertz") == 48 * MHZ
    assert answers_on_usb(board)


def test_a_crystal_that_it_does_not_know_is_left_alone(board):
    board.restart(f"rcc CrystalHertz {24 * MHZ}", f"rcc InternalHertz {int(16 * MHZ * 0.99)}")
    assert board.number("rcc CoreHertz") == int(168 * MHZ * 0.99) and not is_on_usb(board)


def test_it_goes_on_without_usb_when_its_crystal_fails(board):
    resets = board.number("rcc Resets")
    board.tell("pause", "rcc BreakCrystal", "start")
    board.wait_until_up()
    assert board.number("rcc Resets") == resets + 1
    assert board.number("rcc CoreHertz") == 168 * MHZ and not is_on_usb(board)


def test_a_sag_restarts_it_and_it_waits_for_a_good_supply(board):
    run("board", "import", *board.device, "-f", "-i", KEYS / "mdpc-80.key")
    before, store, resets = board.info(), board.store(), board.number("rcc Resets")
    Path("secret").write_bytes(secret := sample(32))
    load = (f'sysbus LoadBinary "{Path("secret").resolve()}" {address}' for address in (0x10000000, 0x2001FFE0))
    board.tell("pause", *load, "pwr Low true", "start")
    wait_until(lambda: board.number("rcc Resets") == resets + 1)
    board.usb.let_time_pass(20)
    assert board.number("rcc CoreHertz") == 16 * MHZ and not is_on_usb(board) and secret not in board.ram()
    board.tell("pause", "pwr Low false", "start")
    board.wait_until_up()
    assert (board.info(), board.store(), board.number("rcc Resets")) == (before, store, resets + 1)


def test_a_sag_that_raises_no_interrupt_writes_nothing(board):
    run("board", "import", *board.device, "-f", "-i", KEYS / "mdpc-80.key")
    store = board.store()
    board.tell("pause", "sysbus WriteDoubleWord 0x40013C00 0", "pwr Low true", "start")  # EXTI's mask.
    assert "supply" in run("board", "erase", "-f", *board.device, status=5).message
    assert board.store() == store
    board.restart("pwr Low false")


def test_it_starts_from_a_debuggers_jump(board):
    """That finds the PLL driving the core, USB connected, and another program's stack, table and interrupts."""
    assert answers_on_usb(board)
    entry = struct.unpack_from("<I", Path(f"{IMAGE}.bin").read_bytes(), 4)[0]
    resets = board.number("rcc Resets")
    while True:  # Not inside a handler, from which only a reset leads out.
        board.tell("pause")
        if board.number("sysbus ReadDoubleWord 0xE000ED04") & 0x1FF == 0:
            break
        board.tell("start")
    strange_interrupt = ("sysbus WriteDoubleWord 0xE000E100 0x100", "sysbus WriteDoubleWord 0xE000E200 0x100")
    board.tell(
        "cpu SP 0x60000000", 'cpu SetRegister "PRIMASK" 1', "cpu VectorTableOffset 0x20000000", *strange_interrupt
    )
    board.tell(f"cpu PC {entry}", "start")
    wait_until(lambda: not board.usb.has_stayed())
    board.wait_until_up()
    assert board.number("rcc Resets") == resets and answers_on_usb(board)
