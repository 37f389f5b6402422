"""A virtual board, and a bad wire to put in front of it."""

import contextlib
import os
import pty
import select
import subprocess
import tty
from pathlib import Path

from harness import BUILD, PATIENCE, repeatedly


class VirtualBoard:
    def __init__(self, *arguments, link="board", flash="flash"):
        command = [BUILD / "mdpc-virtual-board", "--link", link, "--flash", flash, *arguments]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE)
        assert self.process.stderr.readline() == f"A virtual board is at {link}\n".encode()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.complaints = self.process.communicate(timeout=PATIENCE)[1]
        assert self.complaints in (b"", b"mdpc-virtual-board: the power was cut\n")


@contextlib.contextmanager
def wire(to_board=bytes, to_host=bytes, directory=Path()):
    """The port `wire`, whose traffic with `board` passes through two functions."""
    master, slave = pty.openpty()
    board = os.open(directory / "board", os.O_RDWR | os.O_NOCTTY)
    tty.setraw(slave)
    tty.setraw(board)
    (directory / "wire").symlink_to(os.ttyname(slave))

    def carry():
        for end in select.select([master, board], [], [], 0.02)[0]:
            other, spoil = (board, to_board) if end == master else (master, to_host)
            os.write(other, spoil(os.read(end, 4096)))

    try:
        with repeatedly(carry):
            yield
    finally:
        os.remove(directory / "wire")
        for descriptor in (master, slave, board):
            os.close(descriptor)


class Fault:
    """Spoils the bytes at some positions of a stream."""

    def __init__(self, kind, positions):
        self.change = {"drop": lambda b: [], "double": lambda b: [b, b], "corrupt": lambda b: [b ^ 0x24]}[kind]
        self.positions, self.seen = positions, 0

    def __call__(self, data):
        out = []
        for byte in data:
            out += self.change(byte) if self.seen in self.positions else [byte]
            self.seen += 1
        return bytes(out)
