"""Nobody stops being a recipient, or stays one, without a word."""

import base64
import json
import os
import re
import shutil
from pathlib import Path

import pytest
from forging import unarmored
from harness import KEYS, VECTORS, Terminal, run, sample, shell, snapshot
from mangling import DAMAGED, FOREIGN, UNSEEN, one_line

MINE = (KEYS / "bike-l1-x25519.key.pub").read_text()
OTHER = (KEYS / "stranger.key.pub").read_text()
OTHER_SECRET = (KEYS / "stranger.key").read_text()
NEXT_LINE = MINE.count("\n") + 1

SKIPPED = {
    **{name: (mangle(OTHER), cause) for name, (mangle, cause) in UNSEEN.items()},
    **FOREIGN,
    "UTF-16 with its mark": (OTHER.encode("utf-16"), "UTF-16"),
    "no markers, on one line": (one_line(OTHER.split("-----")[2]).encode(), "markers"),
    "only the middle": ("".join(OTHER.splitlines(True)[3:-3]).encode(), "no markers"),
    "markers in lower case": (OTHER.replace("BEGIN", "begin").replace("END", "end").encode(), "markers"),
    "short lines with a prefix": (
        "".join(f"| {line}\n" for line in re.findall("[A-Za-z0-9+/]{40}", OTHER)).encode(),
        "markers",
    ),
    "after a comment without a line end": (("# Alice" + one_line(OTHER)).encode(), "commented out"),
    "age, after a hash": (b"0123456789abcdef" * 4 + b" " + FOREIGN["age"][0], "an age key"),
    "a name in lower case": (OTHER.replace("MDPC", "mdpc").encode(), "marker that was changed"),
    "binary": (unarmored(OTHER), "binary data"),
    "a mistyped label": (OTHER.replace("PUBLIC", "PUBLIK").encode(), "label"),
    "a secret key": (OTHER_SECRET.encode(), "a secret key"),
    "a locked key": ((KEYS / "locked.key").read_text().replace("AQ", "AR", 1).encode(), "a secret key"),
    "after a comment and an escape": (("# Bob\n" + OTHER).replace("\n", "\\n").encode(), "commented out"),
}


def recipients_of(ciphertext):
    return json.loads(run("inspect", "--json", input=ciphertext).stdout)[0]["recipients"]


@pytest.mark.parametrize("form", SKIPPED)
def test_a_skipped_key_draws_a_warning_and_stops_rekey(form, data):
    text, cause = SKIPPED[form]
    Path("team").write_bytes(MINE.encode() + text + b"\n" + (KEYS / "bike-l1.key.pub").read_bytes())
    result = run("encrypt", "-r", "team")
    (warning,) = result.message.splitlines()
    assert (
        f"warning: team: line {NEXT_LINE + text.startswith((b'# created', b'-----begin'))}: " in warning
        and cause in warning
    )
    assert recipients_of(result.stdout) == 2

    before = snapshot()
    message = run("rekey", "-q", "-i", "key", "-r", "team", "data.mdpc", status=4).message
    assert "team: line " in message and cause in message and "use -f" in message and snapshot() == before
    assert cause in run("rekey", "-f", "-i", "key", "-r", "team", "data.mdpc").message
    assert recipients_of(Path("data.mdpc").read_bytes()) == 2


@pytest.mark.parametrize("form", DAMAGED)
def test_a_damaged_key_among_others_is_an_error(form):
    mangle, cause = DAMAGED[form]
    assert cause in run("encrypt", "-r", "-", "/dev/null", input=MINE.encode() + mangle(OTHER), status=4).message


@pytest.mark.parametrize("second", [OTHER.encode(), b"\xfe\xff" + OTHER.encode("utf-16-be")])
def test_a_key_after_one_in_utf16(second):
    Path("team").write_bytes(MINE.encode("utf-16") + second)
    assert f"line {NEXT_LINE}: a key is not in the UTF-16" in run("encrypt", "-r", "team").message


def test_each_skipped_key_is_named_up_to_a_limit():
    for count, warnings in ((3, 3), (200, 32)):
        Path("team").write_text(MINE + OTHER.replace("-----", "—") * count)
        assert len(set(run("encrypt", "-r", "team").message.splitlines())) == warnings


def test_mangled_ciphertexts_do_not_use_up_that_limit():
    Path("team").write_text(MINE + ((VECTORS / "armor-clean.txt").read_text() * 40 + OTHER).replace("-----", "—"))
    assert "a key has typographic dashes" in run("encrypt", "-r", "team").message


def test_a_force_that_was_given_for_a_skipped_key_hides_no_lock_out(data):
    Path("team").write_text(OTHER + MINE.replace("-----", "—"))
    assert "will be locked out" in run("rekey", "-f", "-i", "key", "-r", "team", "data.mdpc").message


def test_other_commands_tell_of_a_skipped_key(data):
    Path("team").write_text(MINE + OTHER.replace("-----", "—"))
    Path("key").write_text(Path("key").read_text() + OTHER_SECRET.replace("-----", "—"))
    for command in ("inspect team", "inspect key", "pubkey key", "passwd --remove key", "verify -i key data.mdpc"):
        assert run(*command.split()).message.count("typographic dashes") == 1


@pytest.mark.parametrize(
    "other",
    [
        "# " + one_line(OTHER),
        "  # left the team: " + one_line(OTHER),
        "# " + OTHER.replace("\n", "\\n") + "\n",
        "".join("# " + line for line in OTHER.splitlines(True)),
        "".join("#" + line for line in OTHER_SECRET.splitlines(True)),
        "# " + FOREIGN["SSH"][0].decode(),
        (KEYS / "bike-l1-x25519.key").read_text(),
        (KEYS / "locked.key").read_text(),
        (VECTORS / "armor-clean.txt").read_text(),
        "See SENDBEGIN and ENDBEGIN, and BEGINEND.\n",
        "Keys start with BEGIN MDPC PUBLIC KEY.\n" + "SHA256:Vl//EVwZMuobCNwY/GoB48cgZ70FY3tLtE9rfW52Pi8\n",
        "-----BEGIN PGP SIGNATURE-----\n\n" + ("c2lnbmVk" * 8 + "\n") * 20 + "-----END PGP SIGNATURE-----\n",
    ],
    ids=lambda text: text[:28],
)
@pytest.mark.parametrize("encoding, line_end", [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n")])
def test_comments_and_harmless_text_are_passed_over(other, encoding, line_end):
    Path("team").write_bytes((other + MINE + other).replace("\n", line_end).encode(encoding))
    result = run("encrypt", "-r", "team")
    assert (recipients_of(result.stdout), result.message) == (1, "")


def test_inspect_passes_over_comments_too():
    Path("team").write_text("".join("# " + line for line in (OTHER_SECRET + OTHER).splitlines(True)) + MINE)
    assert [key["kind"] for key in json.loads(run("inspect", "--json", "team").stdout)] == ["public_key"]


def test_a_list_in_a_variable_keeps_its_comments():
    Path("team").write_text(f"# Me\n{MINE}# {one_line(OTHER)}".replace("\n", "\\n") + "\n")
    result = run("encrypt", "-r", "team")
    assert (recipients_of(result.stdout), result.message) == (1, "")


def test_a_comment_after_a_file_without_its_last_line_end():
    result = run("encrypt", "-r", MINE.strip() + "# " + one_line(OTHER))
    assert (recipients_of(result.stdout), result.message) == (1, "")


def test_a_list_of_nothing_but_comments():
    assert "is a comment" in run("encrypt", "-r", "# " + one_line(OTHER), status=4).message


@pytest.mark.parametrize("padding", [300, 70_000, 3_000_000])
@pytest.mark.parametrize("form", ["armor", "UTF-16", "dashes", "base64", "raw", "binary"])
def test_rekey_does_not_pass_over_a_ciphertext_after_text(form, padding, key):
    armor = run("encrypt", "-ar", "key.pub").stdout.decode()
    text = "Привет всем,\n" * (padding // 20)
    os.mkdir("tree")
    Path("tree/mail").write_bytes(
        {
            "armor": (text + armor).encode(),
            "UTF-16": ("Dear all,\n" * (padding // 10) + armor).encode("utf-16"),
            "dashes": (text + armor.replace("-----", "—")).encode(),
            "base64": base64.encodebytes((text + "x" * (padding % 7) + armor).encode()),
            "raw": text.encode() + run("encrypt", "--raw", "-ar", "key.pub").stdout,
            "binary": text.encode() + run("encrypt", "-r", "key.pub").stdout,
        }[form]
    )
    message = run("rekey", "-i", "key", "-r", "key.pub", "tree", status=4).message
    assert "tree/mail: " in message and "--raw" not in message


@pytest.mark.parametrize("armor, lost", [([], 1), (["-a"], 512)])
def test_nor_over_one_whose_start_is_damaged(armor, lost, key):
    os.mkdir("tree")
    Path("tree/file").write_bytes(bytes(lost) + run("encrypt", *armor, "-r", "key.pub").stdout[lost:])
    assert "tree/file: damaged" in run("rekey", "-i", "key", "-r", "key.pub", "tree", status=4).message


def test_rekey_names_the_other_ways_to_a_ciphertext_and_nothing_else(data):
    shell("mkdir -p tree/sub outside; cp data.mdpc tree/a; cp data.mdpc tree/.a.mdpc-tmp-x; cd tree")
    for name, target in {
        "file": "../data.mdpc",
        "folder": "../outside",
        "in": "a",
        "up": "sub",
        "p": "../data",
    }.items():
        Path("tree", name).symlink_to(target)
    Path("tree/manual").write_text("Some text.\n" * 50 + "It starts with -----BEGIN MDPC RAW MESSAGE-----.\n")
    Path("tree/photo").write_bytes(sample(2_000_000))
    lines = run("rekey", "-i", "key", "-r", "key.pub", "tree").message.splitlines()
    assert [line.split(": ")[2] for line in lines] == ["tree/.a.mdpc-tmp-x", "tree/file", "tree/folder"]


def test_locking_oneself_out_draws_one_warning(data):
    shutil.copy("data.mdpc", "twin")
    rekey = ["rekey", "-i", "key", "-r", KEYS / "stranger.key.pub", "data.mdpc", "twin"]
    for harmless in (["--add"], ["-r", "key.pub"]):
        assert run(*rekey, *harmless).message == ""
    for options in (["--dry-run"], []):
        (warning,) = run(*rekey, *options).message.splitlines()
        assert "data.mdpc: the key that opened it, key (SHA256:" in warning and "--add" in warning


@pytest.mark.parametrize("options, answer, status", [("", "n", 1), ("", "y", 0), ("-f", None, 0), ("--add", None, 0)])
def test_and_a_question_on_a_terminal(options, answer, status, data):
    shutil.copy("data.mdpc", "twin")
    before = snapshot()
    with Terminal(f"mdpc rekey {options} -i key -r {KEYS}/stranger.key.pub data.mdpc twin") as terminal:
        if answer:
            terminal.answer("[y/N] ", answer)
        assert terminal.finish() == status
    assert [snapshot()[name] == before[name] for name in ("data.mdpc", "twin")] == [status == 1] * 2


def test_a_job_in_the_background_is_not_stopped_by_the_question(data):
    with Terminal(f"set -m; mdpc rekey -i key -r {KEYS}/stranger.key.pub data.mdpc & wait $!") as terminal:
        assert terminal.finish() == 0 and b"warning" in terminal.screen


def test_giving_up_a_passphrase_is_told_too(key):
    shutil.copyfile(VECTORS / "passphrase.mdpc", "file")
    result = run("rekey", "--passphrase-file", "-", "-r", "key.pub", "file", input="café au lait".encode())
    assert "the passphrase will no longer open it" in result.message


@pytest.mark.parametrize("armor", ["", "-a"])
def test_replacing_a_file_with_one_for_fewer(armor, data):
    encrypt = f"mdpc encrypt {armor} -f -o out -r key.pub data"
    assert shell(f"{encrypt}; {encrypt}; {encrypt} -r {KEYS}/stranger.key.pub").message == ""
    assert "out: it had 2 recipients, and the file that replaces it has 1" in shell(encrypt).message


def test_replacing_a_file_for_someone_else_with_one_for_the_default_key(data, monkeypatch):
    monkeypatch.setenv("MDPC_KEY", "key")
    shutil.copyfile(VECTORS / "passphrase.mdpc", "out")
    assert "out: it was for another recipient (passphrase)" in run("encrypt", "-fo", "out", "data").message
    assert run("encrypt", "-fo", "out", "data").message == ""


@pytest.mark.parametrize("old", ["echo pw", "cat data"])
@pytest.mark.parametrize("source, hint", [("< <(false)", "--exec would"), ("--exec -- true", "true wrote nothing")])
def test_replacing_a_file_with_an_empty_one(old, source, hint, data):
    encrypt = "mdpc encrypt -f -o out -r key.pub"
    assert shell(f"{encrypt} {source}; {old} | {encrypt}").message == ""
    message = shell(f"{encrypt} {source}").message
    assert "out: the file that replaces it holds no data" in message and hint in message


def test_an_empty_file_may_stay_empty(data):
    assert shell(": > e; mdpc encrypt -Or key.pub e; mdpc encrypt -fOr key.pub e").message == ""
    assert "holds no data" in shell("mdpc encrypt -fo data.mdpc -r key.pub e").message
