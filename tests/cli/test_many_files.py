"""Runs that work on several files at once, on threads and in batches."""

import os
import re
import shutil
import signal
import time
from pathlib import Path

import pytest
from harness import KEYS, MDPC, PHRASE, Terminal, freeze, run, sample, script, shell, start, wait_until
from trees import DECRYPT, ENCRYPT, contents, files_in, make_many, marks, mirror, put, restore, touched

OTHER = KEYS / "bike-l1.key"


@pytest.mark.parametrize("jobs", ["1", "4"])
def test_every_command_on_threads(key, jobs):
    make_many()
    put("many/1/long", sample(17 << 20))
    for options in ([], ["-f", "-a"]):
        assert mirror("-j", jobs, *options, tree="many").message == ""
    assert run("rekey", "-j", jobs, "-i", "key", "--add", "-r", f"{OTHER}.pub", "cloud").message == ""
    run("verify", "-j", jobs, "-i", OTHER, "cloud")
    assert restore("-j", jobs).message == ""
    assert contents("back") == contents("many")


def test_threads_keep_messages_in_order(key):
    make_many(count=60)
    mirror(tree="many")
    names = [f"cloud/{name}" for name in files_in("cloud")]
    for name in names[5::10]:
        os.truncate(name, os.path.getsize(name) - 16)
    for name in names[7::10]:
        run("encrypt", "-r", f"{OTHER}.pub", "-fo", name, input=b"other")
    for command in (["verify", "-v", "-i", "key"], [*DECRYPT, "-f", "--output-dir", "back"]):
        one, several = (run(*command, "-j", jobs, "cloud", status=4).message for jobs in "14")
        assert one == several and "12 of 60 files failed" in one


@pytest.mark.parametrize("command", ["verify", "decrypt --recursive -O", "rekey --add -r key.pub"])
def test_threads_leave_asking_to_the_main_one(locked, command, monkeypatch):
    make_many(count=40)
    run("encrypt", "-r", f"{OTHER}.pub", "--recursive", "--output-dir", "cloud", "many")
    for number in (10, 11, 30):
        run("encrypt", "-r", "key.pub", "-fo", f"cloud/0/0{number}.mdpc", f"many/0/0{number}")
    shutil.copyfile(OTHER, put("other", mode=0o600))
    monkeypatch.setenv("MDPC_ASKPASS", script("ask", "echo >> asked; cat phrase"))
    assert run(*command.split(), "-j", "4", "-i", "other", "-i", locked, "cloud").message == ""
    assert Path("asked").read_text() == "\n"
    if "decrypt" in command:
        assert contents("many").items() <= contents("cloud").items()
    run("verify", "-i", "other", "-i", "key", "cloud")


@pytest.mark.parametrize("limit", [16, 40, 100, 256])
def test_few_descriptors(key, limit):
    make_many(count=120)
    encrypt, decrypt = (f"mdpc {' '.join(words)} -f -j 4 --output-dir" for words in (ENCRYPT, DECRYPT))
    shell(f"ulimit -n {limit}; {encrypt} cloud many; {encrypt} cloud many; mdpc rekey -j 4 -i key -r key.pub cloud")
    shell(f"ulimit -n {limit}; {decrypt} back cloud")
    assert contents("back") == contents("many")


def test_descriptors_that_were_inherited(key):
    make_many(count=120)
    inherit = "for i in {1..150}; do exec {fd}< key.pub; done"
    shell(f"ulimit -n 256; {inherit}; mdpc {' '.join(ENCRYPT)} --output-dir cloud many")


@pytest.mark.skipif(os.geteuid() != 0, reason="needs another user's files")
def test_many_commits_that_fail(key):
    """Nobody may replace another user's file in a sticky directory."""
    make_many(count=100)
    mirror(tree="many")
    shell("chmod -R a+rwX . ; chmod 1777 cloud/0")
    as_nobody = "setpriv --reuid 65534 --regid 65534 --clear-groups"
    shutil.copy(MDPC, "mdpc")
    before = marks()
    message = shell(f"{as_nobody} ./mdpc {' '.join(ENCRYPT)} -f --output-dir cloud many", 1).message
    assert message.count("Operation not permitted") == 100 and touched(before) == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_the_same_command_resumes(key, number):
    """The FIFO holds the run up, and all before it must be finished by then."""
    make_many(count=50)
    make_many("more", 10)
    os.rename("more/0", "more/1")
    os.mkfifo("fifo")
    with start(*ENCRYPT, "--output-dir", "cloud", "many", "fifo", "more") as process:
        wait_until(lambda: len(list(Path("cloud").rglob("*.mdpc"))) == 50)
        freeze(process.pid)
        process.send_signal(number)
        process.send_signal(signal.SIGCONT)
        assert process.wait() == -number
    before = marks("cloud")
    assert mirror("--update", "more", tree="many").message == ""
    assert len(touched(before, "cloud")) == 10
    restore()
    assert contents("back") == contents("many") | contents("more")


def test_a_tree_that_changes_after_it_was_listed(key, monkeypatch):
    for name in "abcd":
        put(f"tree/{name}")
    changes = "rm -f tree/a tree/b tree/c; ln -s ../key tree/b; mkfifo tree/c"
    monkeypatch.setenv("MDPC_ASKPASS", script("ask", f"{changes}; echo phrase"))
    message = run("encrypt", "-p", "--recursive", "--output-dir", "cloud", "tree", status=1).message
    assert "tree/a: it has gone" in message and message.count("no longer a plain file") == 2
    assert files_in("cloud") == ["d.mdpc"]


def test_the_files_of_one_run_share_a_passphrase_salt():
    make_many(count=40)
    put("phrase", b"words")
    for cloud in ("cloud", "cloud/again"):
        run("encrypt", "--passphrase-file", "phrase", "--recursive", "--output-dir", cloud, "many")
    files = [path.read_bytes() for path in Path("cloud").rglob("*.mdpc")]
    assert len({file[14:38] for file in files}) == 2  # s'.
    assert len({file[38:86] for file in files}) == 80  # The sealed file key.
    run("decrypt", "--passphrase-file", "phrase", "--recursive", "--output-dir", "back", "cloud")
    assert contents("back/again") == contents("many")


def test_one_bar_covers_the_whole_job(locked, monkeypatch):
    """The one file for the locked key keeps the run waiting until a bar is due."""
    make_many(count=20)
    run("encrypt", "-r", f"{OTHER}.pub", "--recursive", "--output-dir", "cloud", "many")
    run("encrypt", "-r", "key.pub", "-fo", "cloud/0/009.mdpc", "many/0/009")
    monkeypatch.setenv("TERM", "xterm")
    with Terminal(f"mdpc decrypt -i {OTHER} -i {locked} --recursive --output-dir back cloud") as terminal:
        terminal.expect("Passphrase for")
        time.sleep(1.1)
        terminal.answer(": ", PHRASE)
        assert terminal.finish() == 0
    assert re.search(rb"\] +(45|50)% +\d+:\d\d left +(9|10)/20 files", terminal.screen)
