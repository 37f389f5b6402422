"""Changing who can open a file, and what opens a key."""

import json
import os
import shutil
import struct
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import KEYS, PHRASE, VECTORS, Terminal, run, shell, snapshot

NEW = ["-r", KEYS / "stranger.key.pub"]


def readers(path):
    """Which of the old key and the new one open a file."""
    keys = {"old": "key", "new": KEYS / "stranger.key"}
    return {name for name, key in keys.items() if run("verify", "-i", key, path, status=None).returncode == 0}


@pytest.mark.parametrize("armor", [[], ["-a"]])
@pytest.mark.parametrize("mode, after", [([], {"new"}), (["--add"], {"old", "new"}), (["--full"], {"new"})])
def test_rekey_keeps_the_data_the_mode_and_the_armor(mode, after, armor, data):
    run("encrypt", *armor, "-r", "key.pub", "-o", "file", "data")
    os.chmod("file", 0o640)
    old = Path("file").read_bytes()
    assert run("rekey", "-f", "-i", "key", *NEW, *mode, "file").message == ""
    new = Path("file").read_bytes()
    assert readers("file") == after
    assert run("decrypt", "-i", KEYS / "stranger.key", "file").stdout == data
    assert (os.stat("file").st_mode & 0o777, new.startswith(b"-----")) == (0o640, bool(armor))
    assert armor or (new[-100_000:] == old[-100_000:]) == (mode != ["--full"])


def attributes(path):
    return os.stat(path).st_mode, {name: os.getxattr(path, name) for name in os.listxattr(path)}


def test_rekey_keeps_an_access_list_and_adds_none(data):
    owner, named_user, group, mask, others = 0x01, 0x02, 0x04, 0x10, 0x20
    entries = [(owner, 6, -1), (named_user, 6, 65534), (group, 0, -1), (mask, 6, -1), (others, 0, -1)]
    access_list = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    names = ["data.mdpc", shutil.copy("data.mdpc", "plain.mdpc")]
    try:
        os.setxattr("data.mdpc", "system.posix_acl_access", access_list)
        os.setxattr("data.mdpc", "user.note", b"keep")
        os.setxattr(".", "system.posix_acl_default", access_list)
    except OSError:
        pytest.skip("this file system has no access lists or no attributes")
    before = [attributes(name) for name in names]
    assert run("rekey", "-f", "-i", "key", *NEW, *names).message == ""
    assert [attributes(name) for name in names] == before


def test_a_tree_is_rekeyed_past_its_bad_files_and_not_through_links(data):
    os.makedirs("tree/deep")
    for name in ("tree/a.mdpc", "tree/deep/unnamed", "tree/z.mdpc"):
        shutil.copy("data.mdpc", name)
    shutil.copyfile(VECTORS / "wrong-suite.mdpc", "tree/foreign.mdpc")
    Path("tree/broken.mdpc").write_text("not a ciphertext")
    Path("tree/notes").write_text("plain")
    Path("tree/link.mdpc").symlink_to("../data.mdpc")
    before = snapshot()
    told = run("rekey", "-i", "key", *NEW, "--dry-run", "tree", status=4).stdout.decode()
    assert "tree/deep/unnamed: would write a new header" in told and snapshot() == before

    result = run("rekey", "-i", "key", *NEW, "tree", "tree/a.mdpc", status=4)
    assert "tree/broken.mdpc" in result.message and "of 5 files failed" in result.message
    assert snapshot().keys() == before.keys()
    for name in ("tree/a.mdpc", "tree/deep/unnamed", "tree/z.mdpc"):
        assert readers(name) == {"new"}
    for name in ("tree/notes", "tree/broken.mdpc", "data.mdpc"):
        assert Path(name).read_bytes() == before[name]


def test_a_passphrase_s_file_is_encrypted_again_and_never_shared():
    shutil.copyfile(VECTORS / "passphrase.mdpc", "file")
    Path("phrase").write_text(PHRASE)
    old, contents = Path("file").read_bytes(), run("decrypt", "--passphrase-file", "phrase", "file").stdout
    assert "--add" in run("rekey", "--passphrase-file", "phrase", *NEW, "--add", "file", status=2).message
    run("rekey", "--passphrase-file", "phrase", *NEW, "file")
    assert run("decrypt", "-i", KEYS / "stranger.key", "file").stdout == contents
    assert Path("file").read_bytes()[-32:] != old[-32:]


def test_rekey_leaves_alone_what_it_cannot_do_whole(data):
    text = run("encrypt", "-ar", "key.pub", "data").stdout
    Path("mail").write_bytes(text + b"\nRegards\n")
    Path("cut").write_bytes(Path("data.mdpc").read_bytes()[:-1])
    run("encrypt", "--raw", "-ar", "key.pub", "-o", "raw", "data")
    before = snapshot()
    assert "other text" in run("rekey", "-i", "key", *NEW, "mail", status=4).message
    assert "cut short" in run("rekey", "-i", "key", *NEW, "--full", "cut", status=4).message
    assert "raw message" in run("rekey", "-i", "key", *NEW, "raw", status=4).message
    assert "raw: a raw message" in run("rekey", "-i", "key", *NEW, "--dry-run", ".", status=4).message
    assert "also an input" in shell("mdpc rekey -i key -r key.pub --dry-run data.mdpc >> data.mdpc", 1).message
    for wrong in (
        [*NEW, "-"],
        [*NEW],
        ["data.mdpc"],
        [*NEW, "--add", "--full", "data.mdpc"],
        [*NEW, "data.mdpc", "key.pub"],
    ):
        run("rekey", "-i", "key", *wrong, status=2)
    assert snapshot() == before


def test_rekey_stops_at_the_limit_of_recipients(data):
    keys = b"".join(run("keygen", "-s", "mdpc-80", "-o", "-").stdout for _ in range(32))
    Path("many.pub").write_bytes(run("pubkey", "-i", "-", input=keys).stdout)
    for _ in range(31):
        run("rekey", "-i", "key", "-r", "many.pub", "--add", "data.mdpc")
    assert "1,024" in run("rekey", "-i", "key", "-r", "many.pub", "--add", "data.mdpc", status=4).message
    assert json.loads(run("inspect", "--json", "data.mdpc").stdout)[0]["recipients"] == 993
    assert readers("data.mdpc") == {"old"}


@pytest.mark.parametrize("mode", [[], ["--full"]])
def test_rekey_and_verify_with_a_board(mode, data):
    with VirtualBoard():
        run("board", "import", "--device", "board", "-i", "key")
        run("verify", "--device", "board", "data.mdpc")
        run("rekey", "--device", "board", *NEW, *mode, "data.mdpc")
        run("verify", "--device", "board", "data.mdpc", status=3)
    assert run("decrypt", "-i", KEYS / "stranger.key", "data.mdpc").stdout == data


def test_passwd_adds_changes_and_removes_a_passphrase(key):
    plain = b"# Mine.\n" + Path("key").read_bytes()
    Path("key").write_bytes(plain)
    Path("one").write_text("one\n")
    Path("two").write_text("two\n")
    run("passwd", "-i", "key", "--new-passphrase-file", "one")
    assert Path("key").read_text().startswith("# Mine.\n-----BEGIN MDPC LOCKED")
    run("passwd", "-i", "key", "--passphrase-file", "one", "--new-passphrase-file", "two")
    before = snapshot()
    run("passwd", "-i", "key", "--passphrase-file", "one", "--remove", status=3)
    assert "no terminal" in run("passwd", "-i", "key", "--remove", status=3).message
    assert snapshot() == before
    run("passwd", "-i", "key", "--passphrase-file", "two", "--remove")
    assert (Path("key").read_bytes(), os.stat("key").st_mode & 0o777) == (plain, 0o600)


def test_passwd_on_a_terminal_keeps_the_key_after_a_slip():
    shutil.copyfile(KEYS / "locked.key", "key")
    with Terminal("mdpc passwd -i key") as terminal:
        terminal.answer("Passphrase for key: ", PHRASE)
        terminal.answer("New passphrase: ", "hunter2")
        terminal.answer("Repeat the passphrase: ", "hunter3")
        assert terminal.finish() == 2
    assert Path("key").read_bytes() == (KEYS / "locked.key").read_bytes()


def test_a_key_that_others_can_read_draws_a_warning(data):
    assert run("verify", "-i", "key", "data.mdpc").message == ""
    os.chmod("key", 0o640)
    assert "key: others can read" in run("verify", "-i", "key", "data.mdpc").message
