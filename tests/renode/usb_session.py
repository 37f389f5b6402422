"""The board's protocol, spoken directly through a UsbHost."""

import struct
import zlib

HELLO, PUT, GET, SELF_TEST, UNLOCK = 0x01, 0x03, 0x04, 0x05, 0x10
DONE, WORKING, NO_SESSION = 0x80, 0x81, 0x83


def checked(data):
    return data + struct.pack(">I", zlib.crc32(data))


class Session:
    """Any byte from the board but a frame's or a zero is a failure."""

    def __init__(self, usb):
        self.usb, self.sequence, self.unread = usb, 0, b""
        assert self.ask(HELLO)[0] == DONE

    def frame(self, kind, fields=b""):
        self.sequence += 1
        payload = b"a token." + fields
        return checked(checked(struct.pack(">HBBIH", 0xA55A, 1, kind, self.sequence, len(payload))) + payload)

    def next_frame(self):
        while len(self.unread.lstrip(b"\0")) < 14:
            self.unread += self.usb.read()
        self.unread = self.unread.lstrip(b"\0")
        kind, sequence, length = struct.unpack_from(">BIH", self.unread, 3)
        while len(self.unread) < 18 + length:
            self.unread += self.usb.read()
        frame, self.unread = self.unread[: 18 + length], self.unread[18 + length :]
        assert frame == checked(frame[:-4]) and sequence == self.sequence
        return kind, frame[14:-4]

    def reply(self):
        while (answer := self.next_frame())[0] == WORKING:
            pass
        return answer

    def ask(self, kind, fields=b""):
        self.usb.write(self.frame(kind, fields))
        return self.reply()

    def put(self, data):
        return self.frame(PUT, bytes(2) + data)

    def get(self, count):
        return self.ask(GET, struct.pack(">HH", 0, count))
