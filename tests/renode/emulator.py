"""The release image in Renode. $MDPC_RENODE is Renode's prefix."""

import contextlib
import math
import os
import re
import subprocess
import time
from pathlib import Path

from boards import wire
from harness import BUILD, MDPC, PATIENCE, ROOT, run, wait_until
from usb_host import UsbHost

HERE = Path(__file__).parent
IMAGE = ROOT / "build/firmware/mdpc-firmware"

# Bits that Renode's models do not implement, and the write that ends an erase, which its model mistakes for a start.
HARMLESS = r"renode-root|Tags: (PG|PSIZE|PRFTEN|ICRST) |MER and SER are reset"
HARMLESS += r"|the receiver is not enabled"  # A host may speak while the board restarts.
PROBE_FOR_CRYP = r"non existing peripheral at 0x50060000"


class FewerRepeats:
    """Loses the host's repeats for some seconds. On a busy machine they come faster than Renode's UART takes them,
    and as no baud rate paces its interrupts, the firmware would never get to answer."""

    def __init__(self):
        self.asked = -math.inf

    def to_board(self, data):
        waited = time.monotonic() - self.asked
        if waited > 4:
            self.asked = time.monotonic()
        return b"" if 0.3 < waited <= 4 else data

    def to_host(self, data):
        self.asked = -math.inf
        return data


class Emulator:
    """A board with both links: `device` names its USART, and `usb` is the host at its USB port."""

    def __init__(self, directory, chip, *setup):
        self.chip, self.log = chip, directory / "log"
        self.device = ["--device", directory / "wire"]
        self.steps = self.lines_checked = 0
        prefix = os.environ["MDPC_RENODE"]
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [f"{prefix}/bin/renode", "--disable-gui", "--console", "--plain"],
                env=os.environ
                | {"CONDA_PREFIX": prefix, "DOTNET_ROOT": f"{prefix}/lib/dotnet", "HOME": str(directory)},
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=subprocess.STDOUT,
                text=True,
            )
        self.tell(
            *(f'include "{model}"' for model in sorted(HERE.glob("models/*.cs"))),
            "mach create",
            f'machine LoadPlatformDescription "{HERE}/{chip}.repl"',
            f'emulation CreateUartPtyTerminal "pty" "{directory}/board" true',
            "connector Connect usart2 pty",
            f'otg Listen "{directory}/usb"',
            'macro reset "cpu VectorTableOffset 0x08000000"',
            'emulation SetGlobalQuantum "0.001"',
        )
        assert self.complaints() == []
        self.usb = UsbHost(directory / "usb")
        line = FewerRepeats()
        self.connection = contextlib.ExitStack()
        self.connection.enter_context(wire(line.to_board, line.to_host, directory))
        self.restart(*setup, f'sysbus LoadBinary "{IMAGE}.bin" 0x08000000')

    def tell(self, *commands):
        """Runs commands in Renode's monitor, and returns what they print."""
        before = len(self.log.read_text())
        self.steps += 1
        self.process.stdin.write("\n".join([*commands, f'log "step {self.steps} is done"', ""]))
        self.process.stdin.flush()
        wait_until(lambda: f"Script: step {self.steps} is done" in self.log.read_text())
        return self.log.read_text()[before:]

    def number(self, command):
        return int(re.search(r"^0x([0-9A-F]+)\s*$", self.tell(command), re.M)[1], 16)

    def restart(self, *commands):
        self.tell("pause", *commands, "machine Reset", "start")
        self.wait_until_up()

    def wait_until_up(self):
        wait_until(lambda: self.number("sysbus ReadDoubleWord 0x4000440C") != 0)  # The USART is on.
        wait_until(lambda: subprocess.run([MDPC, "board", "info", *self.device], capture_output=True).returncode == 0)

    def info(self):
        return run("board", "info", *self.device).stdout.decode()

    def read(self, address, size):
        dump = Path("dump").resolve()
        contents = f"self.Machine.SystemBus.ReadBytes({address}, {size})"
        self.tell(f"python \"import System; System.IO.File.WriteAllBytes('{dump}', {contents})\"")
        assert dump.stat().st_size == size
        return dump.read_bytes()

    def usb_fifos(self):
        self.tell(f'otg SaveFifos "{Path("fifos").resolve()}"')
        return Path("fifos").read_bytes()

    def store(self):
        return self.read(0x08040000, 0x40000)

    def ram(self):
        """Both of the processor's memories."""
        self.tell("pause")
        memory = self.read(0x10000000, 0x10000) + self.read(0x20000000, 0x20000)
        self.tell("start")
        return memory

    def secrets_in_ram(self, key, *ciphertexts):
        Path("ram").write_bytes(self.ram() + self.usb_fifos())
        return subprocess.check_output([BUILD / "tests/residue/search_dump", "ram", key, *ciphertexts], text=True)

    def complaints(self):
        """What Renode and the models have objected to since this was last asked."""
        self.tell()
        lines = self.log.read_text().splitlines()
        news, self.lines_checked = lines[self.lines_checked :], len(lines)
        allowed = HARMLESS + (f"|{PROBE_FOR_CRYP}" if self.chip == "f407" else "")
        return [line for line in news if re.search("WARNING|ERROR|rror", line) and not re.search(allowed, line)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.connection.close()
            self.process.communicate("quit\n", PATIENCE)
        finally:
            self.process.kill()
