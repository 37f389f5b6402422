"""The release image's USB port, transaction by transaction."""

import os
import struct

import pytest
from harness import sample
from usb_host import (
    CLEAR_HALT,
    GET_DESCRIPTOR,
    GET_LINE_CODING,
    IN,
    OUT,
    SET_CONFIGURATION,
    SET_HALT,
    SET_LINE_CODING,
    Stalled,
)
from usb_session import DONE, GET, NO_SESSION, SELF_TEST, WORKING, Session

MARK = sample(32, seed=7)  # It stands for a secret.

# A flash erase stops the processor, while the controller goes on. Masking the interrupt looks the same from outside.
STALL, RESUME = "sysbus WriteDoubleWord 0xE000E188 8", "sysbus WriteDoubleWord 0xE000E108 8"


@pytest.fixture
def session(usb):
    return Session(usb)


def all_that_is_waiting(usb):
    return b"".join(usb.try_packet(IN) or b"" for _ in range(30))


def test_its_descriptors(board):
    board.restart(*(f"sysbus WriteDoubleWord {0x1FFF7A10 + 4 * i} {0xC0FFEE01 + i}" for i in range(3)))
    usb = board.usb
    usb.enumerate()
    device = usb.control(GET_DESCRIPTOR, 0x100, length=255)
    assert len(device) == 18 and struct.unpack_from("<HH", device, 8) == (0x1209, 0x0001)
    serial_number = "C0FFEE03C0FFEE02C0FFEE01"
    assert [usb.string(index) for index in device[14:17]] == ["mdpc", "mdpc board", serial_number]
    assert serial_number in board.info()
    board.tell(*(f"sysbus WriteDoubleWord {0x1FFF7A10 + 4 * i} 0" for i in range(3)))

    rest, interfaces = usb.control(GET_DESCRIPTOR, 0x200, length=255), []
    assert len(rest) == rest[2] and usb.control(GET_DESCRIPTOR, 0x200, length=64) == rest[:64]
    while rest:
        interfaces += [tuple(rest[5:8])] * (rest[1] == 4)
        rest = rest[rest[0] :]
    assert interfaces == [(2, 2, 0), (10, 0, 0)]  # ACM without AT commands, and its data.


def test_what_it_does_not_know_is_refused(usb, session):
    for request, value in (
        (GET_DESCRIPTOR, 0x304),
        (GET_DESCRIPTOR, 0x3EE),
        (GET_DESCRIPTOR, 0x600),
        ((0x80, 99), 0),
        ((0xA1, 99), 0),
        ((0xC0, 1), 0),
    ):
        with pytest.raises(Stalled):
            usb.control(request, value, length=10)
    assert session.get(0) == (DONE, b"")


def test_the_data_of_a_control_transfer_is_never_stored(board, usb, session):
    coding = usb.control(GET_LINE_CODING, length=7)
    assert coding == struct.pack("<IBBB", 115200, 0, 0, 8)
    usb.control(SET_LINE_CODING, data=bytes(7))
    usb.control(SET_LINE_CODING, length=7, data=MARK)  # More than it announced.
    serial_number = usb.string(3)
    usb.control((0x00, 6), 0x303, data=MARK)  # GET_DESCRIPTOR, in the wrong direction.
    assert (usb.control(GET_LINE_CODING, length=7), usb.string(3)) == (coding, serial_number)
    assert session.get(0) == (DONE, b"")


def test_frames_that_end_at_or_near_the_end_of_a_packet(usb, session):
    """Each reply must end with a short or zero-length packet, or `read` would wait for ever."""
    for size in (1, 35, 36, 37, 45, 46, 47, 100, 110, 494, 502):
        data = sample(size, seed=size)
        usb.write(session.put(data))
        assert session.reply() == (DONE, b"")
        assert session.get(size) == (DONE, data)


def test_zero_length_packets_add_nothing(usb, session):
    data = sample(100)
    frame = session.put(data)
    for piece in (b"", frame[:64], b"", b"", frame[64:69], b"", frame[69:], b""):
        usb.packet(OUT, piece)
    assert session.reply() == (DONE, b"") and session.get(100) == (DONE, data)


def test_a_packet_whose_acknowledgement_was_lost_counts_once(usb, session):
    frame = session.put(sample(100))
    usb.write(frame[:64])
    usb.toggles[OUT] ^= 1
    usb.write(frame)
    assert session.reply() == (DONE, b"")


def test_it_says_that_it_is_working_and_holds_back_what_it_has_no_room_for(usb, session):
    usb.write(session.frame(SELF_TEST))
    assert session.next_frame() == (WORKING, b"")
    usb.write(bytes(2000) + session.put(MARK))  # That frame crosses the end of the board's queue.
    session.sequence -= 1
    assert session.reply() == (DONE, b"")
    session.sequence += 1
    assert session.reply() == (DONE, b"") and session.get(32) == (DONE, MARK)


def test_a_host_that_does_not_read_holds_nothing_up(board, usb, session):
    for _ in range(8):
        usb.write(session.frame(GET, struct.pack(">HH", 0, 512)))
    assert "passed" in board.info()
    usb.close_port()
    usb.open_port()
    assert all_that_is_waiting(usb) == bytes(64)  # The packet that the controller already had is wiped.
    Session(usb)


def test_a_reply_goes_out_on_the_link_that_asked(board, usb, session):
    frame = session.put(sample(100))
    usb.write(frame[:64])
    assert "passed" in board.info()
    assert all_that_is_waiting(usb) == b""

    # The USART's session has taken the place of ours, but has not spoilt our frame.
    port = os.open(board.device[1], os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
    usb.write(frame[64:])
    assert session.reply() == (NO_SESSION, b"")
    with pytest.raises(BlockingIOError):
        os.read(port, 1)
    os.close(port)


def reopen(usb):
    usb.close_port()
    yield
    usb.open_port()


def reset_bus(usb):
    usb.signal_reset()
    yield
    usb.assign_address()
    usb.configure()


def suspend(usb):
    usb.transact("s")
    yield
    usb.transact("w")


def unplug(usb):
    """From a board that has a supply of its own."""
    usb.transact("s")
    yield
    usb.enumerate()


def unconfigure(usb):
    usb.control(SET_CONFIGURATION, 0)
    yield
    usb.configure()


@pytest.mark.parametrize("leave", [reopen, reset_bus, suspend, unplug, unconfigure])
def test_a_host_that_leaves_in_mid_request_leaves_nothing(leave, board, usb, session):
    usb.write(session.put(MARK))
    assert session.reply()[0] == DONE
    usb.write(session.put(MARK * 4)[:128])
    session.sequence -= 1
    usb.let_time_pass(5)
    assert board.ram().count(MARK) >= 2
    for _ in leave(usb):
        usb.let_time_pass(5)
        assert MARK not in board.ram() + board.usb_fifos()
    assert session.get(32) == (NO_SESSION, b"")
    assert Session(usb).get(32) == (DONE, bytes(32))


@pytest.mark.parametrize("leave", [reopen, reset_bus, unplug])
def test_the_next_host_does_not_get_the_reply_of_one_that_left(leave, usb, session):
    usb.write(session.frame(SELF_TEST))
    assert session.next_frame() == (WORKING, b"")
    list(leave(usb))
    Session(usb)  # Any frame but the answer to its hello fails it.


def test_a_stall_loses_nothing(board, usb, session):
    frame = session.put(sample(200))
    board.tell("pause", STALL, "start")
    usb.write(frame[:64])
    assert [usb.try_packet(OUT, frame[64:128]) for _ in range(20)] == [None] * 20
    board.tell("pause", RESUME, "start")
    usb.write(frame[64:])
    assert session.reply() == (DONE, b"") and session.get(200) == (DONE, sample(200))


def test_a_bus_reset_during_a_stall(board, usb, session):
    board.tell("pause", STALL, "start")
    usb.write(session.put(MARK))
    usb.transact("s")
    usb.signal_reset()
    board.tell("pause", RESUME, "start")
    usb.let_time_pass(5)
    usb.assign_address()
    usb.configure()
    assert Session(usb).get(32) == (DONE, bytes(32))


@pytest.mark.parametrize("requests", [[(CLEAR_HALT, OUT), (CLEAR_HALT, IN)], [(SET_HALT, IN), (CLEAR_HALT, IN)]])
def test_a_host_may_reset_the_endpoints(requests, usb, session):
    usb.write(session.frame(GET, struct.pack(">HH", 0, 0)))  # Its reply is left waiting.
    usb.let_time_pass(5)
    for request, endpoint in requests:
        usb.control(request, index=endpoint)
    usb.write(session.put(MARK))
    assert session.reply()[0] == DONE and session.get(32) == (DONE, MARK)
