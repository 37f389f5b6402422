"""$MDPC_SECRET_KEY, and the board of $MDPC_DEVICE."""

import base64
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import KEYS, PHRASE, run


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " ", "", r"\n"])
def test_a_keys_text_in_the_forms_that_ci_gives_it(line_end, data, monkeypatch):
    monkeypatch.setenv("MDPC_SECRET_KEY", Path("key").read_text().strip().replace("\n", line_end))
    monkeypatch.delenv("HOME")
    result = run("decrypt", "data.mdpc")
    assert (result.stdout, result.message) == (data, "")
    assert run("pubkey").stdout == Path("key.pub").read_bytes()


def test_it_comes_before_the_default_key_and_not_beside_a_named_one(data, monkeypatch):
    monkeypatch.setenv("MDPC_SECRET_KEY", (KEYS / "stranger.key").read_text())
    assert "Tried: $MDPC_SECRET_KEY (SHA256:" in run("decrypt", "data.mdpc", status=3).message
    monkeypatch.setenv("MDPC_KEY", "key")
    assert run("decrypt", "data.mdpc").stdout == data
    monkeypatch.setenv("MDPC_SECRET_KEY", Path("key").read_text())
    run("decrypt", "-i", KEYS / "stranger.key", "data.mdpc", status=3)


def test_it_may_be_locked(data, monkeypatch):
    monkeypatch.setenv("MDPC_SECRET_KEY", (KEYS / "locked.key").read_text())
    assert "$MDPC_SECRET_KEY: a passphrase is needed" in run("decrypt", "data.mdpc", status=3).message
    run("unlock", "--passphrase-file", "-", input=PHRASE.encode())
    assert run("decrypt", "data.mdpc").stdout == data


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda text: "key", "belongs in $MDPC_KEY"),
        (lambda text: text[:80], "END"),
        (lambda text: Path("key.pub").read_text(), "public key"),
        (lambda text: base64.b64encode(text.encode()).decode(), "base64 -d"),
    ],
)
def test_a_wrong_value_is_named_and_never_repeated(spoil, cause, data, monkeypatch):
    text = Path("key").read_text()
    monkeypatch.setenv("MDPC_SECRET_KEY", spoil(text))
    message = run("decrypt", "-v", "data.mdpc", status=4).message
    assert "$MDPC_SECRET_KEY: " in message and cause in message and text.splitlines()[1][:20] not in message
    assert run("decrypt", "-i", "key", "data.mdpc").stdout == data


def test_the_board_comes_after_the_default_key(data, monkeypatch):
    monkeypatch.setenv("MDPC_DEVICE", "board")
    with VirtualBoard():
        assert "no default key" in run("decrypt", "data.mdpc", status=1).message
        run("board", "import", "-i", "key")
        assert run("decrypt", "data.mdpc").stdout == data
        run("keygen", "-s", "bike-l1")
        run("board", "pin", "--pin-file", "-", input=b"1234")
        assert run("decrypt", "--pin-file", "-", "data.mdpc", input=b"1234").stdout == data
        assert "virtual board" not in run("decrypt", "-v", input=run("encrypt").stdout).message
        assert "board" not in run("decrypt", "-i", KEYS / "stranger.key", "data.mdpc", status=3).message


@pytest.mark.parametrize("default_key, status", [("missing", 1), (KEYS / "stranger.key", 3), ("key", 0)])
def test_an_absent_board_changes_no_status(default_key, status, data, monkeypatch):
    monkeypatch.setenv("MDPC_KEY", str(default_key))
    run("decrypt", "data.mdpc", status=status)
    monkeypatch.setenv("MDPC_DEVICE", "board")
    assert ("$MDPC_DEVICE: board: there is no such port" in run("decrypt", "data.mdpc", status=status).message) == bool(
        status
    )
    run("decrypt", "--device", "auto", "data.mdpc", status=5)


def test_what_the_environment_does_not_stand_in_for(data, monkeypatch):
    monkeypatch.setenv("MDPC_SECRET_KEY", "")
    assert "$MDPC_SECRET_KEY is set, but empty" in run("decrypt", "data.mdpc", status=1).message
    monkeypatch.setenv("MDPC_DEVICE", "board")
    assert "need --device" in run("decrypt", "-i", "key", "--slot", "1", "data.mdpc", status=2).message
