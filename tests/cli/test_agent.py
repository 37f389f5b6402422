"""The agent's process and socket, and what happens when it or a client misbehaves."""

import os
import re
import shutil
import signal
import socket
import struct
import subprocess
from pathlib import Path

import agents
import pytest
from agents import agent_pid, ask, connect, held, listening, message, socket_path, string
from forging import unarmored
from harness import KEYS, MDPC, PATIENCE, SANITIZED, freeze, run, sample, shell, start, wait_for_exit

NOBODY = 65534
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can be another user")


@pytest.fixture
def agent(locked):
    run("unlock", "--passphrase-file", "phrase")
    return agent_pid()


def test_it_keeps_nothing_of_its_starter(key, monkeypatch):
    monkeypatch.setenv("MDPC_SECRET_KEY", Path("key").read_text())
    shell("mdpc unlock 2>&1 7>&1 | cat")  # This ends only once every copy of the pipe is closed.
    pid = agent_pid()
    assert os.getsid(pid) == pid and Path(f"/proc/{pid}/comm").read_text() == "mdpc-agent\n"
    assert re.search(r"Max core file size +0 +0", Path(f"/proc/{pid}/limits").read_text())
    assert SANITIZED or int(re.search(r"VmLck:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) > 0
    try:
        assert b"MDPC_SECRET_KEY" not in Path(f"/proc/{pid}/environ").read_bytes()
    except PermissionError:  # It is undumpable, and we may not trace it.
        assert Path(f"/proc/{pid}/environ").stat().st_uid == 0
    os.kill(pid, signal.SIGTERM)
    wait_for_exit(pid)
    assert not socket_path().exists()


@as_root
def test_it_serves_only_its_own_user_who_cannot_read_its_memory(data):
    folder = socket_path().parent
    folder.chmod(0o777)
    shutil.copy(MDPC, folder)

    def as_nobody(*command, **options):
        return subprocess.run(command, cwd=folder, user=NOBODY, capture_output=True, timeout=PATIENCE, **options)

    assert as_nobody("sh", "-c", "cat | ./mdpc unlock -i -", input=Path("key").read_bytes()).returncode == 0
    assert b"bike-l1-x25519" in as_nobody("./mdpc", "unlock", "--list").stdout
    assert b"Permission denied" in as_nobody("cat", f"/proc/{agent_pid()}/maps", f"/proc/{agent_pid()}/mem").stderr
    assert ask(message(agents.LIST)) is None
    assert "another user's" in run("unlock", "-i", "key", status=1).message
    assert "another user's" in run("decrypt", "data.mdpc", status=1).message


def test_too_little_locked_memory_is_told_of(key):
    without_rights = "setpriv --bounding-set -ipc_lock" if os.geteuid() == 0 else ""
    assert SANITIZED or "ulimit -l" in shell(f"ulimit -l 64; {without_rights} mdpc unlock -i key").message


@pytest.mark.parametrize("variable, name", [("XDG_RUNTIME_DIR", "mdpc"), ("TMPDIR", f"mdpc-{os.geteuid()}")])
def test_the_default_socket_lies_in_a_private_directory(variable, name, key, monkeypatch):
    folder = socket_path().with_name(name)
    monkeypatch.setenv(variable, str(folder.parent))
    monkeypatch.delenv("MDPC_AGENT")
    folder.symlink_to(".")
    assert "yours alone" in run("unlock", "-i", "key", status=1).message
    folder.unlink()
    run("unlock", "-i", "key")
    assert [path.stat().st_mode & 0o777 for path in (folder, folder / "agent")] == [0o700, 0o600]
    run("lock")
    folder.chmod(0o755)
    assert "yours alone" in run("unlock", "-i", "key", status=1).message


@pytest.mark.parametrize("path, cause", [("key", "no socket"), ("x" * 108, "107 bytes"), ("no/such", "No such file")])
def test_a_socket_that_cannot_be_made(path, cause, data, monkeypatch):
    shutil.copy("key", folder := socket_path().parent)
    monkeypatch.setenv("MDPC_AGENT", path)
    assert cause in run("unlock", "-i", "key", cwd=folder, status=1).message
    assert (folder / "key").read_bytes() == Path("key").read_bytes()


def test_a_dead_agent_leaves_a_socket_that_is_in_nobodys_way(agent, data):
    os.kill(agent, signal.SIGKILL)
    wait_for_exit(agent)
    assert socket_path().is_socket() and held() == [] and run("lock").message == ""
    assert run("decrypt", "--passphrase-file", "phrase", "data.mdpc").message == ""
    keys = [KEYS / f"bike-l{level}{hybrid}.key" for level in "135" for hybrid in ("", "-x25519")]
    for process in [start("unlock", "-qi", path) for path in keys]:
        assert process.communicate(timeout=PATIENCE) == (b"", b"")
    assert len(held()) == 6


def test_an_agent_that_nobody_can_reach_exits(agent):
    socket_path().unlink()
    run("unlock", "-i", "key")
    wait_for_exit(agent)
    assert len(held()) == 1


@pytest.mark.parametrize("command, keys_after", [(["lock"], 0), (["unlock", "-i", "key"], 1)])
def test_a_hung_agent_is_passed_over_and_then_killed(command, keys_after, agent, data):
    freeze(agent)
    try:
        listing = start("unlock", "--list")
        result = run("decrypt", "--passphrase-file", "phrase", "data.mdpc")
        assert result.stdout == data and "does not answer; `mdpc lock`" in result.message
        assert b"does not answer" in listing.communicate(timeout=PATIENCE)[1] and listing.returncode == 1
        assert "killed" in run(*command).message
    except AssertionError:
        os.kill(agent, signal.SIGKILL)
        raise
    wait_for_exit(agent)
    assert len(held()) == keys_after


def test_another_program_on_the_socket_is_never_killed():
    with listening(socket_path(), agents.read_all):
        assert "may still hold its keys" in run("lock", status=1).message


@pytest.mark.parametrize(
    "reply, cause",
    [
        (b"SSH-2.0-OpenSSH\r\n", "protocol"),
        (message(agents.DONE, b"\0\1"), "protocol"),
        (message(agents.OTHER_VERSION, version=2), "protocol version 2"),
        (message(agents.REFUSED, b"no\x1b[2J"), r"no\x1b[2J"),
    ],
)
def test_an_agent_that_talks_nonsense(reply, cause, locked, data):
    with listening(socket_path(), lambda client: client.recv(99) and client.sendall(reply)):
        result = run("decrypt", "--passphrase-file", "phrase", "data.mdpc")
        assert result.stdout == data and cause.lower() in result.message.lower()
        assert cause.lower() in run("unlock", "-i", "key", status=1).message.lower()


def test_an_agent_that_goes_in_the_middle_of_a_run(agent, data):
    os.mkfifo("slow")
    with start("verify", "--passphrase-file", "phrase", "data.mdpc", "slow") as process:
        with open("slow", "wb") as slow:
            run("lock")
            slow.write(Path("data.mdpc").read_bytes())
        assert b"it has gone" in process.communicate(timeout=PATIENCE)[1] and process.returncode == 0


def test_noise_and_stalls_harm_no_other_client(agent, data):
    stalled = [connect() for _ in range(300)]  # More than it serves at once.
    for client, length in zip(stalled, range(12), strict=False):
        client.sendall(message(agents.HOLD, bytes(100))[:length])
    for noise in (b"", b"mdpc", sample(100_000), b"mdpc\1\1\xff\xff\xff\xff"):
        assert ask(noise) is None
    assert ask(message(agents.FORGET, version=2)) == (agents.OTHER_VERSION, b"")
    for kind in (*range(7), agents.DONE):
        assert ask(message(kind, sample(70, kind)))[0] == agents.REFUSED
    assert run("decrypt", "data.mdpc").stdout == data
    for client in stalled:
        with client:
            assert agents.read_all(client) == b""


def test_a_client_that_leaves_before_the_reply(agent, data):
    with connect() as client:
        client.shutdown(socket.SHUT_RD)
        client.sendall(message(agents.LIST))
    assert run("decrypt", "data.mdpc").stdout == data and agent_pid() == agent


def test_100_clients_at_once(agent, data):
    sealed = Path("data.mdpc").read_bytes()
    clients = [start("verify", stdout=subprocess.DEVNULL) for _ in range(100)]
    for client in clients:
        client.stdin.write(sealed[:10_000])
        client.stdin.flush()
    for client in clients:
        assert client.communicate(sealed[10_000:], PATIENCE)[1] == b"" and client.returncode == 0


def test_a_client_that_follows_the_documentation(agent):
    def holding(name):
        key = unarmored((KEYS / name).read_text())
        suite, identifier, seed = key[1:3], b"\0" + key[3:35], key[35:67]
        return identifier, identifier + suite + struct.pack(">I", 60) + string(b"Kim") + string(b"") + b"\0", seed

    _, record, seed = holding("mdpc-128.key")
    assert b"paper suite" in ask(message(agents.HOLD, record + string(b"") + string(seed)))[1]
    identifier, record, seed = holding("bike-l1.key")
    assert ask(message(agents.HOLD, record + string(b"") + string(seed))) == (agents.DONE, b"")
    assert ask(message(agents.HOLD, record + string(b"") + string(bytes(32))))[0] == agents.REFUSED
    assert ask(message(agents.LIST))[1][:2] == b"\0\2"
    public_key = unarmored((KEYS / "bike-l1.key.pub").read_text())[3:-4]
    assert ask(message(agents.PUBLIC_KEY, identifier)) == (agents.DONE, public_key)

    raw = run("encrypt", "--raw", "-r", KEYS / "bike-l1.key.pub", input=b"hello").stdout

    def opened(context=0, encapsulation=raw[:-48]):
        run_of_segments = struct.pack(">BQH", context, 0, 48) + raw[-48:]
        return ask(message(agents.OPEN, identifier + string(encapsulation) + run_of_segments))

    assert opened() == (agents.DONE, b"\0" + string(b"hello"))
    undecodable = sample(1000) + raw[1000:-48]
    assert opened(context=1) == opened(encapsulation=undecodable) == (agents.DONE, b"\1\0\0")
    assert opened(context=2)[0] == opened(encapsulation=b"short")[0] == agents.REFUSED


def test_a_forwarded_socket_whose_agent_has_gone(locked, data):
    with listening(socket_path(), lambda client: None):
        assert run("decrypt", "--passphrase-file", "phrase", "data.mdpc").message == "" and held() == []
        for command in (["lock"], ["unlock", "-i", "key"]):
            assert "no agent runs at the other end" in run(*command, status=1).message
