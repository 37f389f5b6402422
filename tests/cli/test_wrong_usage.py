"""A slip or another tool's habit gets the command that was meant."""

import re
import shlex
from pathlib import Path

import pytest
from harness import run, shell, snapshot


def test_no_command_shows_the_help_and_writes_no_data():
    result = run(status=2)
    assert result.stdout == b"" and run("--help").stdout.decode().strip() in result.message


@pytest.mark.parametrize("words", ["help", "help encrypt", "help board pin", "version"])
def test_help_and_version_are_commands_too(words):
    first, *rest = words.split()
    assert run(first, *rest).stdout == run(*rest, "--" + first).stdout != b""


@pytest.mark.parametrize(
    "command, advice",
    [
        ("encrpyt data", "did you mean `mdpc encrypt`?"),
        ("dec data.mdpc", "`mdpc decrypt`"),
        ("Keygen", "`mdpc keygen`"),
        ("password", "`mdpc passwd`"),
        ("--keygen", "`mdpc keygen`"),
        ("board lsit", "`mdpc board list`"),
        ("frobnicate", "see `mdpc --help`"),
        ("--verison", "did you mean --version?"),
        ("encrypt --armour data", "did you mean --armor?"),
        ("encrypt --recipients key.pub data", "--recipient?"),
        ("encrypt --password=hunter2 data", "--passphrase?"),
        ("rekey --dryrun -r key.pub data.mdpc", "--dry-run?"),
        ("keygen -output new", "--output?"),
        ("keygen -force", "--force?"),
        ("keygen new", "put -o before it"),
        ("keygen -y key", "mdpc pubkey"),
        ("board import key", "put -i before it"),
        ("encrypt -r key.pub data out", "put -o before it"),
        ("decrypt -i key data.mdpc out", "put -o before it"),
        ("-r key.pub encrypt data", "options go after the command"),
        ("help decrpyt", "`mdpc decrypt`"),
        ("decrypt -r key.pub data.mdpc", "secret keys with -i"),
        ("rekey -R key.pub data.mdpc", "public keys with -r"),
        ("decrypt -p data.mdpc", "`mdpc decrypt data.mdpc`"),
        ("decrypt -p hunter2", "`mdpc decrypt FILE`"),
        ("-p -o out data", "`mdpc encrypt -p -o out data`"),
    ],
)
def test_advice(command, advice, data):
    before = snapshot()
    result = run(*shlex.split(command), status=2)
    assert advice in result.message and "hunter2" not in result.message and result.message.count("\n") == 1
    assert result.stdout == b"" and snapshot() == before


@pytest.mark.parametrize(
    "habit",
    [
        "-d -i key -o OUT data.mdpc",
        "--decrypt --identity=key --output OUT data.mdpc",
        "-dikey -o OUT data.mdpc",
        "decrypt -a -i key -o OUT data.mdpc",
        "encrypt -d -i key -o OUT data.mdpc",
        "-e -r key.pub -o OUT data",
        "-e -i key -o OUT -- data",
        "encrypt -i key.pub -o OUT data",
        "-aR key.pub -o OUT data",
        "encrypt --recipients-file key.pub -o OUT data",
    ],
)
def test_ages_habits_get_a_command_that_works(habit, data):
    name = "it's $(touch ran) *"
    message = run(*[name if word == "OUT" else word for word in habit.split()], status=2).message
    shell(re.search(r"use `(mdpc .*)`$", message)[1])
    result = Path(name).read_bytes()
    assert (result if "data.mdpc" in habit else run("decrypt", "-i", "key", input=result).stdout) == data
    assert not Path("ran").exists()
