"""The agent's protocol as docs/agent-protocol.md has it, and stand-ins for an agent and for ssh's forwarding."""

import contextlib
import json
import os
import select
import socket
import struct
from pathlib import Path

from harness import PATIENCE, repeatedly, run

LIST, HOLD, FORGET, PUBLIC_KEY, OPEN, SIGN = range(1, 7)
DONE, REFUSED, OTHER_VERSION, CLOSING = range(0x80, 0x84)


def socket_path():
    return Path(os.environ["MDPC_AGENT"])


def held():
    return json.loads(run("unlock", "--list", "--json").stdout)


def connect(path=None):
    client = socket.socket(socket.AF_UNIX)
    client.connect(str(path or socket_path()))
    client.settimeout(PATIENCE)
    return client


def agent_pid():
    with connect() as client:
        return struct.unpack("iII", client.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))[0]


def message(kind, payload=b"", version=1):
    return b"mdpc" + struct.pack(">BBI", version, kind, len(payload)) + payload


def string(data):
    return struct.pack(">H", len(data)) + data


def read_all(end):
    data = b""
    with contextlib.suppress(ConnectionResetError):
        while chunk := end.recv(65536):
            data += chunk
    return data


def ask(request):
    """The reply's kind and payload, or None if there is no reply."""
    with connect() as client:
        with contextlib.suppress(BrokenPipeError, ConnectionResetError):
            client.sendall(request)
            client.shutdown(socket.SHUT_WR)
        reply = read_all(client)
    assert not reply or reply == message(reply[5], reply[10:])
    return (reply[5], reply[10:]) if reply else None


@contextlib.contextmanager
def listening(path, serve):
    """Calls `serve` with each connection, one after another."""

    def attend():
        if select.select([listener], [], [], 0.02)[0]:
            with listener.accept()[0] as client, contextlib.suppress(OSError):
                serve(client)

    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(path))
        listener.listen()
        with repeatedly(attend):
            yield


@contextlib.contextmanager
def forwarded(monkeypatch):
    """Goes to a machine that has no keys, and to which the agent's bytes are carried. Gives all that it replied."""
    near, far, replies = socket_path(), socket_path().with_name("far"), bytearray()

    def carry(client):
        with connect(near) as agent:
            while True:
                for end in select.select([client, agent], [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    replies.extend(data if end is agent else b"")
                    (client if end is agent else agent).sendall(data)

    with listening(far, carry), monkeypatch.context() as elsewhere:
        elsewhere.setenv("MDPC_AGENT", str(far))
        elsewhere.setenv("HOME", str(far.parent))
        yield replies
