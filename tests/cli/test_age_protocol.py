"""The plugin's two state machines, for what no real client asks: many files at once, bad input, leaving early."""

import contextlib
import itertools
import os
import select
import shutil
from pathlib import Path

import pytest
from age_client import (
    EMPTY,
    adding,
    command,
    converse,
    held,
    identity_of,
    key_bytes,
    pointer,
    read_command,
    recipient,
    recipient_of,
    start_plugin,
    unwrap,
    wrap,
)
from boards import VirtualBoard, wire
from forging import checked, unarmored
from harness import KEYS, PATIENCE, PHRASE, SIGNED, run, sample, shell, wait_until

SUITES = {f"bike-l{n}{partner}": f"0{kind}0{n}" for n in (1, 3, 5) for kind, partner in ((1, ""), (2, "-x25519"))}
MINE = "bike-l1-x25519"  # The fixtures' key.
FILE_KEYS = [sample(16, seed) for seed in range(3)]
ONE, ALL = {0: FILE_KEYS[0]}, dict(enumerate(FILE_KEYS))
GREASE = command("grease-1 some words!", sample(96))


def stanzas_for(*names, files=1):
    return wrap([recipient(name) for name in names], FILE_KEYS[:files]).stanzas()


def body_for(name):
    return wrap([recipient(name)], FILE_KEYS[:1]).named("recipient-stanza")[0][1]


def test_every_suite_and_several_files_in_one_run():
    requests = [GREASE, *adding(map(recipient, SUITES)), command("extension-labels")]
    wrapped = converse("recipient", [*requests, *(command("wrap-file-key", key) + GREASE for key in FILE_KEYS)])
    assert wrapped.named("labels") == [("postquantum", b"")]
    assert [words for words, _ in wrapped.named("recipient-stanza")] == [
        f"{file} mdpc {suite}" for file in range(3) for suite in SUITES.values()
    ]
    for name in SUITES:
        assert unwrap([held("stranger"), held(name)], [GREASE, *wrapped.stanzas()]).commands == [
            (f"file-key {file}", key) for file, key in ALL.items()
        ]


def test_labels_go_only_to_a_client_that_asks():
    assert [words for words, _ in wrap([recipient(MINE)], FILE_KEYS[:1]).commands] == ["recipient-stanza 0 mdpc 0201"]


def test_many_files_and_many_recipients():
    keys = [sample(16, seed) for seed in range(300)]
    assert unwrap([held(MINE)], wrap([recipient(MINE)], keys).stanzas()).file_keys() == dict(enumerate(keys))
    crowd = [recipient("bike-l1")] * 1023 + [recipient(MINE)]
    stanzas = wrap(crowd, keys[:1]).stanzas()
    assert unwrap([held(MINE)], stanzas).file_keys() == ONE
    assert unwrap([held(MINE)], stanzas + stanzas[:1]).commands == [
        ("error stanza 0 1024", b"the file is past the limit of 1,024 stanzas for mdpc")
    ]
    assert wrap([*crowd, held(MINE)], keys[:1]).commands == [
        ("error internal", b"past the limit of 1,024 recipients and identities")
    ]


def test_other_stanzas_are_ignored_and_ask_for_nothing(locked):
    others = ["X25519 abc", "MDPC 0201", "mdpc 0301", "mdpc 0301 more", "mdpc 201", "mdpc 0201x", "mdpc 0001"]
    stanzas = [command(f"recipient-stanza 0 {words}", sample(48)) for words in others * 200]
    assert unwrap([EMPTY, pointer("stranger"), held("locked")], stanzas).commands == []
    assert unwrap([EMPTY, held("locked")], stanzas_for("bike-l1")).commands == []
    assert unwrap([held(MINE)], stanzas + stanzas_for(MINE)).file_keys() == ONE


def test_a_changed_stanza_looks_like_one_for_another_key():
    body = body_for(MINE)
    for at in (0, 1000, 1560, len(body) - 40, len(body) - 1):
        changed = command("recipient-stanza 0 mdpc 0201", body[:at] + bytes([body[at] ^ 1]) + body[at + 1 :])
        assert unwrap([held(MINE)], [changed]).commands == []


def test_an_invalid_stanza_spoils_its_file_and_no_other():
    body, good = body_for(MINE), stanzas_for(MINE, files=3)
    in_mdpc_file = run("encrypt", "-r", KEYS / f"{MINE}.key.pub").stdout[14 : 14 + len(body) + 16]
    for words, wrong, cause in (
        ("mdpc", body, "names no suite"),
        ("mdpc 0201 more", body, "has more than one argument"),
        ("mdpc 0201", body[:-1], "has the wrong length"),
        ("mdpc 0201", in_mdpc_file, "has the wrong length"),
        ("mdpc 0201", b"\xff" * len(body), "is malformed"),
    ):
        bad = [command("recipient-stanza 1 other"), command(f"recipient-stanza 1 {words}", wrong)]
        result = unwrap([held(MINE)], good[:2] + bad + good[2:])
        assert result.file_keys() == {0: FILE_KEYS[0], 2: FILE_KEYS[2]}
        assert result.texts("error") == [f"stanza 1 2: the file's header is damaged: a stanza for mdpc {cause}"]


def mistyped(text):
    return text[:-9] + ("2" if text[-9] != "2" else "3") + text[-8:]


UNSAFE = checked(key_bytes(f"{MINE}.key.pub")[:-36] + bytes(32))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (mistyped(recipient(MINE)), "a character was changed"),
        (recipient(MINE)[:-1], "a character was changed"),
        (recipient(MINE)[:99] + recipient(MINE)[99:].upper(), "both small and capital letters"),
        ("age1other1qqqqqq", "it does not start with age1mdpc1"),
        (f"{recipient(MINE)} more", "not as one word"),
        (recipient_of(key_bytes(f"{MINE}.key")), "wrong length"),
        (recipient("mdpc-128"), "mdpc-128 is not used with age"),
        (recipient_of(unarmored((SIGNED / "keys/signer.key.pub").read_text())), "a signing key"),
        (recipient_of(UNSAFE), "its X25519 half would keep nothing secret"),
    ],
    ids=lambda value: value[:30],
)
def test_no_stanza_is_sent_if_one_recipient_is_bad(bad, cause):
    ((words, message),) = wrap([recipient(MINE), held(MINE), bad], FILE_KEYS).commands
    assert words == "error recipient 1" and cause in message.decode()


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (mistyped(held(MINE)), "a character was changed"),
        (held("mdpc-80"), "mdpc-80 is not used with age"),
        (identity_of(unarmored((SIGNED / "keys/signer.key").read_text())), "a signing key"),
        (identity_of(key_bytes(f"{MINE}.key.pub")), "wrong length"),
        (identity_of(bytes(32)), "its fingerprint has the wrong length"),
        (identity_of(checked(b"\2" + bytes(66))), "upgrade mdpc"),
        ("AGE-SECRET-KEY-1" + held(MINE)[17:], "it does not start with AGE-PLUGIN-MDPC-1"),
    ],
    ids=lambda value: value[:30],
)
def test_no_key_is_used_if_one_identity_is_bad(bad, cause):
    for result in (unwrap([held(MINE), bad], stanzas_for(MINE)), wrap([recipient(MINE), held(MINE), bad], FILE_KEYS)):
        ((words, message),) = result.commands
        assert words == "error identity 1" and cause in message.decode() and bad[-20:] not in message.decode()


def test_requests_that_make_no_sense():
    stanzas = stanzas_for(MINE, files=2)
    for result, cause in (
        (wrap([], FILE_KEYS), "no recipient"),
        (wrap([recipient(MINE)], [FILE_KEYS[0], bytes(32)]), "not 16 bytes"),
        (unwrap([], stanzas), "no identity"),
        (unwrap([held(MINE)], stanzas[::-1]), "out of order"),
        (unwrap([held(MINE)], [command("recipient-stanza 0")]), "without a type"),
        (unwrap([held(MINE)], [command("recipient-stanza -1 mdpc 0201")]), "number is missing"),
    ):
        ((words, message),) = result.commands
        assert words == "error internal" and cause in message.decode()


@pytest.mark.parametrize("identity", [EMPTY, pointer(MINE), held("locked")], ids=["empty", "pointer", "held"])
class TestALockedKey:
    def test_is_asked_for_once(self, identity, locked):
        result = unwrap([identity], stanzas_for(MINE, files=3), secrets=["wrong", PHRASE])
        first, second = result.texts("request-secret")
        assert result.file_keys() == ALL and first.startswith("Passphrase for ") and second.startswith("That was wrong")

    @pytest.mark.parametrize(("secrets", "cause"), [(["a", "b", "c"], "wrong passphrase"), ([], "run `mdpc unlock`")])
    def test_that_stays_locked_leaves_other_identities_their_turn(self, identity, secrets, cause, locked):
        result = unwrap([identity], stanzas_for(MINE, files=3), secrets=secrets)
        assert [words for words, _ in result.commands] == ["request-secret"] * max(len(secrets), 1) + ["msg"]
        assert cause in result.texts("msg")[0]

    def test_is_not_asked_for_if_another_fits(self, identity, locked):
        assert unwrap([identity, held("bike-l1")], stanzas_for(MINE, "bike-l1")).commands == [("file-key 0", ONE[0])]

    def test_in_the_agent(self, identity, locked):
        run("unlock", "--passphrase-file", "phrase")
        assert unwrap([identity], wrap([identity], FILE_KEYS).stanzas()).file_keys() == ALL

    def test_is_encrypted_to(self, identity, locked):
        assert [words for words, _ in wrap([identity], FILE_KEYS).commands] == ["request-secret", "error identity 0"]
        assert unwrap([held(MINE)], wrap([identity], FILE_KEYS, secrets=[PHRASE]).stanzas()).file_keys() == ALL
        shutil.copyfile("key.pub", f"{locked}.pub")
        assert unwrap([held(MINE)], wrap([identity], FILE_KEYS).stanzas()).file_keys() == ALL


def test_a_pointer_uses_its_own_key_and_no_other(monkeypatch):
    stanzas = stanzas_for(MINE, files=3)
    for identity, cause in (
        (pointer(MINE), "was not found; it must be the default key"),
        (EMPTY, "there is no default key"),
    ):
        ((words, message),) = unwrap([identity], stanzas).commands
        assert words == "msg" and cause in message.decode()
        assert cause in wrap([identity], FILE_KEYS).texts("error")[0]

    monkeypatch.setenv(
        "MDPC_SECRET_KEY", "".join((KEYS / f"{n}.key").read_text() for n in ("mdpc-80", "stranger", MINE))
    )
    assert unwrap([pointer("stranger")], stanzas).commands == []
    assert (
        unwrap([pointer("stranger"), pointer(MINE)], stanzas).file_keys() == unwrap([EMPTY], stanzas).file_keys() == ALL
    )
    assert unwrap([held(MINE)], wrap([pointer(MINE)], FILE_KEYS).stanzas()).file_keys() == ALL
    assert "mdpc-80 is not used with age" in unwrap([pointer("mdpc-80")], stanzas).texts("msg")[0]
    assert "mdpc-80 is not used with age" in wrap([pointer("mdpc-80")], FILE_KEYS).texts("error")[0]


def test_a_default_key_of_another_suite_is_not_encrypted_to(monkeypatch):
    monkeypatch.setenv("MDPC_KEY", str(KEYS / "mdpc-128.key"))
    for identity in (EMPTY, pointer("mdpc-128")):
        ((words, message),) = wrap([identity], FILE_KEYS).commands
        assert words == "error identity 0" and b"mdpc-128 is not used with age" in message


@pytest.mark.parametrize("variable", ["MDPC_KEY", "MDPC_DEVICE", "MDPC_AGENT", "HOME"])
def test_a_relative_path_is_ignored_and_other_keys_still_serve(variable, key, monkeypatch):
    stanzas = stanzas_for(MINE)
    if variable == "HOME":
        shell("mkdir -p .config/mdpc; cp key key.pub .config/mdpc")
    monkeypatch.setenv(variable, "." if variable == "HOME" else "key")
    cause = f"${variable}: it must be a path that starts with /"
    for identity in (EMPTY, pointer(MINE)):
        result = unwrap([identity], stanzas)
        assert result.file_keys() == {} and result.texts("msg")[0].startswith(f"warning: {cause}")
        assert wrap([identity], FILE_KEYS).stanzas() == []
    assert unwrap([held(MINE)], stanzas).commands == [("file-key 0", ONE[0])]
    monkeypatch.setenv("MDPC_SECRET_KEY", Path("key").read_text())
    assert unwrap([EMPTY], stanzas).file_keys() == ONE


def test_no_other_default_key_is_encrypted_to_in_place_of_one_that_is_ignored(key, monkeypatch):
    run("keygen")
    monkeypatch.setenv("MDPC_KEY", "key")
    assert wrap([EMPTY], FILE_KEYS).texts("error")[0].startswith("identity 0: $MDPC_KEY: it must be a path")


def test_the_clients_commands_are_not_read_as_a_key(monkeypatch):
    monkeypatch.setenv("MDPC_KEY", "/dev/stdin")
    assert "standard input cannot be both" in unwrap([EMPTY], stanzas_for(MINE)).texts("msg")[0]


@pytest.fixture
def board(key, monkeypatch):
    """It has `key` in slot 3 and the PIN 1234."""
    Path("pin").write_text("1234")
    monkeypatch.setenv("MDPC_DEVICE", os.path.abspath("board"))
    with VirtualBoard():
        run("board", "import", "--slot", "3", "-i", "key")
        run("board", "pin", "--new-pin-file", "pin")
        yield


def test_a_board_takes_one_pin_for_many_files(board):
    stanzas = stanzas_for(MINE, files=3)
    wrong = unwrap([pointer(MINE), EMPTY], stanzas, secrets=["9999"] * 3)
    assert [words for words, _ in wrong.commands] == ["request-secret", "msg"] and "wrong PIN" in wrong.texts("msg")[0]
    right = unwrap([pointer(MINE)], stanzas, secrets=["1234"])
    assert right.file_keys() == ALL and right.texts("request-secret")[0].endswith("(tries left: 7):")
    assert unwrap([pointer("stranger")], stanzas).texts("request-secret") == []
    assert unwrap([held(MINE)], wrap([pointer(MINE)], FILE_KEYS, secrets=["1234"]).stanzas()).file_keys() == ALL

    run("unlock", "--device", os.environ["MDPC_DEVICE"], "--pin-file", "pin")
    assert unwrap([pointer(MINE)], stanzas).file_keys() == ALL


def test_no_client_can_make_a_board_erase_its_keys(board):
    """sops asks again for each of a file's recipients, and shows nothing but the prompt."""
    stanzas = stanzas_for(MINE)
    runs = [unwrap([pointer(MINE)], stanzas, secrets=["9999"]) for _ in range(9)]
    prompts = [prompt for result in runs for prompt in result.texts("request-secret")]
    assert [prompt.startswith("The last PIN was wrong") for prompt in prompts] == [False] + [True] * 4
    assert "too few tries left to take its PIN from age; type it at `mdpc unlock" in runs[-1].texts("msg")[0]
    run("unlock", "--device", os.environ["MDPC_DEVICE"], "--pin-file", "pin")
    assert unwrap([pointer(MINE)], stanzas).file_keys() == ONE


def test_a_missing_board_matters_only_if_its_key_is_sought(key, monkeypatch):
    monkeypatch.setenv("MDPC_KEY", os.path.abspath("key"))
    monkeypatch.setenv("MDPC_DEVICE", os.path.abspath("board"))
    assert unwrap([pointer(MINE)], stanzas_for("stranger")).commands == []
    assert "no such port" in unwrap([pointer("stranger")], stanzas_for("stranger")).texts("msg")[0]


@pytest.mark.parametrize("leaves", [False, True])
def test_a_boards_session_has_ended_before_the_plugin_does(leaves, board, monkeypatch):
    """age kills the plugin as soon as it reads `done`."""
    monkeypatch.setenv("MDPC_DEVICE", os.path.abspath("wire"))
    had_spoken = []  # As each piece went to the board, whether a command was waiting for us.

    def note(data):
        had_spoken.append(not leaves and bool(select.select([plugin.stdout], [], [], 0)[0]))
        return data

    with start_plugin("identity") as plugin, wire(to_board=note):
        plugin.stdin.write(b"".join([*adding([EMPTY]), *stanzas_for(MINE), command("done"), command("ok", b"1234")]))
        plugin.stdin.flush()
        assert [read_command(plugin.stdout)[0] for _ in range(2)] == ["request-secret", "file-key 0"]
        had_spoken.clear()
        plugin.stdin.write(b"" if leaves else command("ok"))
        plugin.stdin.close()
        wait_until(lambda: had_spoken)  # The goodbye.
        assert not had_spoken[0]
        assert (read_command(plugin.stdout), plugin.wait(PATIENCE)) == ((None, 1) if leaves else (("done", b""), 0))


def feed(machine, chunks):
    """Writes for as long as the plugin reads. Returns the status, the number of bytes, and the plugin's error."""
    written = 0
    with start_plugin(machine, bufsize=0) as plugin:
        with contextlib.suppress(BrokenPipeError):
            for chunk in chunks:
                written += plugin.stdin.write(chunk)
        plugin.stdin.close()
        status, last = plugin.wait(PATIENCE), read_command(plugin.stdout)
        message = plugin.stderr.read().decode()
    assert last is None or (last[0] == "error internal" and message == f"age-plugin-mdpc: {last[1].decode()}\n")
    return status, written, message


@pytest.mark.parametrize("machine", ["recipient", "identity"])
class TestBadInput:
    @pytest.mark.parametrize(
        ("start", "repeated", "mebibytes", "limit"),
        [
            (b"", bytes(65536), 1, "1 MiB"),
            (b"-> add-identity ", b"Q" * 65536, 1, "1 MiB"),
            (b"-> body\n", (b"A" * 64 + b"\n") * 1000, 1, "1 MiB"),
            (b"", command("grease") * 1000, 2, "100,000 commands"),
            (b"", command("wrap-file-key", bytes(16)) + command("recipient-stanza 0 a"), 4, "100,000 commands"),
            (b"", command(f"add-identity {EMPTY}") * 1000, 5, "100,000 commands"),
            (b"", command("grease", bytes(500_000)), 65, "64 MiB"),
        ],
        ids=["zeros", "line", "body", "commands", "files", "identities", "bytes"],
    )
    def test_that_never_ends(self, machine, start, repeated, mebibytes, limit):
        status, written, message = feed(machine, itertools.chain([start], itertools.repeat(repeated)))
        assert status == 4 and limit in message and written < (mebibytes + 2) << 20  # A pipe holds one more.

    def test_that_is_malformed(self, machine):
        for text in (b"hello\n", b"-> done\r\n\r\n", b"-> a  b\n\n", b"-> a\nAA==\n", b"-> a\n-> done\n\n"):
            status, _, message = feed(machine, [text])
            assert status == 4 and "malformed command" in message

    def test_that_is_cut_off(self, machine):
        text = command(f"add-identity {held(MINE)}") + command("wrap-file-key", FILE_KEYS[0]) + command("done")
        for length in (0, 2, 50, len(text) - 20, len(text) - 1):
            status, _, message = feed(machine, [text[:length]])
            assert status == 1 and "age has gone away" in message


def test_a_client_that_leaves_stops_long_work():
    """These are a million decapsulations."""
    stanzas = stanzas_for("bike-l5") * 1024
    keys = [identity_of(checked(key_bytes("bike-l5.key")[:3] + sample(64, seed))) for seed in range(1024)]
    with start_plugin("identity") as plugin:
        plugin.stdin.write(b"".join([*adding(keys), *stanzas, command("done")]))
        plugin.stdin.flush()
        plugin.stdout.close()
        assert plugin.wait(PATIENCE) == 1 and b"age has gone away" in plugin.stderr.read()


@pytest.mark.parametrize(("answer", "status"), [("fail", 1), ("unsupported", 1), ("maybe", 4)])
def test_a_result_that_is_not_accepted(answer, status):
    requests = [*adding([recipient(MINE)]), command("wrap-file-key", FILE_KEYS[0]), command("done"), command(answer)]
    with start_plugin("recipient") as plugin:
        output = plugin.communicate(b"".join(requests), PATIENCE)[0]
    assert plugin.returncode == status and b"-> error internal\n" in output and b"-> done" not in output
