"""Debian's kernel, under QEMU, enumerates the release image, and the real mdpc uses it there."""

import contextlib
import re
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest
from emulator import HERE
from harness import MDPC, PATIENCE, ROOT, shell, wait_until
from usb_redirection import Redirection

GUEST = ROOT / "build/guest"  # scripts/test.sh unpacks it.
MODULES = ["usb-common", "usbcore", "xhci-hcd", "xhci-pci", "cdc-acm", "usbserial", "ftdi_sio"]


def copy_in(source, target):
    place = Path("root", target.lstrip("/"))
    place.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, place)


def make_initrd():
    for program in (MDPC, next(GUEST.glob("**/bin/busybox")), Path(shutil.which("udevadm"))):
        copy_in(program, f"bin/{program.name}")
        for library in re.findall(r"/\S+", subprocess.run(["ldd", program], capture_output=True, text=True).stdout):
            copy_in(library, library)
    for order, module in enumerate(MODULES):
        file = next(GUEST.glob(f"**/{module}.ko*"))
        copy_in(file, f"modules/{order}-{file.name}")
    copy_in(ROOT / "embedded/60-mdpc.rules", "etc/udev/rules.d/60-mdpc.rules")
    copy_in(HERE / "linux_session.sh", "init")
    shell("cd root; mkdir dev proc run sys tmp; find . | cpio --quiet --create --format=newc >../initrd")


@pytest.mark.skipif(not GUEST.exists(), reason="needs Debian's kernel for x86-64")
def test_linux_enumerates_it_and_mdpc_uses_it(board):
    make_initrd()
    wait_until(board.usb.has_stayed)
    ours, theirs = socket.socketpair()
    command = ["qemu-system-x86_64", "-accel", "tcg", "-cpu", "max", "-m", "256", "-nodefaults", "-no-reboot"]
    command += ["-display", "none", "-serial", "file:console", "-kernel", next(GUEST.glob("boot/vmlinuz-*"))]
    command += [
        "-initrd",
        "initrd",
        "-append",
        "console=ttyS0 quiet panic=-1 cryptomgr.notests",
        "-device",
        "qemu-xhci",
    ]
    command += ["-chardev", f"socket,id=board,fd={theirs.fileno()}", "-device", "usb-redir,chardev=board"]
    command += ["-chardev", "file,id=stranger,path=stranger", "-device", "usb-serial,chardev=stranger"]
    deadline = time.monotonic() + 3 * PATIENCE
    with ours, subprocess.Popen(command, stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]) as qemu:
        theirs.close()
        try:
            with contextlib.suppress(ConnectionError):  # The computer has switched itself off.
                cable = Redirection(board.usb, ours)
                while time.monotonic() < deadline:
                    cable.step()
        finally:
            qemu.kill()
    console = Path("console").read_text()
    assert re.search("^all went well", console, re.M), console
    assert "/dev/ttyACM0: STM32F4 in an emulator" in console
    assert Path("stranger").read_bytes() == b"" and board.usb.has_stayed()
