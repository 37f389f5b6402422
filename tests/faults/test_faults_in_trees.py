"""The same faults in runs over a tree, whose files go to the disk in batches."""

import collections
import functools
import os
import shutil
import tempfile
from pathlib import Path

import pytest
from harness import run, sample
from test_faults import KINDS, some
from trees import SECOND, THEN, contents
from trials import FILE_SYSTEMS, LONG, NEW, OLD, Writer, lay_out

TREE = {f"{folder}/{number}": sample(1000 * number + 1, number) for folder in ("a", "a/b") for number in range(5)}
FORMER = dict.fromkeys(TREE, b"former")
RARE = {"syncfs": ["fail", "kill", "term"], "mkdir": ["fail", "kill", "term"]}
TREE_KINDS = KINDS | RARE | {"readdir": ["fail"], "utime": ["fail", "kill"], "writeback": ["fail"]}
ENCRYPT = f"encrypt -r {OLD}.pub --recursive --update --output-dir out in"
DECRYPT = f"decrypt -i {OLD} --recursive --update --output-dir out in"
REKEY = f"rekey -i {OLD} -r {OLD}.pub -r {NEW}.pub out"


@functools.cache
def encrypted(data):
    return run("encrypt", "-r", f"{OLD}.pub", input=data).stdout


def mirrored(tree):
    return {f"{name}.mdpc": encrypted(data) for name, data in tree.items()}


# The arguments, and what the directories `in` and `out` hold before.
RUNS = {
    "encrypt": (ENCRYPT, TREE, {}),
    "encrypt over stale files": (ENCRYPT, TREE, mirrored(FORMER)),
    "decrypt": (DECRYPT, mirrored(TREE), {}),
    "decrypt over stale files": (DECRYPT, mirrored(TREE), FORMER),
    "rekey": (REKEY, {}, mirrored(TREE)),
}


def faults_among(steps, kinds):
    """Each is a call, its number among those of its name, and a kind of fault, in the order of the run."""
    seen = collections.Counter()
    faults = []
    for call in steps:
        seen[call] += 1
        faults += [(call, seen[call], kind) for kind in kinds.get(call, [])]
    return faults


def files_of(folder):
    return {name: data for name, data in contents(folder).items() if data is not None}


def plaintext_of(files, arguments):
    """What some outputs hold. A ciphertext must be whole, and after `rekey` for the new key."""
    if arguments == DECRYPT or not files:
        return files
    with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:
        for name, data in files.items():
            Path(folder, "in", name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, "in", name).write_bytes(data)
        key = NEW if arguments == REKEY else OLD
        run("decrypt", "-i", key, "--recursive", "--output-dir", "out", "in", cwd=folder)
        return files_of(f"{folder}/out")


def tree_trial(name, file_system, threads, call="", number=0, kind=""):
    arguments, inputs, outputs = RUNS[name]
    directory = lay_out({f"in/{n}": data for n, data in inputs.items()} | {f"out/{n}": d for n, d in outputs.items()})
    for folder, time in (("in", THEN), ("out", THEN - 10 * SECOND)):
        for path in (directory / folder).rglob("*"):
            os.utime(path, ns=(time, time))
    writer = Writer(f"{arguments} -j {threads}", directory, file_system, number, kind, FAULT_CALL=call).finish()
    steps, status = writer.steps(), writer.status
    assert not number or f"!{call}" in steps or call != "write", "the fault never came"
    call = call if f"!{call}" in steps else None  # Time can end a batch, so the number of some calls varies.
    story = f"{kind} at {call} {number} gave status {status}: {writer.message}"

    after = files_of(directory / "out")
    temporary = {name for name in after if ".mdpc-tmp-" in name}
    assert not temporary or kind == "kill" or (kind, call) == ("fail", "unlink"), f"{temporary} was left; {story}"
    assert files_of(directory / "in") == inputs and outputs.keys() <= after.keys(), f"a file was lost; {story}"
    new = plaintext_of(
        {n: data for n, data in after.items() if n not in temporary and outputs.get(n) != data}, arguments
    )
    assert new.items() <= TREE.items(), f"a file is neither old nor new; {story}"
    if status == 0:
        assert new == TREE, f"the status is false; {story}"
        assert kind != "fail" or call not in ("fsync", "rename", "write", "writeback", "mkdir"), f"hidden; {story}"
    else:
        assert status == {"kill": -9, "term": -15, "fail": 1}.get(kind), f"the status is false; {story}"

    if arguments != REKEY and status != 0:
        run(*arguments.split(), cwd=directory)
        resumed = {name: data for name, data in files_of(directory / "out").items() if name not in temporary}
        assert plaintext_of(resumed, arguments) == TREE, f"it did not resume; {story}"
    shutil.rmtree(directory)
    return steps


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("file_system", FILE_SYSTEMS)
@pytest.mark.parametrize("name", RUNS)
def test_each_system_call(name, file_system, threads):
    steps = tree_trial(name, file_system, threads)
    cases = faults_among(steps, TREE_KINDS)
    assert len(cases) > 300
    rare = faults_among(steps, RARE if threads == 1 else {})
    for fault in cases if LONG else some(cases, 20) + rare:
        tree_trial(name, file_system, threads, *fault)


@pytest.mark.parametrize("name", RUNS)
def test_each_allocation(name):
    steps = tree_trial(name, "fuse", 2)
    cases = some(faults_among(steps, {"allocate": ["fail"], "map": ["fail"]}), 10_000 if LONG else 30)
    last = faults_among(steps, {"allocate": ["fail"]})[-10:]
    for fault in faults_among(steps, {"thread": ["fail"]}) + cases + last:
        tree_trial(name, "fuse", 2, *fault)


@pytest.mark.parametrize("which, complaint", [(0, "could leave a part"), (-1, "could undo a success")])
def test_a_planted_lie_is_caught(which, complaint):
    syncs = faults_among(tree_trial("rekey", "ext4", 1), {"fsync": ["lie"], "syncfs": ["lie"]})
    with pytest.raises(AssertionError, match=complaint):
        tree_trial("rekey", "ext4", 1, *syncs[which])


@pytest.mark.parametrize("kind", ["fail", "lie"])
def test_a_time_that_does_not_stick_is_told_of(kind):
    directory = lay_out({"in/file": b"data"})
    os.utime(directory / "in/file", ns=(THEN, THEN))
    writer = Writer(ENCRYPT, directory, "fuse", 1, kind, FAULT_CALL="utime").finish()
    assert writer.status == 0 and "does not let its time be set" in writer.message
