"""`.mdpc-recipients`: which list counts, and that none does before its user has approved it."""

import os
import re
import shutil
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import KEYS, MDPC, Terminal, run, shell, snapshot

PEOPLE = {"Me": "bike-l1-x25519", "Ann": "bike-l1", "Bob": "stranger"}
LIST = Path("team/.mdpc-recipients")


def key_of(name):
    return KEYS / f"{PEOPLE[name]}.key"


def write_list(*names, path=LIST):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"# {name}\n" + Path(f"{key_of(name)}.pub").read_text() for name in names))


def readers_of(path):
    return {name for name in PEOPLE if run("verify", "-i", key_of(name), path, status=None).returncode == 0}


def approve(command="encrypt -fo team/a.mdpc data", answers="y", status=0):
    with Terminal(f"mdpc {command}") as terminal:
        for answer in answers:
            terminal.answer("[y/N] ", answer)
        assert terminal.finish() == status, terminal.screen
    return terminal.screen.decode()


@pytest.fixture(autouse=True)
def team(data, monkeypatch):
    monkeypatch.setenv("MDPC_KEY", os.path.abspath("key"))
    write_list("Me", "Ann")


def test_a_list_is_approved_once_and_serves_all_below_it():
    screen = approve()
    assert screen.count("added    SHA256:") == 2 and '"Ann"' in screen
    os.makedirs("team/deep/er")
    os.symlink("team/deep", "link")
    shutil.copy("data", "team/deep/b")
    assert run("encrypt", "-O", "team/deep/b", "data", "-f").message == ""
    run("encrypt", "-o", "link/er/c.mdpc", "--exec", "--", "echo")
    run("encrypt", "-o", "d.mdpc", cwd="team/deep")
    for path in ("team/a.mdpc", "team/deep/b.mdpc", "team/deep/er/c.mdpc", "team/deep/d.mdpc"):
        assert readers_of(path) == {"Me", "Ann"}
    assert readers_of("data.mdpc") == {"Me"}


def test_what_a_list_does_not_touch():
    Path("out").write_bytes(run("encrypt", cwd="team").stdout)
    run("encrypt", "-o", "../above", cwd="team")
    run("encrypt", "-o", "/dev/null", cwd="team")
    run("encrypt", "-r", f"{key_of('Bob')}.pub", "-o", "team/named")
    assert [readers_of(path) for path in ("out", "above", "team/named")] == [{"Me"}, {"Me"}, {"Bob"}]


@pytest.mark.parametrize("command", ["encrypt -fO data team/b", "rekey -f --full team", "edit -f team/a --exec -- rev"])
def test_an_unapproved_list_changes_nothing_and_says_how_to_go_on(command):
    shutil.copy("data.mdpc", "team/a")
    shutil.copy("data", "team/b")
    before = snapshot()
    assert f"add `-r {LIST.resolve()}`" in run(*command.split(), status=1).message
    approve(command, "n", status=1)
    assert snapshot() == before


def test_naming_the_list_approves_nothing():
    run("encrypt", "-r", LIST, "-o", "team/a")
    run("encrypt", "-o", "team/b", status=1)


def test_each_change_of_keys_or_path_is_asked_about():
    approve()
    write_list("Ann", "Me", "Ann")
    LIST.write_bytes(LIST.read_bytes().replace(b"Ann", b"Anne").replace(b"\n", b"\r\n"))
    run("encrypt", "-fo", "team/a.mdpc")
    shutil.copytree("team", "clone")
    run("encrypt", "-fo", "clone/a.mdpc", status=1)

    write_list("Me", "Bob")
    LIST.write_text(LIST.read_text().replace("Bob", "Bob\x1b[2K"))
    assert "1 added, 1 removed" in run("encrypt", "-fo", "team/a.mdpc", status=1).message
    added, removed = [line for line in approve().splitlines() if line.startswith("  ")]
    assert "added" in added and "Bob" in added and "\x1b" not in added and "removed" in removed and "Ann" in removed
    write_list("Me", "Ann")  # As when an old commit is checked out.
    run("encrypt", "-fo", "team/a.mdpc", status=1)


@pytest.mark.parametrize(
    "plant, status",
    [
        (lambda: LIST.touch(), 4),
        (lambda: LIST.mkdir(), 1),
        (lambda: os.mkfifo(LIST), 1),
        (lambda: LIST.symlink_to("nowhere"), 1),
        (lambda: LIST.symlink_to("/dev/stdin"), 1),
        (lambda: shutil.copy("key", LIST), 4),
    ],
)
def test_a_list_that_is_none_is_never_passed_over(plant, status):
    LIST.unlink()
    plant()
    assert LIST.name in run("encrypt", "-o", "team/a", status=status).message and not Path("team/a").exists()


def test_an_approval_that_cannot_be_kept_holds_for_the_run():
    Path(".config").touch()
    assert "only for this run" in approve() and readers_of("team/a.mdpc") == {"Me", "Ann"}


def test_a_departure():
    write_list("Me", "Ann", "Bob")
    write_list("Me", "Bob", path=Path("team/ops/.mdpc-recipients"))
    os.mkdir("team/.git")
    paths = ["team/a.mdpc", "team/ops/b.mdpc", "team/.git/object"]
    for path in paths:
        shutil.copy("data.mdpc", path)
    approve("rekey team", "yy")
    assert [readers_of(path) for path in paths] == [{"Me", "Ann", "Bob"}, {"Me", "Bob"}, {"Me"}]
    write_list("Me", "Bob")
    assert "removed  SHA256:" in approve("rekey --full team")
    assert [readers_of(path) for path in paths] == [{"Me", "Bob"}, {"Me", "Bob"}, {"Me"}]


def test_rekey_changes_nothing_unless_every_file_has_a_whole_list():
    approve()
    before = snapshot()
    assert "data.mdpc: rekey needs the new recipients" in run("rekey", ".", status=2).message
    assert snapshot() == before
    LIST.write_text(LIST.read_text() + Path(f"{key_of('Bob')}.pub").read_text().replace("-----", "—"))
    assert "would be left out" in run("rekey", "team", status=4).message
    assert "would be left out" in run("edit", "team/a.mdpc", "--exec", "--", "rev", status=4).message
    write_list("Ann")
    assert "put it on the list" in approve("rekey team", "yn", status=1)


def test_a_board_wraps_for_the_list_unless_a_slot_is_named():
    with VirtualBoard():
        run("board", "import", "--device", "board", "-i", key_of("Bob"))
        approve("encrypt --device board -o team/a data")
        run("encrypt", "--device", "board", "--slot", "0", "-o", "team/b")
    assert [readers_of(f"team/{name}") for name in "ab"] == [{"Me", "Ann"}, {"Bob"}]


def test_a_list_that_has_gone_is_a_change():
    inner = Path("team/ops/.mdpc-recipients")
    write_list("Me", "Bob", path=inner)
    approve()
    approve("encrypt -o team/ops/b data")
    inner.unlink()
    assert "has gone since" in run("rekey", "--full", "team", status=1).message
    assert re.search(r'added .*"Ann".*\n.*removed .*"Bob"', approve("rekey --full team", "n", status=1))
    assert readers_of("team/ops/b") == {"Me", "Bob"}
    approve("rekey --full team")
    run("encrypt", "-o", "team/ops/c")
    LIST.unlink()
    os.remove(run("encrypt", "-o", "team/d", status=1).message.split()[-1])  # It names the record.
    run("encrypt", "-o", "team/d")
    assert [readers_of(f"team/{name}") for name in ("ops/b", "ops/c", "d")] == [{"Me", "Ann"}, {"Me", "Ann"}, {"Me"}]


@pytest.mark.parametrize(
    "target, path", [("../team/a.mdpc", "link"), ("../team", "link/a.mdpc"), ("../data.mdpc", "link")]
)
def test_a_link_cannot_choose_the_list(target, path):
    approve()
    write_list("Bob", path=Path("clone/.mdpc-recipients"))
    os.symlink(target, "clone/link")
    before = snapshot()
    for command in (f"encrypt -fo clone/{path}", f"rekey clone/{path}", f"edit clone/{path} --exec -- rev"):
        assert "not under the list" in run(*command.split(), status=1).message
    assert snapshot() == before


def test_naming_a_list_does_not_open_up_a_folder_that_has_its_own():
    write_list("Me", path=Path("team/ops/.mdpc-recipients"))
    for path in ("team/a", "team/ops/b"):
        shutil.copy("data.mdpc", path)
    assert "team/ops/b: it has another list" in run("rekey", "--full", "-r", LIST, "team", status=1).message
    assert [readers_of(path) for path in ("team/a", "team/ops/b")] == [{"Me", "Ann"}, {"Me"}]


def test_rekey_warns_of_a_mode_that_does_not_suit_the_list():
    approve()
    assert "second stanza" in run("rekey", "--add", "--dry-run", "team").message
    assert run("rekey", "team").message == ""
    write_list("Me")
    assert "only --full locks" in approve("rekey team")


def test_a_departure_while_the_editor_is_open(monkeypatch):
    approve()
    shutil.copy(LIST, "before")
    write_list("Me", path=Path("after"))
    monkeypatch.setenv("EDITOR", f"cp after {LIST}; echo news >>")
    message = run("edit", "team/new", status=1).message
    (kept,) = Path().rglob("unsaved-*")
    assert kept.parent == Path() and kept.name in message and "list as it was" in message
    shutil.copy("before", LIST)
    assert "removed" in approve("edit team/new")
    assert readers_of("team/new") == {"Me"}


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can be another user")
def test_a_directory_above_that_is_closed():
    os.makedirs("closed/open")
    shutil.copy("key.pub", "closed/open")
    os.chmod("closed", 0o700)
    os.chmod("closed/open", 0o777)
    shutil.copy(MDPC, "closed/open")
    as_nobody = "cd closed/open; MDPC_KEY=key setpriv --reuid 65534 --regid 65534 --clear-groups ./mdpc"
    shell(f"{as_nobody} encrypt -o a")
    shell(f"{as_nobody} edit b --exec -- echo")
    write_list("Bob", path=Path("closed/open/.mdpc-recipients"))
    assert LIST.name in shell(f"{as_nobody} encrypt -o c", status=1).message
