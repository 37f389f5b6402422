"""`unlock` and `lock`, and the commands that use what is unlocked."""

import os
import shutil
from pathlib import Path

import pytest
from agents import agent_pid, forwarded, held, socket_path
from boards import VirtualBoard
from forging import unarmored
from harness import KEYS, PHRASE, VECTORS, Terminal, run, sample, shell, wait_for_exit


def unlock(*options):
    return run("unlock", "--passphrase-file", "phrase", *options)


def test_one_question_serves_every_command_until_lock(locked, data):
    with Terminal("mdpc unlock") as terminal:
        terminal.answer('"Mine"): ', PHRASE)
        assert terminal.finish() == 0
    pid = agent_pid()
    for named in ([], ["-i", locked]):
        assert run("decrypt", *named, "data.mdpc").stdout == data
        assert run("verify", *named, "data.mdpc").message == ""
        assert run("pubkey", *named).stdout == b"# Mine\n" + Path("key.pub").read_bytes()
        run("rekey", *named, "--full", "-r", "key.pub", "data.mdpc")
    assert shell("echo no .pub | mdpc encrypt | mdpc decrypt").stdout == b"no .pub\n"
    assert "passphrase is needed" in run("passwd", "--remove", status=3).message
    assert run("lock").message == "" and not socket_path().exists()
    wait_for_exit(pid)
    assert "passphrase is needed" in run("decrypt", "data.mdpc", status=3).message


@pytest.mark.parametrize("size", [0, 16384, 900_000])
def test_raw_messages_and_their_damage(size, locked):
    unlock()
    sealed = bytearray(run("encrypt", "--raw", "-r", "key.pub", input=sample(size)).stdout)
    assert run("decrypt", "--raw", input=sealed).stdout == sample(size)
    sealed[-1] ^= 1
    for option in (["--salvage"], ["--range", "5:"]):
        ours, files = (run("decrypt", "--raw", *option, *key, input=sealed, status=None) for key in ([], ["-i", "key"]))
        assert (ours.returncode, ours.stdout) == (files.returncode, files.stdout) and ours.returncode in (3, 4)


def test_a_file_for_nobody_costs_no_question(locked):
    unlock()
    with Terminal(f"mdpc encrypt -r {KEYS}/stranger.key.pub data | mdpc decrypt") as terminal:
        assert terminal.finish() in (3, 141)
        assert b"no key fits" in terminal.screen and b"Tried: the agent (SHA256:" in terminal.screen


def test_a_named_key_leaves_the_others_out(data):
    run("unlock", "-i", "key")
    assert run("decrypt", "data.mdpc").stdout == data
    assert "the agent" not in run("decrypt", "-i", KEYS / "stranger.key", "data.mdpc", status=3).message


def test_keys_that_share_a_passphrase_cost_one_question(locked):
    run("keygen", "-s", "bike-l1", "-o", "second", "--passphrase-file", "phrase")
    with Terminal(f"mdpc unlock -i {locked} -i second") as terminal:
        terminal.answer("Passphrase for ", PHRASE)
        assert terminal.finish() == 0
    assert len(held()) == 2


def test_the_list(locked):
    assert held() == [] and run("lock").message == ""
    nothing = run("unlock", "--list")
    assert (nothing.stdout, nothing.message) == (b"", "Nothing is unlocked.\n") and not socket_path().exists()
    locked.write_text(locked.read_text().replace("Mine", "M\x1b[2Jine"))
    assert unlock().message == ""
    (entry,) = held()
    assert 3400 < entry.pop("seconds_left") <= 3600
    assert entry.pop("fingerprint") in run("inspect", "key").stdout.decode()
    assert entry == {"kind": "key", "suite": "bike-l1-x25519", "name": "M\x1b[2Jine"}
    unlock("--for", "2d1h30m")
    line = run("unlock", "--list").stdout
    assert line.startswith(b"2d1h") and line.count(b"\n") == 1 and b"\x1b" not in line


def test_each_key_has_its_own_time_and_the_agent_ends_with_the_last(locked):
    run("unlock", "-i", KEYS / "bike-l1.key")
    pid = agent_pid()
    unlock("--for", "1s")
    shell("while mdpc decrypt data.mdpc > /dev/null; do sleep 0.1; done")
    assert [entry["suite"] for entry in held()] == ["bike-l1"]
    run("unlock", "-i", KEYS / "bike-l1.key", "--for", "1s")
    wait_for_exit(pid)
    assert not socket_path().exists()


@pytest.mark.parametrize("text", ["", "5", "0s", "1.5h", "h", "1m1h", "1h1h", "366d", "9" * 30 + "s", " 1h", "1H"])
def test_a_wrong_duration(text, key):
    assert "such as 30s" in run("unlock", "-i", "key", "--for", text, status=2).message


def test_a_failure_starts_no_agent(locked):
    run("unlock", status=3)
    run("unlock", "--passphrase-file", "-", input=b"wrong", status=3)
    run("unlock", "-i", "missing", status=1)
    run("unlock", "--list", "-i", "key", status=2)
    run("unlock", "--json", status=2)
    assert not socket_path().exists()


@pytest.mark.parametrize(
    "path, standing", [(KEYS / "mdpc-128.key", "paper"), (VECTORS / "../research/rqc.key", "research")]
)
def test_suites_for_study_are_refused(path, standing, key):
    assert f"is a {standing} suite" in run("unlock", "-i", path, status=2).message
    assert "It was skipped" in run("unlock", "-i", path, "-i", "key").message and len(held()) == 1


def test_a_machine_that_it_is_forwarded_to_needs_no_key(locked, data, monkeypatch):
    unlock()
    with forwarded(monkeypatch) as replies:
        assert run("decrypt", "data.mdpc").stdout == data and len(held()) == 1
        run("lock")
    assert held() == [] and replies and unarmored(Path("key").read_text())[35:67] not in replies


@pytest.fixture
def board(data):
    """`key` is in slot 0, another in slot 1, and the PIN in the file `pin`."""
    Path("pin").write_text("1234")
    with VirtualBoard() as running:
        run("board", "import", "--device", "board", "-i", "key")
        run("board", "import", "--device", "board", "--slot", "1", "-i", KEYS / "bike-l1.key")
        run("board", "pin", "--device", "board", "--pin-file", "pin")
        yield running


def unlock_board():
    run("unlock", "--device", "board", "--pin-file", "pin")


def test_a_pin_is_asked_for_once(board, data, monkeypatch):
    with Terminal("mdpc unlock --device board") as terminal:
        terminal.answer("PIN for board", "1234")
        assert terminal.finish() == 0
    assert sorted((entry["kind"], entry["device"], entry["slot"]) for entry in held()) == [
        ("board", os.path.abspath("board"), slot) for slot in (0, 1)
    ]
    for options in ([], ["--device", "board"], ["--device", os.path.realpath("board"), "--slot", "0"]):
        assert run("decrypt", *options, "data.mdpc").stdout == data
    run("decrypt", "--device", "board", "--slot", "1", "data.mdpc", status=3)
    assert run("board", "pubkey", "--device", "board").stdout == Path("key.pub").read_bytes()
    assert shell("echo raw | mdpc encrypt --device board --raw > a; mdpc decrypt --raw a").stdout == b"raw\n"
    run("encrypt", "-r", KEYS / "stranger.key.pub", "-o", "other.mdpc", "data")
    assert "1 of 2 files failed" in run("verify", "--device", "board", "other.mdpc", "data.mdpc", status=3).message
    assert "PIN is needed" in run("board", "erase", "-f", "--device", "board", status=3).message
    with forwarded(monkeypatch):
        assert run("decrypt", "data.mdpc").stdout == data
        assert "only on its own machine" in run("unlock", "--device", "board", "--pin-file", "pin", status=1).message
    run("lock")
    assert "PIN is needed" in run("decrypt", "--device", "board", "data.mdpc", status=3).message


def test_a_pin_that_has_changed_costs_one_try(board):
    run("unlock", "--device", "board", "--pin-file", "-", input=b"4321", status=3)
    assert held() == []
    unlock_board()
    run("board", "pin", "--device", "board", "--pin-file", "pin", "--new-pin-file", "-", input=b"5678")
    assert "forgotten that PIN" in run("verify", "--device", "board", "data.mdpc", "data.mdpc", status=3).message
    assert held() == []
    assert "6 tries" in run("decrypt", "--device", "board", "--pin-file", "pin", "data.mdpc", status=3).message


def test_the_agent_leaves_a_board_its_last_tries(board, data):
    unlock_board()
    for _ in range(5):
        run("decrypt", "--device", "board", "--pin-file", "-", "data.mdpc", input=b"4321", status=3)
    with Terminal("mdpc decrypt --device board -o out data.mdpc") as terminal:
        terminal.expect("too few tries")
        terminal.answer("PIN for board", "1234")
        assert terminal.finish() == 0
    assert run("decrypt", "data.mdpc").stdout == data


def test_a_board_that_has_gone_or_has_another_key(board, data):
    unlock_board()
    shutil.move("board", "moved")
    assert "no such port" in run("decrypt", "--device", "board", "data.mdpc", status=5).message
    assert "no such port" in run("decrypt", "data.mdpc", status=3).message
    shutil.move("moved", "board")
    assert run("decrypt", "data.mdpc").stdout == data
    run("board", "import", "-f", "--device", "board", "--pin-file", "pin", "-i", KEYS / "stranger.key")
    assert "another key than the one that was unlocked" in run("decrypt", "data.mdpc", status=3).message


def test_the_board_of_the_environment_is_unlocked_if_there_is_no_default_key(board, monkeypatch):
    monkeypatch.setenv("MDPC_DEVICE", "board")
    assert "PIN is needed" in run("unlock", status=3).message
    run("keygen", "-s", "bike-l1")
    run("unlock")
    assert [entry["kind"] for entry in held()] == ["key"]


def test_a_run_lets_go_of_the_port_for_the_agent(board):
    run("unlock", "--device", "board", "--slot", "0", "--pin-file", "pin")
    run("encrypt", "-r", KEYS / "bike-l1.key.pub", "-o", "other.mdpc", "data")
    message = run("verify", "--device", "board", "other.mdpc", "data.mdpc", status=3).message
    assert "1 of 2 files failed" in message and "in use" not in message
    assert run("board", "pubkey", "--device", "board", "--one-line").stdout == run("pubkey", "--one-line", "key").stdout


def test_hints(key, monkeypatch):
    assert "put --for before" in run("unlock", "8h", status=2).message
    assert "needs quotes" in run("keygen", "-C", "Kim", "Lee", status=2).message
    folder = socket_path().parent
    monkeypatch.setenv("MDPC_AGENT", "agent")
    assert "relative path" in run("unlock", "-i", os.path.abspath("key"), cwd=folder).message
