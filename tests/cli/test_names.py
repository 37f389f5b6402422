"""Keys with names, and public keys on one line."""

import json
import shutil
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import KEYS, Terminal, run

NAME = r"Zoë <zoe@example.org>, CORP\nord #2"
PUBLIC = (KEYS / "bike-l1.key.pub").read_text()
OTHER = (KEYS / "bike-l3.key.pub").read_text()


def names_in(contents):
    result = run("inspect", "--json", input=contents if isinstance(contents, bytes) else contents.encode())
    return [key.get("name") for key in json.loads(result.stdout)]


def title_of(path):
    (key,) = json.loads(run("inspect", "--json", path).stdout)
    return '{fingerprint} "{name}"'.format(**key)


def test_a_name_is_written_above_both_halves_and_shown_beside_the_fingerprint(data):
    made = run("keygen", "-C", NAME, "-s", "bike-l1-x25519", "-o", "zoe")
    for path in (Path("zoe"), Path("zoe.pub")):
        assert path.read_text().startswith(f"# {NAME}\n-----BEGIN MDPC ")
        assert names_in(path.read_text()) == [NAME]
        assert NAME in run("inspect", path).stdout.decode()
    assert run("pubkey", "zoe").stdout == Path("zoe.pub").read_bytes()

    sealed = run("encrypt", "-v", "-r", "zoe.pub", "-o", "sealed")
    for result in (
        made,
        sealed,
        run("decrypt", "-v", "-i", "zoe", "sealed"),
        run("decrypt", "-i", "zoe", "data.mdpc", status=3),
        run("keygen", "-o", "zoe", status=1),
        run("rekey", "-i", "zoe", "-r", "key.pub", "sealed"),
    ):
        assert title_of("zoe") in result.message


def test_a_locked_key_is_asked_for_by_its_name_and_keeps_it():
    Path("key").touch(0o600)
    Path("key").write_text("# work\n" + (KEYS / "locked.key").read_text())
    with Terminal("mdpc passwd --remove key") as terminal:
        terminal.answer(f"Passphrase for key ({title_of('key')}): ", "café au lait")
        assert terminal.finish() == 0
    assert Path("key").read_text().startswith("# work\n-----BEGIN MDPC SECRET KEY")


def test_a_boards_key_is_named_in_its_public_file():
    with VirtualBoard():
        run("keygen", "--device", "board", "-s", "bike-l1", "-C", "card", "-o", "card")
    assert names_in(Path("card.pub").read_text()) == ["card"]


@pytest.mark.parametrize(
    "name",
    ["", " a", "a\nb", "a\rb", "\x1b[2J", "a\u202eb", b"\xff", "a" * 201, "a --- -- b", "age1" + "q" * 58, PUBLIC],
    ids=lambda name: ascii(name)[:20],
)
def test_a_name_that_would_not_come_back_is_refused(name):
    assert "a key's name" in run("keygen", "-C", name, "-o", "key", status=2).message
    assert list(Path().iterdir()) == []


TWO = f"# Zoë\n{PUBLIC}#Bob \n{OTHER}"
SAVED = {
    "CR LF": TWO.replace("\n", "\r\n"),
    "CR": TWO.replace("\n", "\r"),
    "byte order mark": "\ufeff" + TWO,
    "UTF-16LE": ("\ufeff" + TWO).encode("utf-16-le"),
    "UTF-16BE": ("\ufeff" + TWO).encode("utf-16-be"),
    "quoted": "".join(f"> {line}\n" for line in TWO.splitlines()),
    "indented": "keys: |\n" + "".join(f"    {line}\n" for line in TWO.splitlines()),
    "escaped": TWO.replace("\n", r"\n"),
    "escaped CR LF": TWO.replace("\n", r"\r\n"),
    "joined by cat": TWO.replace("-\n#", "-#"),
    "below other comments": TWO.replace("#", "# A remark.\n#"),
}


@pytest.mark.parametrize("form", SAVED)
def test_names_survive_the_ways_in_which_files_are_saved(form):
    assert names_in(SAVED[form]) == ["Zoë", "Bob"]


@pytest.mark.parametrize(
    "above", ["# Team\n\n", "Bob\n", "#\n", "# ----------\n", "".join(f"# {line}\n" for line in OTHER.splitlines())]
)
def test_other_text_is_no_name(above):
    assert names_in(above + PUBLIC) == [None]


def test_a_secret_key_in_a_comment_is_never_shown():
    secret = (KEYS / "bike-l1.key").read_text().splitlines()
    assert names_in(f"# {''.join(secret[1:-1])}\n{PUBLIC}") == [None]


def test_a_long_name_is_cut_between_two_characters():
    assert names_in(f"# a{'é' * 5000}\n{PUBLIC}") == ["a" + "é" * 99]


def test_a_name_cannot_steer_a_terminal(data):
    Path("evil").touch(0o600)
    Path("evil").write_bytes("# \x1b[2J\u202e\x07".encode() + b"\xff\n" + (KEYS / "bike-l1.key").read_bytes())
    for command in ("inspect evil", "pubkey evil", "pubkey --one-line evil", "decrypt -i evil data.mdpc"):
        result = run(*command.split(), status=None)
        assert r"\x1b[2J\xe2\x80\xae\x07\xff" in (result.stdout + result.stderr).decode("ascii")
    assert names_in(Path("evil").read_bytes()) == ["\x1b[2J\u202e\x07\ufffd"]


def test_keys_on_one_line_serve_as_text_and_in_a_list():
    shutil.copy(KEYS / "bike-l1.key", "plain")
    for name in ("alice", "bob"):
        run("keygen", "-s", "bike-l1", "-C", name, "-o", name)
    lines = [run("pubkey", "--one-line", name).stdout.decode() for name in ("alice", "plain", "bob")]
    assert [line.count("\n") for line in lines] == [1, 1, 1]
    assert names_in("".join(lines) + OTHER) == ["alice", None, "bob", None]
    Path("team").write_text("".join(lines))
    for recipient in (lines[2].strip(), "team"):
        sealed = run("encrypt", "-r", recipient, input=b"note")
        assert sealed.message == "" and run("decrypt", "-i", "bob", input=sealed.stdout).stdout == b"note"


def test_no_break_spaces_around_a_name(key):
    line = run("pubkey", "--one-line", "key").stdout.decode().strip()
    for text in (f"{line} # Kim \n", f"# Kim\n{line}\n"):
        Path("pasted").write_text(text.replace(" ", "\u00a0"))
        assert json.loads(run("inspect", "--json", "pasted").stdout)[0]["name"] == "Kim"
