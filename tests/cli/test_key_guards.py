"""Keys are not lost, mistaken for one another, or shown."""

import base64
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import KEYS, VECTORS, Terminal, run, shell, snapshot
from mangling import DAMAGED, READABLE, UNSEEN


def fingerprint(path):
    return json.loads(run("inspect", "--json", path).stdout)[0]["fingerprint"]


@pytest.fixture
def default_key(key, monkeypatch):
    monkeypatch.setenv("MDPC_KEY", "key")


def test_keygen_over_a_key_says_what_would_be_lost(key):
    os.rename("key", "it's")
    before, old = snapshot(), fingerprint("it's")
    message = run("keygen", "-p", "-o", "it's", status=1).message
    assert old in message and "`mdpc passwd 'it'\\''s'`" in message and "-f" not in message.replace(old, "")
    assert snapshot() == before
    assert f"warning: it's: it already exists, and holds the secret key {old}" in run("keygen", "-fo", "it's").message
    assert fingerprint("it's") != old


@pytest.mark.parametrize("answer, status", [("", 1), ("y", 0)])
@pytest.mark.parametrize("place", ["new", "new.pub"])
def test_and_asks_on_a_terminal_even_with_force(place, answer, status, key):
    os.rename("key", place)
    before = snapshot()
    with Terminal("mdpc keygen -f -o new") as terminal:
        terminal.answer("Really replace it? [y/N] ", answer)
        assert terminal.finish() == status
    assert (snapshot() == before) == (status == 1)


def test_so_it_does_for_a_boards_key(key):
    keygen = "mdpc keygen -f -s bike-l1 --device board -o card"
    with VirtualBoard():
        shell(keygen)
        old = fingerprint("card.pub")
        with Terminal(keygen) as terminal:
            terminal.answer("Really replace it? [y/N] ", "n")
            assert terminal.finish() == 1
        assert f"Replaced:    {old}" in run("board", "import", "-f", "--device", "board", "-i", "key").message
        assert "will be lost" in shell(keygen).message


def test_keygen_speaks_of_a_backup_once_and_asks_nothing_without_a_key():
    with Terminal("echo junk > key; mdpc keygen -f -o key") as terminal:
        assert terminal.finish() == 0 and terminal.screen.count(b"backup") == 1
    with VirtualBoard():
        assert run("keygen", "--device", "board", "-o", "card").message.count("has no backup") == 1
    assert run("keygen", "-q", "-o", "-").message == ""


@pytest.mark.parametrize("command", ["pubkey", "passwd --remove", "board import -f --device board"])
def test_a_key_on_standard_input_is_not_taken_for_the_default(command, default_key):
    with VirtualBoard():
        message = shell(f"mdpc keygen -qo - | {{ mdpc {command}; cat > /dev/null; }}").message
        assert "standard input is not read, and the default key key is used" in message
        assert run(*command.split(), stdin=subprocess.DEVNULL).message == ""
        assert run(*command.split(), "--passphrase-file", "-").message == ""


def test_pubkey_and_passwd_take_the_key_as_an_argument(key):
    shutil.copyfile(KEYS / "locked.key", "locked")
    run("passwd", "--remove", "locked", "--passphrase-file", "-", input="café au lait".encode())
    assert shell("mdpc pubkey locked; mdpc pubkey - < key").stdout == Path("key.pub").read_bytes() * 2
    for command in ("pubkey", "passwd"):
        assert "one KEY" in run(command, "-i", "key", "locked", status=2).message


def test_a_missing_public_half_is_derived(default_key):
    os.remove("key.pub")
    assert shell("echo hi | mdpc encrypt | mdpc decrypt").stdout == b"hi\n"
    assert list(snapshot()) == ["key"]

    shutil.copyfile(KEYS / "locked.key", "key")
    assert "the key is locked" in run("encrypt", status=1).message
    with Terminal("echo hi | mdpc encrypt -o out") as terminal:
        terminal.answer("Passphrase for key: ", "café au lait")
        assert terminal.finish() == 0
    assert run("decrypt", "-i", KEYS / "bike-l1-x25519.key", "out").stdout == b"hi\n"


def test_a_board_is_not_needed_if_a_key_fits(data):
    run("encrypt", "--raw", "-r", "key.pub", "-o", "raw", "data")
    for command in ("decrypt data.mdpc", "decrypt --raw raw", "verify data.mdpc", "rekey -r key.pub data.mdpc"):
        assert run(*command.split(), "-i", "key", "--device", "absent").message == ""
        run(*command.split(), "-i", KEYS / "stranger.key", "--device", "absent", status=5)


def test_no_key_fits_names_the_keys(key):
    shutil.copy(KEYS / "mdpc-80.key", "other")
    with VirtualBoard():
        run("keygen", "--device", "board", "--slot", "2", "-s", "bike-l1", "-o", "card")
        for form in ([], ["--raw"]):
            sealed = run("encrypt", *form, "-r", KEYS / "stranger.key.pub").stdout
            message = run(
                "decrypt", *form, "-i", "key", "-i", "other", "--device", "board", input=sealed, status=3
            ).message
            for name, path in {"key": "key", "other": "other", "slot 2 of board": "card.pub"}.items():
                assert f" {name} ({fingerprint(path)})" in message
    Path("key").write_text(Path("key").read_text() * 20)
    assert run("decrypt", "--raw", "-i", "key", input=sealed, status=3).message.endswith(" and 12 more\n")


def spelled_secrets():
    text = (KEYS / "stranger.key").read_text()
    forms = {**READABLE, **{name: mangle for name, (mangle, _) in (DAMAGED | UNSEEN).items()}}
    spelled = {name: mangle(text) for name, mangle in forms.items()}
    age = b"AGE-SECRET-KEY-1" + b"QPZRY9X8GF2TVDW0S3JN54KHCE6MU" * 2
    spelled |= {"age": age, "age in base64": base64.b64encode(age), "a last line": text.splitlines()[2].encode()}
    spelled |= {
        "short lines": re.sub(b"(.{40})", b"\\1\n", base64.b64encode(text.encode())),
        "hexadecimal": text.encode().hex().encode(),
    }
    return {name: secret for name, secret in spelled.items() if b"\0" not in secret and "everywhere" not in name}


@pytest.mark.parametrize("form", spelled_secrets())
def test_no_message_repeats_a_secret_key(form, key):
    secret = spelled_secrets()[form]
    tail = secret[secret.find(b"-1Q") if form == "age" else -len(secret) * 2 // 3 :].decode("ascii", "ignore")
    parts = [tail[at : at + 20] for at in range(len(tail) - 20) if tail[at : at + 20].replace("/", "").isalnum()]
    assert parts
    results = [run("keygen", env=os.environb | {b"MDPC_KEY": secret}, status=None)]
    assert "not hold its text" in results[0].message
    for command in ("decrypt -i", "encrypt -r", "pubkey --", "passwd -i", "inspect --", "-d -i", "keygen -s"):
        results.append(run(*command.split(), secret, status=None))
    for result in results:
        assert not any(part in result.message for part in parts), result.message


@pytest.mark.parametrize("start", ["AQUARIUM", "AQ", "AQI", "backups/AQ1", "ARABIC", "BEGINNERS/PRIVATE/KEYS"])
def test_an_ordinary_long_path_is_shown(start, key):
    path = start + "/Photos/2026/SummerHoliday/IMG0001/originals/0123456789abcdef0123456789abcdef/missing"
    assert path + ": cannot open" in run("verify", "-i", path, "/dev/null", status=1).message


def test_appending_overwrites_nothing(data):
    shell("{ mdpc pubkey key; mdpc encrypt -ar key.pub data; } > mail; mdpc pubkey key >> log")
    shell("mdpc encrypt -ar key.pub data >> log; mdpc encrypt -r key.pub data >> log; mdpc decrypt -i key mail >> log")
    assert Path("log").read_bytes().endswith(data)
    shell("cp key keys; mdpc keygen -o - | mdpc encrypt -r key.pub | mdpc decrypt -i key >> keys")
    assert run("pubkey", "keys").stdout.count(b"BEGIN") == 2


@pytest.mark.parametrize("name", ["key", "key.pub"])
def test_but_it_does_not_bury_a_key_in_silence(name, key):
    before = Path(name).read_bytes()
    encrypt = f"head -c 2000000 /dev/zero | mdpc encrypt -r {KEYS}/stranger.key.pub"
    assert "buried" in shell(f"{encrypt} >> {name}", 1).message
    assert f"`head -c {len(before)}`" in shell(f"{encrypt} -a >> {name}").message
    assert Path(name).read_bytes().startswith(before)


@pytest.mark.parametrize(
    "contents, status",
    [
        ("echo Here it is:; cat key.pub", 0),
        ("sed 's/^/> /' key.pub; echo Thanks", 0),
        (f"cat key.pub {VECTORS}/armor-clean.txt", 0),
        ("echo It starts with; head -1 key.pub", 0),
        ("echo '# Team'; cat key.pub; echo '# and'; cat key.pub", 1),
        ("echo Alice:; cat key.pub; echo Bob:; cat key.pub", 1),
        ("for i in {1..100}; do cat key.pub; done", 1),
        ("echo Here it is:; cat key", 1),
        ("cat key.pub; head -c 2000000 /dev/zero | mdpc encrypt -ar key.pub; cat key", 1),
        ("base64 key", 1),
        ("(echo '# Al'; cat key) | base64", 1),
        ("sed -n 2,3p key", 1),
        ("sed s/-----/—/g key", 1),
        ("iconv -t utf-16le key", 1),
    ],
)
def test_force_replaces_a_quoted_public_key_and_no_other(contents, status, data):
    shell(f"{{ {contents}; }} > out")
    before = Path("out").read_bytes()
    run("decrypt", "-i", "key", "-f", "-o", "out", "data.mdpc", status=status)
    assert Path("out").read_bytes() == (before if status else data)
