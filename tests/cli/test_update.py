"""--update and --dry-run."""

import os
import re
import time
from pathlib import Path

import pytest
from harness import KEYS, PIECE, Terminal, run, sample, script, shell, wait_until
from trees import ENCRYPT, SECOND, THEN, contents, make_photos, marks, mirror, mode_of, put, restore, touched


@pytest.fixture(autouse=True)
def photos(key):
    make_photos()


def set_time(path, nanoseconds):
    os.utime(path, ns=(nanoseconds, nanoseconds))


def let_the_clock_tick():
    """File times move in steps of some milliseconds."""
    first = put("clock").stat().st_ctime_ns
    wait_until(lambda: put("clock").stat().st_ctime_ns > first)
    os.remove("clock")


@pytest.mark.parametrize("form, options", [([], []), (["-a"], []), (["--raw"], ["--raw"])])
def test_current_outputs_are_untouched(form, options):
    mirror("--update", *form)
    restore("--update", *options)
    before = marks()
    for force in ([], ["-f"]):
        assert mirror("--update", *form, *force).message == "" and restore("--update", *options, *force).message == ""
    assert touched(before) == []


def test_only_what_has_changed_is_written_and_nothing_is_deleted():
    mirror()
    restore()
    put("photos/cat.jpg", sample(3 * PIECE, 9), time=THEN + 1)
    put("photos/2024/tidy.sh", b"longer than a block, at the same time", 0o755)
    put("photos/new")
    os.remove("photos/-")
    before = marks()
    assert mirror("--update").message == "" and restore("--update").message == ""
    changed = ["2024/tidy.sh", "cat.jpg", "new"]
    assert touched(before) == [f"back/{name}" for name in changed] + [f"cloud/{name}.mdpc" for name in changed]
    assert contents("back") == contents("photos") | {"-": b"data"}


@pytest.mark.parametrize("length", [0, 100, 30_000])
def test_an_output_that_was_cut_short_is_stale(length):
    mirror()
    os.truncate("cloud/cat.jpg.mdpc", length)
    set_time("cloud/cat.jpg.mdpc", THEN)
    restore("--update", status=4)
    mirror("--update")
    restore("--update")
    assert contents("back") == contents("photos")


def test_a_damaged_ciphertext_does_not_replace_its_plaintext():
    mirror()
    restore()
    os.truncate("cloud/cat.jpg.mdpc", 30_000)
    for when in (THEN, THEN + SECOND):
        set_time("cloud/cat.jpg.mdpc", when)
        restore("--update", status=4)
        assert contents("back") == contents("photos")


def test_a_new_mode_reaches_the_mirror():
    mirror()
    os.chmod("photos/cat.jpg", 0o600)
    before = contents("cloud")
    mirror("--update")
    assert mode_of("cloud/cat.jpg.mdpc") == 0o600 and contents("cloud") == before


def test_one_more_recipient_makes_all_stale():
    mirror()
    mirror("--update", "-r", KEYS / "bike-l1.key.pub")
    run("verify", "-i", KEYS / "bike-l1.key", "cloud")


def test_a_newer_plaintext_needs_force():
    mirror()
    restore()
    put("back/cat.jpg", b"my edit", time=THEN + 1)
    assert "back/cat.jpg: it is newer than cloud/cat.jpg.mdpc, so it was kept" in restore("--update").message
    assert Path("back/cat.jpg").read_bytes() == b"my edit"
    restore("--update", "-f")
    assert contents("back") == contents("photos")


def test_a_plaintext_that_is_edited_during_the_update_is_kept(locked, monkeypatch):
    put("data", b"old")
    monkeypatch.setenv("MDPC_ASKPASS", script("ask", "echo my edit > data; cat phrase"))
    assert "changed it meanwhile" in run("decrypt", "--update", "-O", "data.mdpc", status=1).message
    assert Path("data").read_text() == "my edit\n"


def test_a_mirror_follows_its_tree_back_in_time():
    mirror()
    put("photos/cat.jpg", sample(3 * PIECE, 9), time=THEN - 10 * SECOND)
    assert "a mirror follows its tree" in mirror("--update").message
    restore()
    assert contents("back") == contents("photos")


def test_in_place_an_edited_ciphertext_needs_force():
    run(*ENCRYPT, "-O", "photos")
    let_the_clock_tick()
    run("edit", "-i", "key", "photos/cat.jpg.mdpc", "--exec", "--", "echo", "my edit")
    for _ in ("as it was", "with a new time of change"):
        before = marks()
        assert "cat.jpg.mdpc: it is newer" in run(*ENCRYPT, "--update", "-O", "photos").message
        assert touched(before) == []
        let_the_clock_tick()
        os.chmod("photos/cat.jpg", 0o600)
    before = marks()
    run(*ENCRYPT, "--update", "-fO", "photos")
    assert touched(before) == ["photos/cat.jpg.mdpc"]


def test_rekey_is_noticed_but_makes_no_edit_look_old():
    mirror()
    restore()
    put("back/cat.jpg", b"my edit", time=THEN + 60 * SECOND)
    run("rekey", "-i", "key", "-r", "key.pub", "cloud")
    assert os.stat("cloud/cat.jpg.mdpc").st_mtime_ns == THEN + 2 * SECOND
    assert "so it was kept" in restore("--update").message and Path("back/cat.jpg").read_bytes() == b"my edit"


def test_an_edit_at_a_round_time_is_kept():
    mirror()
    put("back/cat.jpg", b"my edit", time=(THEN // SECOND + 1) * SECOND)
    assert "so it was kept" in restore("--update").message


def test_forgetting_the_recipients_changes_nothing(monkeypatch):
    monkeypatch.setenv("MDPC_KEY", str(KEYS / "bike-l1.key"))
    mirror()
    before = marks()
    message = run("encrypt", "--recursive", "--update", "--output-dir", "cloud", "photos", status=1).message
    assert message.count("not for the default key") == 6 and touched(before) == []


def test_an_output_that_did_not_get_its_time_is_current():
    let_the_clock_tick()
    run("encrypt", "-r", "key.pub", "-O", "photos/cat.jpg")
    assert os.stat("photos/cat.jpg.mdpc").st_mtime_ns > time.time_ns() - 3600 * SECOND
    before = marks()
    assert run(*ENCRYPT, "--update", "-O", "photos/cat.jpg").message == "" and touched(before) == []


@pytest.mark.parametrize("step", [100, 10**7, SECOND, 2 * SECOND])
def test_times_that_a_copy_has_rounded(step):
    mirror()
    let_the_clock_tick()
    for path in Path("cloud").rglob("*.mdpc"):
        set_time(path, path.stat().st_mtime_ns // step * step)
    before = marks()
    mirror("--update")
    assert touched(before) == []
    let_the_clock_tick()
    put("photos/cat.jpg", sample(3 * PIECE, 9), time=THEN + 1)
    mirror("--update")
    assert touched(before) == ["cloud/cat.jpg.mdpc", "photos/cat.jpg"]


def test_a_change_one_second_after_a_round_time():
    even = THEN // (2 * SECOND) * 2 * SECOND
    for contents_now, when in ((b"one", even), (b"two", even + SECOND)):
        put("photos/note", contents_now, time=when)
        mirror("--update")
        assert run("decrypt", "-i", "key", "cloud/note.mdpc").stdout == contents_now


def test_encrypting_replaces_no_other_kind_of_file():
    put("thesis", b"years of work", time=THEN - 10 * SECOND)
    assert "already exists" in run("encrypt", "-r", "key.pub", "--update", "-o", "thesis", "photos/-", status=1).message
    assert "also an input" in run("encrypt", "-r", "key.pub", "--update", "-o", "thesis", "thesis", status=1).message
    os.mkdir("cloud")
    os.rename("thesis", "cloud/thesis")
    os.symlink("thesis", "cloud/cat.jpg.mdpc")
    assert "already exists" in mirror("--update", status=1).message


def test_a_salvaged_file_is_not_taken_for_current():
    mirror()
    os.truncate("cloud/cat.jpg.mdpc", 40_000)
    set_time("cloud/cat.jpg.mdpc", THEN)
    restore("--salvage", status=4)
    assert os.stat("back/cat.jpg").st_mtime_ns != THEN and os.stat("back/-").st_mtime_ns == THEN


def test_the_passphrase_must_be_that_of_the_mirror():
    put("phrase", b"right")
    put("typo", b"rihgt")
    command = ["encrypt", "--recursive", "--update", "--output-dir", "cloud", "photos", "--passphrase-file"]
    run(*command, "phrase")
    put("photos/+first")
    before = marks()
    assert "it has another passphrase" in run(*command, "typo", status=3).message and touched(before) == []
    with Terminal("mdpc " + " ".join(command[:-1]) + " -p") as terminal:
        terminal.answer("Passphrase: ", "rihgt")
        terminal.answer("Passphrase: ", "right")
        assert terminal.finish() == 0
    assert touched(before) == ["cloud/+first.mdpc"]
    run("verify", "--passphrase-file", "phrase", "cloud")


def test_what_a_killed_run_has_left_is_named():
    mirror()
    put("cloud/2024/.dog.jpg.mdpc.mdpc-tmp-abcdefghij")
    (command,) = re.findall("`(find .*)`", mirror("--update").message)
    before = marks()
    shell(command)
    assert touched(before) == ["cloud/2024/.dog.jpg.mdpc.mdpc-tmp-abcdefghij"]
    assert "use --update" in mirror(status=1).message


def test_a_dry_run_tells_and_changes_nothing():
    assert len(mirror("--dry-run").stdout.splitlines()) == 6 and not Path("cloud").exists()
    mirror()
    assert len(restore("--dry-run").stdout.splitlines()) == 6 and not Path("back").exists()
    put("photos/cat.jpg", time=THEN + SECOND)
    put("photos/new\n")
    os.chmod("photos/-", 0o600)
    before = marks()
    assert mirror("--update", "--dry-run").stdout.decode().splitlines() == [
        "photos/cat.jpg: would encrypt to cloud/cat.jpg.mdpc, and replace it",
        "photos/new\\x0a: would encrypt to cloud/new\\x0a.mdpc",
    ]
    assert "cloud/-.mdpc is current" in mirror("--update", "--dry-run", "-v").message
    assert "6 of 7 files failed" in mirror("--dry-run", status=1).message
    assert touched(before) == []


def test_a_dry_run_asks_for_no_passphrase():
    assert run("encrypt", "-p", "--dry-run", "--recursive", "-O", "photos").stdout.count(b"would encrypt") == 6
    run(*ENCRYPT, "-O", "photos")
    assert run("decrypt", "--dry-run", "--recursive", "-fO", "photos").stdout.count(b"would decrypt") == 6
