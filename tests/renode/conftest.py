import contextlib

import pytest

pytest.register_assert_rewrite("emulator", "usb_host", "usb_session")

from emulator import Emulator  # noqa: E402

CRYSTALS = {"f417": 8_000_000, "f407": 0}


@pytest.fixture(scope="session")
def emulator_of(tmp_path_factory):
    """Renode takes seconds to start, so the tests share one for each chip."""
    started = {}
    with contextlib.ExitStack() as stack:

        def find(chip):
            if chip not in started:
                setup = f"rcc CrystalHertz {CRYSTALS[chip]}"
                started[chip] = stack.enter_context(Emulator(tmp_path_factory.mktemp(chip), chip, setup))
            return started[chip]

        yield find


@pytest.fixture
def board(request, emulator_of):
    """An F417 with a crystal, or for the parameter "f407" that chip without one. No model may object to the test."""
    emulator = emulator_of(getattr(request, "param", "f417"))
    emulator.tell("start")
    yield emulator
    emulator.tell("pause")  # Even an idle one would take processor time from the other.
    assert emulator.complaints() == []


@pytest.fixture
def usb(board):
    """The host at the board's USB port, with the port open."""
    board.usb.enumerate()
    return board.usb
