"""`mdpc edit`: whom the file is for afterwards, where its plaintext lies, and that no way out loses anything."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import KEYS, PATIENCE, PHRASE, VECTORS, Terminal, run, sample, script, shell, snapshot, start, wait_until

FILE = "app.yaml.mdpc"
OTHER = KEYS / "bike-l1.key"
APPEND = ["--exec", "--", "sed", "$a two"]


@pytest.fixture(autouse=True)
def file(key, monkeypatch):
    monkeypatch.setenv("MDPC_KEY", os.path.abspath("key"))
    run("encrypt", "-o", FILE, input=b"one\n")


@pytest.fixture
def editor(monkeypatch):
    """Sets the editor's body. It notes its file's path in `seen`, and that must be gone after the test."""
    yield lambda body: monkeypatch.setenv("EDITOR", shlex.quote(script("my editor", f'printf %s "$1" > seen; {body}')))
    assert not Path("seen").exists() or not Path(Path("seen").read_text()).parent.exists()


def text_of(path=FILE, *options):
    return run("decrypt", *options, path).stdout


def rescued(message):
    (path,) = shlex.split(re.search(r"kept, encrypted, in (.*)", message)[1])
    assert Path(path).stat().st_mode & 0o777 == 0o600
    return Path(path)


@pytest.mark.parametrize("armor", [[], ["-a"]])
def test_an_edit_keeps_armor_mode_and_link_under_a_new_file_key(armor, editor):
    run("encrypt", *armor, "-fo", FILE, input=b"one\n")
    os.chmod(FILE, 0o640)
    os.symlink(FILE, "link.yaml.mdpc")
    old = Path(FILE).read_bytes()
    editor('stat -c %a "$1" "${1%/*}" > modes; stat -fc %T "$1" >> modes; sed -i \'$a two\' "$1"')
    result = run("edit", "link.yaml.mdpc", umask=0o027)
    assert (result.stdout, result.message, text_of()) == (b"", "", b"one\ntwo\n")
    assert Path("seen").read_text().endswith("/link.yaml") and Path("modes").read_text() == "600\n700\ntmpfs\n"
    new = Path(FILE).read_bytes()
    assert new.startswith(b"-----BEGIN") == bool(armor) and os.stat(FILE).st_mode & 0o777 == 0o640
    assert Path("link.yaml.mdpc").is_symlink()
    if not armor:  # The old header does not open the new payload.
        run("decrypt", input=old[:-64] + new[-64:], status=4)


def test_visual_comes_first_and_a_name_stays_text(monkeypatch):
    monkeypatch.setenv("EDITOR", "false")
    monkeypatch.setenv("VISUAL", "echo new >>")
    for name in ("a'$(touch ran)\" b.mdpc", "-x", "...mdpc", ".mdpc", "n" * 255):
        run("edit", "--", name)
        assert text_of(f"./{name}") == b"new\n"
    assert not Path("ran").exists()


@pytest.mark.parametrize("size", [1, 3_000_000])
def test_a_filter_may_read_all_or_nothing_of_any_data(size):
    run("encrypt", "-fo", FILE, input=sample(size))
    run("edit", FILE, "--exec", "--", "sh", "-c", 'cat; echo "$0"', "*")
    assert text_of() == sample(size) + b"*\n"
    run("edit", FILE, "--exec", "--", "head", "-c", str(size), "/dev/zero")
    assert text_of() == bytes(size)


@pytest.mark.parametrize(
    "body, status, cause",
    [
        ("true", 0, "unchanged"),
        ('cp "$1" "$1~"; mv "$1~" "$1"; mkdir -p "$1.d/e"; ln -s "$PWD" "$1.d/e/l"; chmod 0 "$1.d"', 0, "unchanged"),
        ('echo two >> "$1"; exit 3', 1, "status 3"),
        ('echo two >> "$1"; kill -9 $$', 1, "nothing was changed"),
        ('rm "$1"', 1, "removed the text"),
        ('rm "$1"; mkfifo "$1"', 1, "removed the text"),
        (': > "$1"', 1, "-f saves it"),
    ],
)
def test_an_editor_that_leaves_the_file_as_it_was(body, status, cause, editor):
    editor(body)
    before, inode = snapshot(), os.stat(FILE).st_ino
    assert cause in run("edit", FILE, status=status).message
    assert snapshot() == before | {"seen": Path("seen").read_bytes()} and os.stat(FILE).st_ino == inode


@pytest.mark.parametrize(
    "command, status", [("cat", 0), ("sh -c 'echo two; false'", 1), ("no-such-program", 1), ("true", 1), ("yes", 4)]
)
def test_a_command_that_leaves_the_file_as_it_was(command, status):
    before = snapshot()
    run("edit", FILE, "--exec", "--", *shlex.split(command), status=status)
    assert snapshot() == before


@pytest.mark.parametrize("name", [FILE, "new"])
def test_an_empty_text_needs_a_yes(name):
    for answer, status in (("n", 1), ("y", 0)):
        before = snapshot()
        with Terminal(f"mdpc edit {name} --exec -- true") as terminal:
            terminal.answer("[y/N] ", answer)
            assert terminal.finish() == status and (snapshot() == before) == bool(status)
    assert text_of(name) == b"" and "unchanged" in run("edit", name, "--exec", "--", "cat").message
    run("edit", name, "--exec", "--", "echo")
    run("edit", "-f", name, "--exec", "--", "true")
    assert text_of(name) == b""


def test_a_single_stanza_goes_back_to_what_opened_it():
    Path("phrase").write_text(PHRASE)
    run("encrypt", "-r", f"{OTHER}.pub", "-o", "other", input=b"one\n")
    run("edit", "-i", "key", "-i", OTHER, "other", *APPEND)
    assert text_of("other", "-i", OTHER) == b"one\ntwo\n" and run("decrypt", "other", status=3)

    shutil.copyfile(VECTORS / "passphrase.mdpc", "diary")
    with Terminal("mdpc edit diary --exec -- echo new") as terminal:
        terminal.answer("Passphrase: ", PHRASE)
        assert terminal.finish() == 0
    assert text_of("diary", "--passphrase-file", "phrase") == b"new\n"

    run("unlock", "-i", OTHER)
    run("edit", "other", *APPEND)
    assert text_of("other", "-i", OTHER) == b"one\ntwo\ntwo\n"


def test_a_board_is_free_while_the_editor_runs(editor):
    Path("pin").write_text("1234")
    editor('mdpc board info --device board >> "$1"')
    with VirtualBoard():
        run("board", "import", "--device", "board", "-i", OTHER)
        run("board", "pin", "--device", "board", "--pin-file", "pin")
        for _ in ("created", "changed"):
            with Terminal("mdpc edit --device board card") as terminal:
                terminal.answer("PIN for board", "1234")
                assert terminal.finish() == 0
    assert text_of("card", "-i", OTHER).count(b"slot 0") == 2


def test_whom_a_new_file_is_for(monkeypatch):
    Path("phrase").write_text(PHRASE)
    for name, options in enumerate(([], ["-i", OTHER], ["--passphrase-file", "phrase"])):
        run("edit", "-a", *options, str(name), "--exec", "--", "echo", "new")
        assert text_of(str(name), *options) == b"new\n" and Path(str(name)).read_text().startswith("-----BEGIN")
        assert run("decrypt", str(name), status=3 if options else 0)
    monkeypatch.setenv("MDPC_SECRET_KEY", OTHER.read_text())
    run("edit", "both", "--exec", "--", "echo")
    monkeypatch.delenv("MDPC_KEY")
    run("edit", "ci", "--exec", "--", "echo")
    assert text_of("both", "-i", "key") == text_of("ci", "-i", OTHER) == b"\n"


def test_new_recipients_and_those_who_are_left_out():
    run("edit", "-r", "key.pub", "-r", f"{OTHER}.pub", FILE, *APPEND)
    assert text_of() == text_of(FILE, "-i", OTHER) == b"one\ntwo\n"
    message = run("edit", "-r", f"{OTHER}.pub", FILE, *APPEND).message
    assert "will be locked out" in message and "has 2 recipients, and will have 1" in message
    run("edit", "-i", OTHER, "-p", "--passphrase-file", "-", FILE, *APPEND, input=b"new phrase")
    assert json.loads(run("inspect", "--json", FILE).stdout)[0]["suites"][0]["name"] == "passphrase"


REFUSED = {
    "two recipients": (f"mdpc encrypt -r key.pub -r {OTHER}.pub -o in key.pub", "in", 2, "give each with -r"),
    "another's": (f"mdpc encrypt -r {OTHER}.pub -o in key.pub", "in", 3, "no key fits"),
    "damaged": (f"head -c -1 {FILE} > in", "in", 4, "cut short"),
    "raw": ("mdpc encrypt --raw -ao in key.pub", "in", 4, "raw message"),
    "text after the armor": ("mdpc encrypt -a > in; echo Regards >> in", "in", 4, "other text"),
    "plaintext": ("echo hello > in", "in", 4, "mdpc encrypt"),
    "empty": ("touch in", "in", 4, "remove it"),
    "without its suffix": ("true", "app.yaml", 2, f"did you mean {FILE}"),
    "a command without --exec": ("true", f"{FILE} -- rev", 2, "needs --exec"),
    "a key": ("true", "key", 4, "key"),
    "huge": ("truncate -s 257M in", "in", 4, "256 MiB"),
    "a directory": ("mkdir in", "in", 1, "directory"),
    "no directory": ("true", "no/such", 1, "cannot create"),
    "a FIFO": ("mkfifo in", "in", 2, "plain file"),
    "standard input": ("true", "-", 2, "plain file"),
    "two files": ("true", f"{FILE} {FILE}", 2, "one file"),
    "no file": ("true", f"--exec -- cat {FILE}", 2, "one file"),
    "a research suite": (
        "mdpc keygen -qs lake --allow-insecure -o k; mdpc encrypt --allow-insecure -r k.pub -o in",
        "-i k in",
        2,
        "research",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_refused_before_the_editor_starts(case, editor):
    preparation, arguments, status, cause = REFUSED[case]
    shell(preparation)
    editor("true")
    assert cause in run("edit", *arguments.split(), status=status).message and not Path("seen").exists()


def test_no_editor_without_a_terminal():
    assert "$EDITOR" in run("edit", FILE, status=2).message


def test_no_place_in_memory_is_told_of_before_any_question(editor):
    unshare = "unshare --map-root-user --mount"
    if subprocess.run([*unshare.split(), "mount", "-t", "tmpfs", "none", "."], capture_output=True).returncode != 0:
        pytest.skip("this machine allows no mounts")
    editor("true")
    commands = f"""for place in /dev/shm /tmp; do
                     [ $(stat -fc %T $place) != tmpfs ] || mount -o remount,bind,ro $place
                   done
                   XDG_RUNTIME_DIR=/usr TMPDIR= mdpc edit {VECTORS}/passphrase.mdpc"""
    assert "no place in memory" in shell(f"{unshare} sh -ec {shlex.quote(commands)}", status=1).message
    assert not Path("seen").exists()


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM, signal.SIGRTMIN])
def test_a_signal_removes_the_plaintext_and_ends_the_editor(number, editor):
    editor('echo two >> "$1"; mkdir "$1.d"; cp "$1" "$1.d"; touch ready; sleep 1000')
    before = Path(FILE).read_bytes()
    with start("edit", FILE) as process:
        wait_until(Path("ready").exists)
        wait_until(lambda: subprocess.run(["pgrep", "-s", str(process.pid), "sleep"], capture_output=True).stdout)
        process.send_signal(number)
        process.communicate(timeout=PATIENCE)  # The editor has the pipes too.
    assert process.returncode == -number and Path(FILE).read_bytes() == before


def test_ctrl_c_is_for_the_editor(editor):
    editor("""trap 'echo two >> "$1"; exit 0' INT; echo ready; while :; do sleep 0.1; done""")
    with Terminal(f"exec mdpc edit {FILE}") as terminal:
        terminal.expect("ready")
        terminal.type("\x03")
        assert terminal.finish() == 0
    assert text_of() == b"one\ntwo\n"


@pytest.mark.parametrize(
    "name, meanwhile",
    [
        (FILE, f"mdpc edit {FILE} --exec -- echo theirs"),
        (FILE, f"echo theirs | mdpc encrypt > {FILE}"),
        (FILE, f"rm {FILE}"),
        ("new", "echo theirs | mdpc encrypt -o new"),
    ],
)
def test_edits_are_kept_if_another_program_came_first(name, meanwhile, editor):
    editor(f'echo ours > "$1"; {meanwhile}')
    message = run("edit", "-qf", name, status=1).message
    assert "meanwhile" in message and text_of(rescued(message)) == b"ours\n"
    assert not Path(name).exists() if "rm" in meanwhile else text_of(name) == b"theirs\n"


def test_edits_are_kept_elsewhere_if_the_directory_has_gone(editor):
    os.mkdir("folder")
    editor('echo ours > "$1"; rm -r folder')
    path = rescued(run("edit", "folder/new.txt.mdpc", status=1).message)
    assert path.parent == Path.home() and path.name.endswith("new.txt.mdpc") and text_of(path) == b"ours\n"


def test_edits_are_printed_if_no_disk_takes_them():
    before = snapshot()
    message = shell(f"ulimit -f 1; mdpc edit {FILE} --exec -- echo ours", status=1).message
    assert "block above" in message and snapshot() == before
    assert run("decrypt", input=message.encode()).stdout == b"ours\n"


def test_a_mode_that_is_set_meanwhile_stays(editor):
    editor(f'echo two >> "$1"; chmod 600 {FILE}')
    run("edit", FILE)
    assert os.stat(FILE).st_mode & 0o777 == 0o600


def test_no_passphrase_is_made_up_that_an_editor_would_wipe_off_the_screen(editor):
    editor("true")
    with Terminal(f"mdpc edit -p {FILE}") as terminal:
        terminal.answer("New passphrase: ", "")
        assert terminal.finish() == 2 and not Path("seen").exists()
