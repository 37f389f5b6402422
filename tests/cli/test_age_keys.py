"""What age-plugin-mdpc prints, and what mdpc makes of those lines."""

import os
from pathlib import Path

import pytest
from age_client import held, pointer, recipient
from forging import armored_key, unarmored
from harness import KEYS, SIGNED, run, shell

SUITES = [f"bike-l{level}{partner}" for level in (1, 3, 5) for partner in ("", "-x25519")]


def plugin(arguments, status=0):
    return shell(f"age-plugin-mdpc {arguments}", status)


def lines(arguments):
    return plugin(arguments).stdout.decode().splitlines()


@pytest.mark.parametrize("suite", SUITES)
def test_the_three_lines(suite):
    assert lines(f"--identity {KEYS}/{suite}.key.pub") == [pointer(suite)]
    assert lines(f"--export - < {KEYS}/{suite}.key") == [held(suite)]
    printed = plugin(f"--recipient {KEYS}/{suite}.key.pub")
    assert printed.stdout.decode() == recipient(suite) + "\n"
    assert ("give it with -r" in printed.message) == (len(recipient(suite)) > 8192) == ("l5" in suite)


def test_the_default_key(key, monkeypatch):
    for option in ("--recipient", "--identity", "--export"):
        assert "there is no default key; make one with `mdpc keygen`" in plugin(option, 1).message
    monkeypatch.setenv("MDPC_KEY", "key")
    for _ in ("with its .pub", "without"):
        for option, line in (("--recipient", recipient), ("--identity", pointer), ("--export", held)):
            assert lines(option) == [line("bike-l1-x25519")] and plugin(option).message == ""
            assert "standard input is not read" in plugin(f"{option} < {KEYS}/bike-l1.key.pub").message
            beside = shell(f'MDPC_SECRET_KEY="$(cat {KEYS}/bike-l1.key)" age-plugin-mdpc {option}')
            assert beside.stdout.decode().split() == lines(option) and "$MDPC_SECRET_KEY is not read" in beside.message
        Path("key.pub").unlink(missing_ok=True)


def test_a_line_for_each_key():
    shell(
        f"cat {KEYS}/bike-l1.key.pub {KEYS}/bike-l3.key.pub > team.pub; cat {KEYS}/bike-l1.key {KEYS}/bike-l3.key >both"
    )
    shell(f"cat {SIGNED}/keys/signer.key >> both")
    assert lines("--recipient team.pub") == [recipient("bike-l1"), recipient("bike-l3")]
    assert lines('--identity "$(cat team.pub)"') == [pointer("bike-l1"), pointer("bike-l3")]
    assert lines("--export both") == [held("bike-l1"), held("bike-l3")]


def test_a_key_as_it_was_saved_or_pasted():
    for option, name, line in (("--recipient", "key.pub", recipient), ("--export", "key", held)):
        text = (KEYS / f"bike-l1.{name}").read_text()
        for form in (text.replace("\n", "\r\n").encode("utf-16"), text.replace("\n", " ").encode("utf-8-sig")):
            Path("saved").write_bytes(form)
            assert lines(f"{option} saved") == [line("bike-l1")]


def test_an_export_is_private_and_stays_locked(locked):
    assert "stays locked" in plugin("--export > exported").message
    assert Path("exported").read_text() == held("locked") + "\n"
    assert os.stat("exported").st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("", 2, "give one of --recipient, --identity and --export"),
        ("--recipient --export", 2, "give one of"),
        ("--recipient a b", 2, "one file of keys at most"),
        ("--generate", 2, "'--generate' is not expected here; see `age-plugin-mdpc --help`"),
        ("--recipient=key.pub", 2, "--recipient takes no value after =; a file follows a space"),
        ("--age-plugin=identity-v2", 2, "and not 'identity-v2'"),
        ("--age-plugin=identity-v1 key", 2, "takes no file"),
        ("--recipient missing", 1, "missing: "),
        (f"--recipient {KEYS}/bike-l1.key", 4, "use its .pub file"),
        (f"--export {KEYS}/bike-l1.key.pub", 4, "this is a public key"),
        (f"--export {KEYS}/mistyped.key", 4, "a character was changed"),
        (f"--recipient {SIGNED}/keys/signer.key.pub", 4, "this is a signing key"),
        (f"--export {SIGNED}/keys/signer.key", 4, "this is a signing key"),
        (f"--recipient {KEYS}/mdpc-128.key.pub", 2, "a key of mdpc-128 is not used with age"),
        (f"--identity <(cat {KEYS}/bike-l1.key.pub {KEYS}/mdpc-80.key.pub)", 2, "mdpc-80 is not used with age"),
        (f"--export {KEYS}/mdpc-256.key", 2, "mdpc-256 is not used with age"),
        ("--export other-seed", 4, "its fingerprint is not that of its seed"),
    ],
)
def test_refusals(arguments, status, cause):
    Path("other-seed").write_text(armored_key("SECRET", unarmored((KEYS / "bike-l1.key").read_text())[:35] + bytes(32)))
    refused = plugin(arguments, status)
    assert refused.stdout == b"" and refused.message.startswith("age-plugin-mdpc: ") and cause in refused.message


@pytest.mark.parametrize("option", ["--recipient", "--identity", "--export", "--age-plugin"])
def test_a_secret_key_in_place_of_a_file_is_not_repeated(option):
    text = (KEYS / "bike-l1.key").read_text()
    for secret, part in ((text, text.splitlines()[1][50:]), (held("bike-l1"), held("bike-l1")[80:100])):
        refused = shell(f"! age-plugin-mdpc {option} '{secret}'")
        assert refused.message and part not in refused.message and refused.stdout == b""


def test_mdpc_knows_these_lines(data):
    plugin("--export key > exported; age-plugin-mdpc --identity key.pub > pointer")
    for arguments in (["decrypt", "-i", "exported", "data.mdpc"], ["encrypt", "-r", recipient("bike-l1"), "data"]):
        assert "an mdpc key as age takes it" in run(*arguments, status=4).message
    plugin("--recipient key.pub | cat key.pub - > mixed")
    assert "an mdpc key as age takes it" in run("encrypt", "-r", "mixed", "data").message
    assert "it holds a key" in run("encrypt", "-r", "key.pub", "-f", "-o", "exported", "data", status=1).message
    run("encrypt", "-r", "key.pub", "-f", "-o", "pointer", "data")
