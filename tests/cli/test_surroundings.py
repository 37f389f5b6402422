"""Other writers, child processes and terminals."""

import os
import resource
import signal
from pathlib import Path

import pytest
from harness import KEYS, PATIENCE, PIECE, Terminal, run, sample, shell, start, wait_for_exit, wait_until


def overwrite_a_byte(path, offset=0):
    """The size stays, and the time moves even on a file system with a coarse clock."""
    before = os.stat(path).st_ctime_ns
    with open(path, "r+b") as file:
        wait_until(lambda: os.pwrite(file.fileno(), b"%", offset) and os.stat(path).st_ctime_ns > before)


@pytest.mark.parametrize(
    "change, word",
    [
        (lambda: os.truncate("big", 3_000_000), "shrank"),
        (lambda: shell("echo more >> big"), "grew"),
        (lambda: overwrite_a_byte("big"), "changed"),
        (lambda: shell("chmod 600 big; mv big rotated"), None),
    ],
)
def test_an_input_that_changes_draws_a_warning(change, word, key):
    Path("big").write_bytes(sample(8_000_000))
    with start("encrypt", "-r", "key.pub", "big") as process:
        process.stdout.read(1)  # The pipe now holds it back.
        change()
        message = process.communicate(timeout=PATIENCE)[1].decode()
    assert process.returncode == 0
    assert f"warning: big: it {word} while it was read" in message if word else message == ""


def test_files_without_a_true_size_draw_none(key):
    for path in ("/proc/version", "/sys/devices/system/cpu/online"):
        assert run("encrypt", "-r", "key.pub", path).message == ""


@pytest.mark.parametrize("change, status", [(lambda: os.utime("key", (1, 1)), 0), (lambda: overwrite_a_byte("key"), 1)])
def test_only_new_contents_show_another_writer(change, status):
    Path("key").write_bytes(b"# Mine\n" + (KEYS / "locked.key").read_bytes())
    with Terminal("mdpc passwd --remove key") as terminal:
        terminal.expect('"Mine"): ')
        change()
        terminal.type("café au lait\n")
        assert terminal.finish() == status
    assert ("LOCKED" in Path("key").read_text()) == (status == 1)


@pytest.mark.parametrize("change, status", [(lambda: None, 0), (lambda: overwrite_a_byte("big"), 1)])
def test_another_writer_shows_in_a_large_file_too(change, status, key):
    run("encrypt", "-r", "key.pub", "-o", "big", input=bytes(17 << 20))
    with Terminal(f"mdpc rekey -i key -r {KEYS}/stranger.key.pub big") as terminal:
        terminal.expect("[y/N] ")
        change()
        before = Path("big").read_bytes()
        terminal.type("y\n")
        assert terminal.finish() == status
    assert (Path("big").read_bytes() == before) == (status == 1)


@pytest.mark.parametrize("number, neighbour", [(signal.SIGTERM, " | cat"), (signal.SIGHUP, ""), (signal.SIGKILL, "")])
def test_a_signal_ends_the_command_too(number, neighbour, key):
    if neighbour and not Path("/proc/thread-self/children").exists():
        pytest.skip("this kernel does not list a process's children")
    command = ["sh", "-c", "exec sh -c 'echo $$ >&2; exec sleep 1000'" + neighbour]
    with start("encrypt", "-r", "key.pub", "-o", "out", "--exec", "--", *command) as process:
        child = int(process.stderr.readline())
        process.send_signal(number)
        assert process.wait(PATIENCE) == -number
        wait_for_exit(child)


def test_the_command_gets_the_limits_and_signals_that_mdpc_got(key):
    if resource.getrlimit(resource.RLIMIT_CORE)[1] == 0:
        pytest.skip("core dumps cannot be allowed here")
    report = "grep -hE 'core file|SigBlk|SigIgn' /proc/self/limits /proc/self/status"
    # AddressSanitizer would lower the limit before mdpc sees it.
    before = "export ASAN_OPTIONS=disable_coredump=0; ulimit -Sc 1; trap '' HUP"
    through_mdpc = shell(f"{before}; mdpc encrypt -r key.pub --exec -- {report} | mdpc decrypt -i key")
    assert through_mdpc.stdout == shell(f"{before}; {report}").stdout


@pytest.mark.parametrize("mode", [0o2660, 0o2750, 0o4700, 0o1644])
def test_rekey_keeps_every_bit_of_the_mode(mode, data):
    os.chmod("data.mdpc", mode)
    run("rekey", "-i", "key", "-r", "key.pub", "data.mdpc")
    assert os.stat("data.mdpc").st_mode & 0o7777 == mode


@pytest.mark.parametrize(
    "plain",
    [b"\x1b]0;MARK\x07", b"MARK\0", b"\xff MARK", "\x9bMARK".encode(), b"ok\n" * PIECE + b"\x1bMARK", b"ok\xc3"],
)
def test_binary_data_is_not_written_to_a_terminal(plain, key):
    run("encrypt", "-r", "key.pub", "-o", "sealed", input=plain)
    for output in ("", "-o /dev/tty"):
        with Terminal(f"mdpc decrypt -i key {output} sealed") as terminal:
            assert terminal.finish() == 2
            assert b"MARK" not in terminal.screen and b"-o -" in terminal.screen
    with Terminal("mdpc decrypt -i key -o - sealed") as terminal:
        assert terminal.finish() == 0 and terminal.screen.endswith(plain[-3:])


def test_text_is_even_where_a_segment_splits_a_character(key):
    plain = ("a\t" + "漢🔑é" * 5000).encode()
    run("encrypt", "-r", "key.pub", "-o", "sealed", input=plain)
    with Terminal("mdpc decrypt -q -i key sealed") as terminal:
        assert (terminal.finish(), terminal.screen) == (0, plain)
