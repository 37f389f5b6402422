"""A USB host for models/OtgFs.cs: it builds transfers out of single transactions."""

import contextlib
import os
import pty
import select
import socket
import struct
import time
import tty

from harness import PATIENCE, repeatedly, wait_until

OUT, IN = 0x01, 0x81  # The board's data endpoints.
PACKET = 64
GET_DESCRIPTOR, SET_ADDRESS, SET_CONFIGURATION = (0x80, 6), (0x00, 5), (0x00, 9)
CLEAR_HALT, SET_HALT = (0x02, 1), (0x02, 3)
SET_LINE_CODING, GET_LINE_CODING, SET_CONTROL_LINES = (0x21, 0x20), (0xA1, 0x21), (0x21, 0x22)


class Stalled(Exception):
    pass


class Silent(Exception):
    pass


class UsbHost:
    def __init__(self, path):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(PATIENCE)
        self.socket.connect(str(path))
        self.answers = self.socket.makefile("rb")
        self.address, self.toggles = 0, {}

    def transact(self, operation, endpoint=0, data=b""):
        """The tokens are Setup, In and Out. The bus's signals are reset, end of reset, suspend and wake.
        The handshakes are Ack, Nak, Stall and Time-out."""
        head = [ord(operation), self.address, endpoint & 15, self.toggles.get(endpoint, 0), len(data)]
        self.socket.sendall(bytes(head) + data)
        handshake, toggle, length = self.answers.read(3)
        return chr(handshake), toggle, self.answers.read(length)

    def has_stayed(self):
        """Whether the device is connected, and has been since this was last asked."""
        return self.transact("?")[0] == "A"

    def try_packet(self, endpoint, data=b""):
        """What the device sends, or None if it is not ready."""
        handshake, toggle, data = self.transact("I" if endpoint & 0x80 else "O", endpoint, data)
        if handshake in "ST":
            raise Stalled if handshake == "S" else Silent
        if handshake == "N":
            return None
        expected = self.toggles.get(endpoint, 0)
        assert not endpoint & 0x80 or toggle == expected
        self.toggles[endpoint] = expected ^ 1
        return data

    def packet(self, endpoint, data=b""):
        deadline = time.monotonic() + PATIENCE
        while (answer := self.try_packet(endpoint, data)) is None:
            assert time.monotonic() < deadline
        return answer

    def write(self, data, endpoint=OUT):
        for at in range(0, len(data), PACKET):
            self.packet(endpoint, data[at : at + PACKET])

    def read(self, endpoint=IN, most=None):
        """One transfer, which a short packet ends."""
        data = last = self.packet(endpoint)
        while len(last) == PACKET and len(data) != most:
            data += (last := self.packet(endpoint))
        return data

    def control(self, request, value=0, index=0, length=0, data=b""):
        if self.transact("S", 0, struct.pack("<BBHHH", *request, value, index, length or len(data)))[0] != "A":
            raise Silent
        self.toggles[0x00] = self.toggles[0x80] = 1
        if request[0] & 0x80 and length:
            data = self.read(0x80, length)
            self.toggles[0x00] = 1
            self.packet(0x00)
            return data
        self.write(data, 0x00)
        assert self.packet(0x80) == b""
        if request == SET_CONFIGURATION:
            self.toggles.clear()
        if request == CLEAR_HALT:
            self.toggles[index] = 0
        return b""

    def let_time_pass(self, milliseconds):
        """Of the board's time: each transaction waits for the end of a quantum."""
        for _ in range(milliseconds):
            self.transact("I", 15)

    def signal_reset(self):
        self.address = 0
        for signal in "re":
            self.transact(signal)
            self.let_time_pass(3)

    def reset(self):
        self.signal_reset()
        self.assign_address()

    def assign_address(self):
        self.control(SET_ADDRESS, 7)
        self.address = 7

    def configure(self):
        self.control(SET_CONFIGURATION, 1)
        self.open_port()

    def enumerate(self):
        wait_until(self.has_stayed)
        self.reset()
        self.configure()

    def open_port(self):
        self.control(SET_CONTROL_LINES, 3)

    def close_port(self):
        self.control(SET_CONTROL_LINES, 0)

    def string(self, index):
        return self.control(GET_DESCRIPTOR, 0x300 | index, 0x409, 255)[2:].decode("utf-16-le")

    @contextlib.contextmanager
    def as_port(self, path):
        """Carries the data to and from a pseudo-terminal, as a kernel's driver would."""
        master, slave = pty.openpty()
        tty.setraw(slave)
        os.symlink(os.ttyname(slave), path)

        def carry():
            if select.select([master], [], [], 0)[0]:
                self.write(os.read(master, 4096))
            os.write(master, self.try_packet(IN) or b"")

        try:
            self.open_port()
            with repeatedly(carry):
                yield ["--device", path]
            self.close_port()
        finally:
            os.remove(path)
            os.close(master)
            os.close(slave)
