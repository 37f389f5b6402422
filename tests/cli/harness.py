"""Runs the real program, as a user would."""

import contextlib
import fcntl
import json
import os
import pty
import random
import select
import signal
import subprocess
import termios
import threading
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("MDPC_BUILD", "build")
MDPC = BUILD / "mdpc"
EMULATOR = os.environ.get("MDPC_EMULATOR", "").split()  # What `run` and `start` put before a cross-compiled mdpc.
CACHE = BUILD / "CMakeCache.txt"  # An installed mdpc has none beside it.
SANITIZED = CACHE.exists() and "MDPC_SANITIZE:STRING=\n" not in CACHE.read_text()
VECTORS = ROOT / "tests/vectors/v1"
KEYS = VECTORS / "keys"
SIGNED = ROOT / "tests/vectors/signed"
PATIENCE = 120  # Seconds after which a wait counts as a hang. No test measures speed.
PHRASE = "café au lait"  # Of the examples, whose costs are low.
PIECE, SEGMENT = 16384, 16432


def sample(size, seed=0):
    return random.Random(seed).randbytes(size)


def run(*arguments, status=0, **options):
    """Runs mdpc without a terminal, and checks its exit status unless None. `.message` is its standard error."""
    if "stdin" not in options:
        options.setdefault("input", b"")
    options.setdefault("stdout", subprocess.PIPE)
    result = subprocess.run(
        [*EMULATOR, MDPC, *arguments], stderr=subprocess.PIPE, timeout=PATIENCE, start_new_session=True, **options
    )
    result.message = result.stderr.decode()
    assert status in (None, result.returncode), result.message
    return result


def product_suites():
    return [suite for suite in json.loads(run("suites", "--json").stdout) if suite["standing"] != "research"]


def start(*arguments, **options):
    for stream in ("stdin", "stdout", "stderr"):
        options.setdefault(stream, subprocess.PIPE)
    return subprocess.Popen([*EMULATOR, MDPC, *arguments], start_new_session=True, **options)


def shell(commands, status=0):
    result = subprocess.run(
        ["bash", "-o", "pipefail", "-ec", commands],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        timeout=PATIENCE,
        start_new_session=True,
    )
    result.message = result.stderr.decode()
    assert result.returncode == status, result.message
    return result


def output_of(commands):
    return shell(commands).stdout.decode()


def script(name, text):
    """Writes a shell script, and returns its whole path."""
    path = Path(name).resolve()
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return str(path)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def wait_for_threads(pid, state):
    """Waits until each thread that the process still has is in this state, as ps writes it."""

    def is_behind(thread):
        with contextlib.suppress(FileNotFoundError, ProcessLookupError):
            return Path(f"/proc/{pid}/task/{thread}/stat").read_text().rpartition(") ")[2][0] != state

    def all_are_there():
        try:
            return not any(map(is_behind, os.listdir(f"/proc/{pid}/task")))
        except (FileNotFoundError, ProcessLookupError):
            return True

    wait_until(all_are_there)


def wait_for_exit(pid):
    wait_for_threads(pid, "Z")


def freeze(pid):
    """A signal goes to one thread, and the others work on until that one gets a processor."""
    os.kill(pid, signal.SIGSTOP)
    wait_for_threads(pid, "T")


@contextlib.contextmanager
def repeatedly(step):
    """Calls `step`, which must not wait for long, again and again on a thread of its own."""
    stop = threading.Event()

    def repeat():
        while not stop.is_set():
            step()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def snapshot():
    """Every file under the current directory, with its contents."""
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


class Terminal:
    """A shell command with a pseudo-terminal of its own."""

    def __init__(self, command):
        self.master, self.slave = pty.openpty()
        self.screen = b""
        self.seen = 0
        self.process = subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", command],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    def read(self):
        while select.select([self.master], [], [], 0)[0]:
            self.screen += os.read(self.master, 65536)
        return self.screen

    def expect(self, text):
        wait_until(lambda: text.encode() in self.read()[self.seen :])
        self.seen = self.screen.index(text.encode(), self.seen) + len(text)

    def type(self, text):
        os.write(self.master, text.encode())

    def answer(self, prompt, text):
        self.expect(prompt)
        self.type(text + "\n")

    def echoes(self):
        return bool(termios.tcgetattr(self.slave)[3] & termios.ECHO)

    def finish(self):
        wait_until(lambda: self.read() is not None and self.process.poll() is not None)
        self.read()
        return self.process.returncode
