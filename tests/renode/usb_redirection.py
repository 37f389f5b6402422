"""Plugs the emulated board into a computer that QEMU emulates, by the protocol of QEMU's `usb-redir` device."""

import select
import socket
import struct
from dataclasses import dataclass

from usb_host import GET_DESCRIPTOR, PACKET, SET_CONFIGURATION, Stalled

HELLO, CONNECT, RESET, INTERFACES, ENDPOINTS, CONFIGURE, CONFIGURATION = 0, 1, 3, 4, 5, 6, 8
START_INTERRUPTS, STOP_INTERRUPTS, INTERRUPTS, CANCEL, CONTROL, BULK = 15, 16, 17, 21, 100, 101
SUCCESS, CANCELLED, STALLED = 0, 1, 4
FULL_SPEED = 1

# The device's version, packet sizes, 64-bit ids and 32-bit lengths. QEMU's xHCI needs the last three.
CAPABILITIES = 1 << 1 | 1 << 4 | 1 << 5 | 1 << 6


@dataclass
class Transfer:
    endpoint: int
    length: int
    data: bytes  # What is left to send, or what has been received.


class Redirection:
    def __init__(self, usb, qemu):
        self.usb, self.qemu, self.transfers = usb, qemu, {}
        self.header = struct.Struct("<III")
        self.send(HELLO, 0, struct.pack("<64sI", b"mdpc", CAPABILITIES))
        self.receive()
        self.header = struct.Struct("<IIQ")

        usb.reset()
        device = usb.control(GET_DESCRIPTOR, 0x100, length=18)
        self.describe()
        self.send(CONNECT, 0, bytes([FULL_SPEED]) + device[4:7] + device[8:14])

    def send(self, kind, number, body):
        self.qemu.sendall(self.header.pack(kind, len(body), number) + body)

    def receive(self):
        head = self.qemu.recv(self.header.size, socket.MSG_WAITALL)
        if not head:
            raise ConnectionResetError
        kind, length, number = self.header.unpack(head)
        return kind, number, self.qemu.recv(length, socket.MSG_WAITALL) if length else b""

    def describe(self):
        """Both tables go column by column, with 32 rows. An endpoint's row is its number, plus 16 for IN."""
        rest, interfaces = self.usb.control(GET_DESCRIPTOR, 0x200, length=255), []
        endpoints = [(0, 0, 0, PACKET) if row % 16 == 0 else (255, 0, 0, 0) for row in range(32)]
        while rest:
            if rest[1] == 4:
                interfaces.append((rest[2], *rest[5:8]))
            elif rest[1] == 5:
                endpoints[rest[2] // 128 * 16 + rest[2] % 16] = (rest[3] & 3, rest[6], interfaces[-1][0], rest[4])
            rest = rest[rest[0] :]
        self.send(
            INTERFACES, 0, struct.pack("<I32s32s32s32s", len(interfaces), *map(bytes, zip(*interfaces, strict=True)))
        )
        self.send(
            ENDPOINTS, 0, struct.pack("<96B32H", *(cell for column in zip(*endpoints, strict=True) for cell in column))
        )

    def step(self):
        """Takes QEMU's requests, and then moves one packet on each endpoint that has a transfer waiting."""
        while select.select([self.qemu], [], [], 0 if self.transfers else 0.01)[0]:
            self.obey(*self.receive())
        oldest = {transfer.endpoint: number for number, transfer in reversed(self.transfers.items())}
        for number in oldest.values():
            self.advance(number, self.transfers[number])

    def obey(self, kind, number, body):
        if kind == RESET:
            self.usb.reset()  # With an address: QEMU keeps the guest's SET_ADDRESS to itself.
        elif kind == CONFIGURE:
            self.usb.control(SET_CONFIGURATION, body[0])
            self.describe()
            self.send(CONFIGURATION, number, bytes([SUCCESS]) + body)
        elif kind in (START_INTERRUPTS, STOP_INTERRUPTS):
            self.send(INTERRUPTS, number, bytes([SUCCESS]) + body)
        elif kind == CONTROL:
            self.control(number, body)
        elif kind == BULK:
            endpoint, _, low, _, high = struct.unpack_from("<BBHIH", body)
            self.transfers[number] = Transfer(endpoint, high << 16 | low, body[10:])
        else:
            assert kind == CANCEL, kind
            if number in self.transfers:
                self.finish(number, CANCELLED, 0)

    def control(self, number, body):
        endpoint, request, kind, _, value, index, length = struct.unpack_from("<BBBBHHH", body)
        try:
            status, data = SUCCESS, self.usb.control((kind, request), value, index, length, body[10:])
        except Stalled:
            status, data = STALLED, b""
        done = len(data) if kind & 0x80 else length
        self.send(CONTROL, number, struct.pack("<BBBBHHH", endpoint, request, kind, status, value, index, done) + data)

    def advance(self, number, transfer):
        if transfer.endpoint & 0x80:
            if (packet := self.usb.try_packet(transfer.endpoint)) is not None:
                transfer.data += packet
                if len(packet) < PACKET or len(transfer.data) == transfer.length:
                    self.finish(number, SUCCESS, len(transfer.data), transfer.data)
        elif self.usb.try_packet(transfer.endpoint, transfer.data[:PACKET]) is not None:
            transfer.data = transfer.data[PACKET:]
            if not transfer.data:
                self.finish(number, SUCCESS, transfer.length)

    def finish(self, number, status, length, data=b""):
        endpoint = self.transfers.pop(number).endpoint
        self.send(BULK, number, struct.pack("<BBHIH", endpoint, status, length & 0xFFFF, 0, length >> 16) + data)
