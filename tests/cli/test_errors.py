"""Bad input gets its exit status, and a message that names the cause."""

import shlex
from pathlib import Path

import pytest
from forging import armored, armored_key, unarmored
from harness import KEYS, SEGMENT, VECTORS, run, sample, shell, snapshot


@pytest.mark.parametrize(
    "command, status, cause",
    [
        ("encipher", 2, "encipher"),
        ("encrypt --fast data", 2, "--fast"),
        ("encrypt -r", 2, "--recipient"),
        ("encrypt -r key.pub -j 0 data", 2, "--jobs"),
        ("encrypt -r key.pub -o a -o b data", 2, "--output"),
        ("encrypt -r key.pub -o '' data", 2, "empty"),
        ("encrypt -r key.pub -f --output= data", 2, "empty value"),
        ("keygen -o -p", 2, "value is missing"),
        ("encrypt -r -a data", 2, "value is missing"),
        ("encrypt -r key.pub -p data", 2, "not to both"),
        ("encrypt -r key.pub --passphrase-file key data", 2, "not to both"),
        ("encrypt --raw -p data", 2, "--raw"),
        (f"encrypt --raw -r key.pub -r {KEYS}/bike-l1.key.pub data", 2, "one recipient"),
        ("encrypt -r key.pub data data.mdpc", 2, "need -O"),
        ("encrypt -r key.pub -O", 2, "standard input"),
        ("encrypt -r key.pub -O -o out data", 2, "not both"),
        ("encrypt -p data", 2, "--passphrase-file"),
        ("encrypt --passphrase-file /dev/null data", 2, "empty"),
        ("decrypt -i key -O data", 2, ".mdpc"),
        ("decrypt -i -", 2, "both"),
        ("decrypt -i /dev/stdin", 2, "both"),
        ("keygen -s rsa -o new", 2, "bike-l3-x25519"),
        ("keygen new", 2, "new"),
        ("keygen -- new", 2, "new"),
        ("encrypt -r key.pub missing", 1, "missing: cannot open it: No such file"),
        ("encrypt -r missing data", 1, "missing: cannot open it"),
        ("encrypt -r key.pub .", 1, ".: it is a directory"),
        ("encrypt -r . data", 1, ".: it is a directory"),
        ("encrypt -r key.pub -f -o . data", 1, ".: it is a directory"),
        ("encrypt -r key.pub -o new/ data", 1, "new/: it is a directory"),
        ("encrypt -r key.pub -o nowhere/out data", 1, "nowhere/out: cannot create it"),
        ("decrypt data.mdpc", 1, "no default key"),
        ("encrypt -r key data", 4, "key: this is a secret key"),
        ("decrypt -i key.pub data.mdpc", 4, "key.pub: this is a public key"),
        ("decrypt -i data.mdpc key", 4, "data.mdpc: this is an encrypted file"),
        ("decrypt -i key key", 4, "key: this is a key"),
        ("decrypt -i key data", 4, "data: not an mdpc file"),
        ("decrypt -i key", 4, "standard input: it is empty"),
        ("decrypt -i /dev/zero data.mdpc", 4, "16 MiB"),
        ("decrypt -i key /dev/zero", 4, "decrypt --raw. Armor must start within the limit of 1 MiB"),
        ("encrypt --passphrase-file /dev/zero data", 4, "64 KiB"),
        ("encrypt -r age1ql3z7hjy54pw3hyww5ayyfg7 data", 4, "an age key"),
        (f"decrypt -i {KEYS}/mdpc-80.key data.mdpc", 3, "it is for bike-l1-x25519, and you gave mdpc-80"),
        (f"decrypt -i {KEYS}/stranger.key data.mdpc", 3, "encrypted to another key"),
        (f"decrypt -i {KEYS}/locked.key data.mdpc", 3, "no terminal"),
        (f"decrypt -i {KEYS}/mistyped.key data.mdpc", 4, "mistyped.key: line 1: the key is damaged"),
        (f"decrypt -i {KEYS}/begin-lost.key data.mdpc", 4, "line 8: an END marker has no BEGIN"),
        (f"decrypt -i key {VECTORS}/version-2.mdpc", 4, "version 2"),
        (f"decrypt -i key {VECTORS}/only-unknown-suite.mdpc", 3, "unknown suite 0xF"),
        (f"decrypt -i key {VECTORS}/armor-stray-character.txt", 4, "does not belong in base64"),
        (f"decrypt -i key {VECTORS}/armor-line-lost.txt", 4, "from about line 2,"),
        (f"decrypt -i key {VECTORS}/armor-two-files.txt", 4, "line 42: a second ciphertext"),
        (f"decrypt -i key {VECTORS}/raw-bike-l1-x25519.bin", 4, "--raw"),
    ],
)
def test_refusal(command, status, cause, data):
    before = snapshot()
    result = run(*shlex.split(command), status=status)
    assert cause in result.message
    (line,) = (line for line in result.message.splitlines() if "others can read" not in line)
    assert line.startswith("mdpc: ")
    assert result.stdout == b""
    assert snapshot() == before


@pytest.mark.parametrize(
    "mangle, cause",
    [
        (lambda file: file.replace(b"\r\n", b"\n"), "line ends"),
        (lambda file: file.replace(b"\n", b"\r\n"), "line ends"),
        (lambda file: file.decode("cp437").encode("utf-16"), "PowerShell"),
        (lambda file: file.decode("cp437").encode("utf-8-sig"), "PowerShell"),
        (lambda file: file.decode("utf-8", "replace").encode(), "PowerShell"),
        (lambda file: file.decode("cp437").encode("ascii", "replace"), "PowerShell"),
        (lambda file: b"Welcome!\n" + file, "starts at byte 9"),
        (lambda file: (VECTORS / "armor-clean.txt").read_bytes() + file, "starts at byte 2553"),
        (lambda file: file[:1000], "ends at byte 1000, inside its header"),
        (lambda file: file[:-1], "impossible length"),
        (lambda file: file[:20000] + b"!!!!" + file[20004:], f"bytes {1751 + SEGMENT} to {1750 + 2 * SEGMENT}"),
        (lambda file: b"age-encryption.org/v1\n-> X25519 " + sample(2_000_000), "an age file"),
        (lambda file: b"-----BEGIN AGE ENCRYPTED FILE-----\nYWdl\n-----END AGE ENCRYPTED FILE-----\n", "an age file"),
        (lambda file: b"-----BEGIN PGP MESSAGE-----\n\nhF4D\n-----END PGP MESSAGE-----\n", "OpenPGP"),
        (lambda file: b"ssh-ed25519 AAAA\n", "an SSH key"),
        (lambda file: b"-----BEGIN MDPC LATER THING-----\n-----END MDPC LATER THING-----\n", "not an mdpc file"),
        (lambda file: armored("ENCRYPTED FILE", file[1:]).encode(), "does not start as a file does"),
        (lambda file: b"\x85\x01\x8c\x03" + sample(500), "OpenPGP"),
        (lambda file: b"\x8c\x0d\x04\x09" + sample(500), "OpenPGP"),
        (lambda file: b"\xc1\x5e\x03" + sample(500), "OpenPGP"),
    ],
)
def test_mangled_and_foreign_files(mangle, cause, data):
    Path("input").write_bytes(mangle(Path("data.mdpc").read_bytes()))
    result = run("decrypt", "-i", "key", "-o", "out", "input", status=4)
    assert result.message.startswith("mdpc: input: ") and cause in result.message
    assert not Path("out").exists()


@pytest.mark.parametrize("prefix", [[], ["-o"], ["-r"], ["--bad"], ["-j"]])
def test_names_cannot_steer_the_terminal(prefix, key):
    name = b"no/\x1b[2J\n\xc2\x9b\xff\xe2\x80\xae{}\xc3\xa9"
    status = 2 if prefix in (["--bad"], ["-j"]) else 1
    message = run("encrypt", "-r", "key.pub", *prefix, name, status=status).message
    assert message[:-1].isprintable()
    assert prefix == ["--bad"] or r"no/\x1b[2J\x0a\xc2\x9b\xff\xe2\x80\xae{}é" in message


@pytest.mark.parametrize("command, status", [("encrypt -r", 4), ("decrypt -i", 2), ("decrypt", 2), ("decrypt --", 1)])
def test_a_secret_key_given_as_an_argument_is_not_repeated(command, status, key):
    text = Path("key").read_text()
    message = run(*command.split(), text, status=status).message
    assert not any(line in message for line in text.splitlines()[1:3])


@pytest.mark.parametrize(
    "command, status",
    [
        ("mdpc pubkey -i $(cat key)", 2),
        ("mdpc keygen -s $(cat key)", 2),
        ('mdpc pubkey -i "$(sed -n 2,3p key)"', 1),
        ('MDPC_KEY="$(cat key)" mdpc keygen', 2),
    ],
)
def test_nor_is_a_secret_key_that_the_shell_has_spilt(command, status, key):
    message = shell(command, status).message
    assert not any(line in message for line in Path("key").read_text().splitlines()[1:3])


def test_a_long_path_is_not_taken_for_a_key(key):
    path = "FAQ/" + "archive/" * 10 + "missing"
    assert path in run("verify", "-i", "key", path, status=1).message


def test_a_recipient_without_its_own_option_draws_a_warning(key):
    message = run("encrypt", "-r", "key.pub", KEYS / "stranger.key.pub").message
    assert "stranger.key.pub: " in message and "its own -r" in message
    assert run("encrypt", "-r", "key.pub", "key.pub").message == ""


def test_damage_in_armor_is_placed_by_line(data):
    assert "from about line 723," in shell("mdpc encrypt -ar key.pub data | sed 900d | mdpc decrypt -i key", 4).message


def test_closed_standard_descriptors(data):
    assert "cannot read" in shell("mdpc encrypt -r key.pub -o out <&-", 1).message
    assert "cannot write" in shell("mdpc encrypt -r key.pub data >&-", 1).message
    assert shell("mdpc decrypt -v -i key -o out data.mdpc 2>&- >&-; cat out").stdout == data


def test_the_label_decides_what_a_block_is(data):
    run("decrypt", "-i", "key", input=armored("RAW MESSAGE", Path("data.mdpc").read_bytes()).encode(), status=3)


def test_a_public_key_of_small_order(key):
    Path("weak").write_text(armored_key("PUBLIC", unarmored(Path("key.pub").read_text())[:-36] + bytes(32)))
    assert "keep nothing secret" in run("encrypt", "-r", "weak", "-o", "out", status=4).message
    assert not Path("out").exists()


def test_too_many_secret_keys(key):
    Path("key").write_text(Path("key").read_text() * 4097)
    assert "4,096" in run("passwd", "--remove", "-i", "key", status=4).message
