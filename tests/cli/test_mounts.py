"""File systems that behave unlike a local disk. These tests need FUSE; tests/faults/ imitates some of it without."""

import contextlib
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from harness import PATIENCE, run, shell, snapshot, wait_until
from test_nothing_is_lost import in_mid_write
from trees import ENCRYPT, contents, make_photos, marks, put, touched

RCLONE = "rclone mount --config /dev/null --cache-dir cache"


@contextlib.contextmanager
def mounted(command):
    """The folder `disk`, seen again as `mount`."""
    if not shutil.which(command.split()[0]) or not os.access("/dev/fuse", os.W_OK):
        pytest.skip(f"needs FUSE and {command.split()[0]}")
    for folder in ("disk", "mount"):
        os.makedirs(folder, exist_ok=True)
    with subprocess.Popen([*command.split(), "disk", "mount"]) as server:
        try:
            wait_until(lambda: os.path.ismount("mount") or server.poll() is not None)
            if server.poll() is not None:
                pytest.skip("mounting is not allowed here")
            yield
        finally:
            subprocess.run(["fusermount3", "-quz", "mount"], timeout=PATIENCE)
            server.kill()


@pytest.mark.parametrize("cache", ["off", "writes"])
def test_rclone_keeps_no_plaintext_of_a_failed_run(cache, data):
    with mounted(f"{RCLONE} --vfs-cache-mode {cache} --vfs-write-back 0"):
        shell("head -c -1 data.mdpc | mdpc decrypt -i key -o mount/out", 4)
        process, _ = in_mid_write("-j2", "-o", "mount/out")
        with process:
            process.terminate()
            assert process.wait(PATIENCE) == -signal.SIGTERM
        assert os.listdir("mount") == []
        wait_until(lambda: os.listdir("disk") == [])


@pytest.mark.parametrize("repeats", [1, 170])  # Over 16 MiB, only some file systems have their contents compared.
def test_rclones_shifting_times_are_no_change(repeats, data):
    data *= repeats
    Path("data").write_bytes(data)
    with mounted(f"{RCLONE} --vfs-cache-mode writes"):
        assert shell("cp data mount; mdpc encrypt -r key.pub -O mount/data").message == ""
        assert shell("for i in 1 2 3; do mdpc rekey -i key -r key.pub mount/data.mdpc; done").message == ""
        assert run("decrypt", "-i", "key", "mount/data.mdpc").stdout == data
        for command in ("keygen -o mount/new", "passwd --remove mount/new"):
            assert "mount/new: its file system cannot keep mode 600" in run(*command.split()).message


@pytest.mark.parametrize(
    "server, command",
    [
        ("bindfs -f --no-allow-other", "-f -o mount/data disk/data"),
        ("bindfs -f --no-allow-other", "-f -o disk/data < mount/data"),
        ("bindfs -f --no-allow-other", "disk/data >> mount/data"),
        (RCLONE, "-f -o mount/data disk/data"),
        (f"{RCLONE} --vfs-case-insensitive", "-f -o mount/DATA mount/data"),
    ],
)
def test_an_input_is_known_through_a_second_mount(server, command, data):
    shell("mkdir disk; cp data disk")
    with mounted(server):
        assert "also an input" in shell(f"ulimit -f 1000; mdpc encrypt -r key.pub {command}", 1).message
    assert (os.listdir("disk"), Path("disk/data").read_bytes()) == (["data"], data)


def test_even_if_the_mount_remembers_an_older_size(data):
    with mounted("bindfs -f --no-allow-other"):
        script = "cp data disk/f; ls -l mount/f; cp data.mdpc disk/f; mdpc decrypt -i key -f -o mount/f disk/f"
        assert "also an input" in shell(script, 1).message


@pytest.mark.parametrize("copy", ["other/data", "DATA"])
def test_a_true_copy_is_not_taken_for_the_input(copy, data):
    shell(f"mkdir other; cp -p data {copy}")
    names = snapshot().keys()
    assert run("encrypt", "-r", "key.pub", "-f", "-o", copy, "data").message == ""
    assert snapshot().keys() == names and Path("data").read_bytes() == data


@pytest.mark.parametrize("server", ["bindfs -f --no-allow-other", f"{RCLONE} --vfs-cache-mode writes"])
def test_a_mirror_on_a_mount_stays_current(server, key):
    make_photos()
    with mounted(server):
        command = [*ENCRYPT, "--update", "--output-dir", "mount/cloud", "photos"]
        assert run(*command).message == ""
        assert run(*command, "--dry-run").stdout == b""
        run("decrypt", "-i", "key", "--recursive", "--output-dir", "back", "mount/cloud")
    assert contents("back") == contents("photos")


@pytest.mark.parametrize("other", ["photos/CAT.jpg", "photos/Nothing/x"])
def test_names_that_a_mirror_cannot_tell_apart(other, key):
    make_photos()
    put(other, b"other")
    with mounted(f"{RCLONE} --vfs-case-insensitive"):
        assert "ignores case" in run(*ENCRYPT, "-f", "--output-dir", "mount", "photos", status=1).message
        assert run("decrypt", "-i", "key", other.replace("photos", "mount") + ".mdpc").stdout == b"other"


def test_a_mirror_through_a_second_mount_replaces_no_input(key):
    put("disk/a")
    put("disk/a.mdpc", b"an input too")
    with mounted("bindfs -f --no-allow-other"):
        before = marks("disk")
        assert "also an input" in run(*ENCRYPT, "-f", "--output-dir", "mount", "disk", status=1).message
        assert "disk/a.mdpc" not in touched(before, "disk")
