"""Passphrases and locked keys, from files and on a terminal."""

import signal
from pathlib import Path

import pytest
from harness import KEYS, PHRASE, VECTORS, Terminal, run, wait_until

EXAMPLE = VECTORS / "passphrase.mdpc"


def test_a_passphrase_file_with_the_default_costs():
    Path("phrase").write_text("correct horse\nnot this line\n")
    sealed = run("encrypt", "--passphrase-file", "phrase", input=b"diary").stdout
    assert sealed[30:38] == (3).to_bytes(4, "big") + (262144).to_bytes(4, "big")
    Path("phrase").write_text("correct horse")
    assert run("decrypt", "--passphrase-file", "phrase", input=sealed).stdout == b"diary"


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["", "\n", "\r\n", "\r\nmore"])
def test_passphrase_files_as_editors_save_them(mark, encoding, ending):
    Path("phrase").write_bytes((mark + PHRASE + ending).encode(encoding))
    assert len(run("decrypt", "--passphrase-file", "phrase", EXAMPLE).stdout) == 32


def test_a_passphrase_that_cannot_be_typed_draws_a_warning():
    Path("phrase").write_bytes("пароль\r\n".encode("utf-16-le"))
    assert "can never be typed" in run("encrypt", "--passphrase-file", "phrase").message


def test_a_locked_key():
    Path("phrase").write_text("🔑\n", encoding="utf-16")
    run("keygen", "-s", "bike-l1", "-o", "key", "--passphrase-file", "phrase")
    assert Path("key").read_text().startswith("-----BEGIN MDPC LOCKED SECRET KEY-----")
    assert (
        run("pubkey", "-i", "key", "--passphrase-file", "-", input="🔑".encode()).stdout == Path("key.pub").read_bytes()
    )
    wrong = run("pubkey", "-i", "key", "--passphrase-file", "-", input=b"key", status=3)
    assert wrong.message.startswith("mdpc: key: wrong passphrase")


def test_a_locked_key_is_left_alone_if_a_plain_one_fits(data):
    assert run("decrypt", "-i", KEYS / "locked.key", "-i", "key", "data.mdpc").stdout == data


def test_prompts_work_while_data_is_piped_in():
    with Terminal("echo diary | mdpc encrypt -p | cat > sealed && cat sealed | mdpc decrypt > back") as terminal:
        terminal.answer("New passphrase: ", "hunter2")
        terminal.answer("Repeat the passphrase: ", "hunter2")
        terminal.answer("Passphrase: ", "hunter2")
        assert terminal.finish() == 0
        assert b"hunter2" not in terminal.screen and terminal.echoes()
    assert Path("back").read_text() == "diary\n"


def test_a_locked_key_is_asked_for_once(data):
    with Terminal(f"cp data.mdpc a.mdpc; cp data.mdpc b.mdpc; mdpc decrypt -i {KEYS}/locked.key -O ?.mdpc") as terminal:
        terminal.answer("locked.key: ", PHRASE)
        assert terminal.finish() == 0
    assert Path("a").read_bytes() == Path("b").read_bytes() == data


@pytest.mark.parametrize("typed, cause", [("one\ntwo", "differ"), ("", "empty"), ("\x04", "nothing was entered")])
def test_a_bad_new_passphrase_writes_nothing(typed, cause):
    with Terminal("mdpc keygen -p -o key") as terminal:
        terminal.answer("New passphrase: ", typed)
        assert terminal.finish() == 2
        assert cause.encode() in terminal.screen and terminal.echoes()
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("keystroke, number", [("\x03", signal.SIGINT), ("\x1c", signal.SIGQUIT)])
def test_the_echo_comes_back_after_an_interrupt(keystroke, number):
    with Terminal(f"exec mdpc decrypt -o out {EXAMPLE}") as terminal:
        terminal.expect("Passphrase: ")
        assert not terminal.echoes()
        terminal.type("half" + keystroke)
        assert terminal.finish() == -number
        assert terminal.echoes()
    assert list(Path().iterdir()) == []


def test_a_prompt_survives_being_suspended():
    with Terminal(f"set -m; mdpc decrypt -o out {EXAMPLE}; read -rp 'Back? '; fg") as terminal:
        terminal.expect("Passphrase: ")
        terminal.type("\x1a")
        wait_until(terminal.echoes)
        terminal.answer("Back? ", "")
        terminal.answer("Passphrase: ", PHRASE)
        assert terminal.finish() == 0
        assert PHRASE.encode() not in terminal.screen


def test_two_prompts_in_one_pipeline_take_turns():
    with Terminal(f"mdpc decrypt {EXAMPLE} &> a & mdpc decrypt {EXAMPLE} &> b; wait $!") as terminal:
        for _ in range(2):
            terminal.answer("Passphrase: ", PHRASE)
        assert terminal.finish() == 0
        assert PHRASE.encode() not in terminal.screen and terminal.echoes()


def test_pasted_armor_is_not_taken_for_the_passphrase():
    Path("phrase").write_text("hunter2")
    armor = run("encrypt", "-a", "--passphrase-file", "phrase", input=b"note " * 100).stdout.decode()
    with Terminal("mdpc decrypt -o back") as terminal:
        terminal.type(armor + "\x04")
        terminal.answer("Passphrase: ", "hunter2")
        assert terminal.finish() == 0
    assert Path("back").read_bytes() == b"note " * 100
