"""A passphrase or a PIN is what its owner thinks it is, or mdpc says how it is not."""

import base64
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import KEYS, PHRASE, VECTORS, Terminal, run, shell, snapshot
from mangling import FOREIGN

SECRET_KEY = (KEYS / "stranger.key").read_text()

REFUSED = [
    (SECRET_KEY.encode(), "armor marker"),
    (SECRET_KEY.encode("utf-16"), "armor marker"),
    (b"# Alice\n" + SECRET_KEY.encode(), "armor marker"),
    (SECRET_KEY.replace("-----", "—").encode(), "armor marker"),
    (b"-----BEGIN OPENSSH PRIVATE KEY-----\nb3Bl\n", "armor marker"),
    (base64.encodebytes(SECRET_KEY.encode()), "armor marker"),
    (FOREIGN["age's secret"][0], "above a key"),
    ("kettles \U000e0999\n".encode(), "Unicode"),
]
ODD = [
    (b'{   \n  "password": "kettles"\n}\n', "further lines"),
    ("kettles\r\n\r\nmore".encode("utf-16"), "further lines"),
    (b"kettles \n", "a space"),
    (b"\tkettles\n", "a space"),
    ("kettles\u00a0".encode(), "a space"),
    (b"ket\x01tles", "binary"),
    ("kettlés".encode("latin-1"), "not UTF-8"),
]


@pytest.mark.parametrize("text, cause", REFUSED)
def test_what_cannot_be_meant_is_refused(text, cause, key):
    Path("secret").write_bytes(text)
    with VirtualBoard():
        before = snapshot()
        for command in (
            "encrypt -o out --passphrase-file",
            "keygen -o new --passphrase-file",
            "passwd key --new-passphrase-file",
            "board pin --device board --new-pin-file",
        ):
            message = run(*command.split(), "secret", status=2).message
            assert "secret: " in message and cause in message and "kettles" not in message
        assert snapshot() == before


@pytest.mark.parametrize("text, cause", ODD)
def test_an_odd_new_pin_draws_a_warning_and_is_kept_as_it_is(text, cause):
    Path("pin").write_bytes(text)
    with VirtualBoard():
        message = run("board", "pin", "--device", "board", "--new-pin-file", "pin").message
        assert "warning: pin: the new PIN " in message and cause in message and "kettles" not in message
        assert run("board", "pin", "--device", "board", "--pin-file", "pin", "--remove").message == ""


def test_so_does_a_passphrase_from_a_pipe_or_a_terminal():
    assert "further lines" in shell("mdpc encrypt --passphrase-file <(echo '{'; echo '}') /dev/null").message
    with Terminal("mdpc encrypt -p -o out /dev/null") as terminal:
        terminal.answer("New passphrase: ", "kettles ")
        terminal.expect("has a space")
        terminal.answer("Repeat the passphrase: ", "kettles")
        assert terminal.finish() == 2


@pytest.mark.parametrize("text", ["nine green kettles\n\n \r\n", "пароль 🔑 漢字\n", "#1 kettle"])
def test_a_plain_one_draws_none(text):
    with VirtualBoard():
        assert run("board", "pin", "--device", "board", "--new-pin-file", "-", input=text.encode()).message == ""


@pytest.mark.parametrize("text, cause", [*ODD, (b"", "is empty"), (SECRET_KEY.encode(), "armor marker")])
def test_oddities_are_named_when_it_does_not_fit(text, cause):
    Path("secret").write_bytes(text)
    with VirtualBoard():
        run("board", "pin", "--device", "board", "--new-pin-file", "-", input=b"1234")
        for command in (
            f"decrypt {VECTORS}/passphrase.mdpc --passphrase-file",
            f"pubkey {KEYS}/locked.key --passphrase-file",
            "board pin --device board --remove --pin-file",
        ):
            message = run(*command.split(), "secret", status=3).message
            assert "from secret " in message and cause in message and "kettles" not in message


def test_nothing_is_trimmed_and_nothing_is_said_if_it_fits():
    decrypt = ["decrypt", "--passphrase-file", "-", VECTORS / "passphrase.mdpc"]
    run(*decrypt, input=f"{PHRASE} ".encode(), status=3)
    assert run(*decrypt, input=f"{PHRASE}\nuser: me\n".encode()).message == ""
    assert run(*decrypt, input=b"tea\n", status=3).message.endswith("wrong passphrase\n")


def test_the_rest_of_a_pipe_is_left_for_its_next_reader():
    script = f"printf '{PHRASE}\\nrest' | {{ mdpc verify --passphrase-file - {VECTORS}/passphrase.mdpc; cat; }}"
    assert shell(script).stdout == b"rest"
