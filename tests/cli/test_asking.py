"""Further tries on a terminal, a program that asks in its place, and passphrases that are made up."""

import re
import shutil
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import KEYS, PHRASE, VECTORS, Terminal, run, script

EXAMPLE = VECTORS / "passphrase.mdpc"
ASKING = [f"decrypt -o out {EXAMPLE}", f"pubkey {KEYS}/locked.key"]


@pytest.mark.parametrize("command", ASKING)
@pytest.mark.parametrize(
    "typed, status", [(["a", "b", PHRASE], 0), (["a", PHRASE], 0), (["a", "b", "c"], 3), (["a", ""], 3)]
)
def test_a_person_has_three_tries_or_gives_up(command, typed, status):
    with Terminal(f"mdpc -q {command}") as terminal:
        for text in typed:
            terminal.expect("Passphrase")
            terminal.answer(": ", text)
        assert terminal.finish() == status
        assert terminal.screen.count(b"try again") == len(typed) - 1 and terminal.echoes()


def test_a_passphrase_that_has_fitted_is_not_asked_for_again():
    run("encrypt", "--passphrase-file", "-", "-o", "b.mdpc", "/dev/null", input=b"other")
    for name in "ac":
        shutil.copy(EXAMPLE, f"{name}.mdpc")
    with Terminal("mdpc decrypt -O ?.mdpc") as terminal:
        terminal.answer("Passphrase: ", PHRASE)
        assert terminal.finish() == 3
    assert [Path(name).exists() for name in "abc"] == [True, False, True]


def test_a_file_has_one_try_even_on_a_terminal():
    with Terminal(f"mdpc decrypt --passphrase-file <(echo wrong) {EXAMPLE}") as terminal:
        assert terminal.finish() == 3 and b"again" not in terminal.screen


@pytest.fixture
def askpass(monkeypatch):
    """Sets the program's body. It notes its arguments in `asked`, and would swallow any input."""
    return lambda body: monkeypatch.setenv(
        "MDPC_ASKPASS", script("ask me", f'cat > /dev/null; printf "%s\\n" "$#" "$1" >> asked; {body}')
    )


@pytest.mark.parametrize("ending", ["", r"\n", r"\r\nmore\n"])
def test_askpass_gets_the_prompt_and_leaves_the_input_alone(askpass, ending, key):
    askpass(f"printf '{PHRASE}{ending}'")
    Path("$(touch ran)").write_bytes((KEYS / "locked.key").read_bytes())
    sealed = run("encrypt", "-r", "key.pub", input=bytes(300_000)).stdout
    assert run("decrypt", "-i", "$(touch ran)", input=sealed).stdout == bytes(300_000)
    assert Path("asked").read_text() == "1\nPassphrase for $(touch ran): \n" and not Path("ran").exists()


def test_askpass_gives_a_new_passphrase_twice(askpass):
    askpass("echo hunter2")
    sealed = run("encrypt", "-p", input=b"diary").stdout
    assert run("decrypt", input=sealed).stdout == b"diary"
    assert Path("asked").read_text().splitlines()[1::2] == [
        "New passphrase: ",
        "Repeat the passphrase: ",
        "Passphrase: ",
    ]


@pytest.mark.parametrize(
    "body, cause",
    [(f"echo {PHRASE}; exit 1", "status 1"), ("yes", "64 KiB"), ("kill -9 $$", "signal 9"), ("echo", "empty")],
)
def test_askpass_without_an_answer(askpass, body, cause):
    askpass(body)
    assert cause in run("decrypt", EXAMPLE, status=3).message
    assert cause in run("encrypt", "-p", "-o", "out", status=2).message
    assert Path("asked").read_text().count("assphrase") == 2 and not Path("out").exists()


def test_a_missing_askpass_is_named(monkeypatch):
    monkeypatch.setenv("MDPC_ASKPASS", "no-such-program")
    assert "$MDPC_ASKPASS: no-such-program: cannot run it" in run("decrypt", EXAMPLE, status=3).message


def test_a_terminal_comes_before_askpass(askpass):
    askpass("echo wrong")
    with Terminal(f"mdpc decrypt -o out {EXAMPLE}") as terminal:
        terminal.answer("Passphrase: ", PHRASE)
        assert terminal.finish() == 0
    assert not Path("asked").exists()


def test_askpass_cannot_make_a_board_lose_its_key(askpass, data):
    with VirtualBoard():
        run("board", "import", "--device", "board", "-i", "key")
        run("board", "pin", "--device", "board", "--pin-file", "-", input=b"1234")
        askpass("echo 1234")
        assert run("decrypt", "--device", "board", "data.mdpc").stdout == data
        assert "use -f" in run("board", "erase", "--device", "board", status=1).message
        askpass("echo a passphrase")
        messages = [run("decrypt", "--device", "board", "data.mdpc", status=3).message for _ in range(9)]
        assert "3 tries are left" in messages[4] and all("too few tries" in text for text in messages[5:])
        assert run("decrypt", "--device", "board", "--pin-file", "-", "data.mdpc", input=b"1234").stdout == data


def test_a_made_up_passphrase_is_shown_on_the_terminal_alone():
    made = set()
    for name in "ab":
        with Terminal(f"echo diary | mdpc encrypt -qp > {name} 2> log") as terminal:
            terminal.expect("made up")
            terminal.answer("New passphrase: ", "")
            assert terminal.finish() == 0
        (phrase,) = re.findall(rb": ((?:[a-z]{5}-){7}[a-z]{5})\r\n", terminal.screen)
        made.add(phrase)
    assert run("decrypt", "--passphrase-file", "-", "b", input=phrase).stdout == b"diary\n"
    assert len(made) == 2 and Path("log").read_text() == ""
