"""Folders for the tests of --recursive, --output-dir and --update."""

import os
from pathlib import Path

from harness import PIECE, run, sample

ENCRYPT = ("encrypt", "-r", "key.pub", "--recursive")
DECRYPT = ("decrypt", "-i", "key", "--recursive")
THEN = 1_600_000_000_123_456_789  # Nanoseconds.
SECOND = 10**9


def put(name, contents=b"data", mode=0o644, time=THEN):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents)
    path.chmod(mode)
    os.utime(path, ns=(time, time))
    return path


def make_photos():
    put("photos/cat.jpg", sample(3 * PIECE))
    put("photos/2024/dog.jpg", sample(1000, 1), 0o640, THEN + SECOND)
    put("photos/2024/may/empty", b"", 0o444)
    put("photos/2024/tidy.sh", b"true", 0o755)
    put("photos/.hidden name")
    put("photos/-")
    Path("photos/nothing/here").mkdir(parents=True)


def make_many(folder="many", count=300):
    """More than one batch."""
    for number in range(count):
        put(f"{folder}/{number // 100}/{number:03}", sample(100 + number, number))


def mirror(*options, tree="photos", **more):
    return run(*ENCRYPT, *options, "--output-dir", "cloud", tree, **more)


def restore(*options, **more):
    return run(*DECRYPT, *options, "--output-dir", "back", "cloud", **more)


def contents(folder):
    """By the way from the folder. A directory has None."""
    return {str(p.relative_to(folder)): None if p.is_dir() else p.read_bytes() for p in Path(folder).rglob("*")}


def files_in(folder):
    return sorted(name for name, data in contents(folder).items() if data is not None)


def marks(folder="."):
    """All that a sync tool could notice about each file."""
    statuses = {str(path): path.lstat() for path in Path(folder).rglob("*") if not path.is_dir()}
    return {name: (s.st_ino, s.st_size, s.st_mode, s.st_mtime_ns, s.st_ctime_ns) for name, s in statuses.items()}


def touched(before, folder="."):
    after = marks(folder)
    return sorted(name for name in before.keys() | after.keys() if before.get(name) != after.get(name))


def mode_of(path):
    return os.stat(path).st_mode & 0o7777
