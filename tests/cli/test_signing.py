"""Signed files, from the command. tests/unit/spans_test.cpp has the spans that a recipient can forge."""

import json
import os
import select
import shutil
import time
from pathlib import Path

import agents
import pytest
from boards import VirtualBoard
from forging import armored_key, unarmored
from harness import KEYS, PATIENCE, PHRASE, SEGMENT, SIGNED, Terminal, run, sample, script, shell, snapshot, start

PART, SPAN = 1_043_179, 64 * SEGMENT
LONG = sample(3 * PART + 1000)
SIGN = ("encrypt", "--sign", "sign", "-r", "key.pub")
CHECK = ("-i", "key", "--from", "sign.pub")


@pytest.fixture(autouse=True)
def signers(key):
    """The signing keys `sign` and `other`, and the fingerprint of the first."""
    for name, example in (("sign", "signer"), ("other", "other")):
        Path(name).touch(0o600)
        Path(name).write_text((SIGNED / f"keys/{example}.key").read_text())
        Path(f"{name}.pub").write_text(f"# The {example}\n" + (SIGNED / f"keys/{example}.key.pub").read_text())
    return json.loads(run("inspect", "--json", "sign.pub").stdout)[0]["fingerprint"]


@pytest.fixture
def locked_signer():
    Path("phrase").write_text(PHRASE)
    run("passwd", "sign", "--new-passphrase-file", "phrase")


def signed(data, *options):
    return run(*SIGN, *options, input=data).stdout


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def verdicts(*arguments, status=0):
    return json.loads(run("verify", "--json", "-i", "key", *arguments, status=status).stdout)


def test_a_signing_key_is_made_like_any_other_but_never_the_default():
    made = run("keygen", "--signing", "-o", "new", "-C", "Backups")
    assert "mldsa65-ed25519" in made.message and os.stat("new").st_mode & 0o777 == 0o600
    assert run("pubkey", "new").stdout == Path("new.pub").read_bytes()
    facts = json.loads(run("inspect", "--json", "new", "new.pub", "key").stdout)
    assert [(row["purpose"], row.get("name")) for row in facts] == [*[("signing", "Backups")] * 2, ("encryption", None)]
    assert "refuse your new files" in run("keygen", "--signing", "-o", "new", status=1).message

    before = snapshot()
    for options, words in (
        ((), "needs -o"),
        (("-o", ".config/mdpc/../mdpc/key"), "default key"),
        (("-o", "x", "--device", "board"), "boards do not sign"),
        (("-o", "x", "-s", "bike-l1"), "leave out -s"),
    ):
        assert words in run("keygen", "--signing", *options, status=2).message
    assert "--signing" in run("keygen", "-s", "mldsa65-ed25519", status=2).message
    assert snapshot() == before
    assert b"mldsa" not in run("suites", "--json").stdout


def test_each_way_to_name_a_signer(signers):
    Path("file").write_bytes(signed(b"data"))
    text = Path("sign.pub").read_text()
    Path("both.pub").write_text(Path("other.pub").read_text() + text)
    Path("windows.pub").write_text(text.replace("\n", "\r\n"), encoding="utf-16")
    one_line = run("pubkey", "--one-line", "sign").stdout.decode()
    for signer in ("sign.pub", "both.pub", "windows.pub", text, one_line, signers, f' {signers}= "Kim"\r\n'):
        result = run("decrypt", "-i", "key", "--from", "other.pub", "--from", signer, "file")
        assert (result.stdout, result.message) == (b"data", "")
    for slip in (signers[:-1], signers.lower(), signers[7:], "SHA256:"):
        assert "is no fingerprint" in run("encrypt", "--sign", slip, "-r", "key.pub", status=2).message
        assert "is no fingerprint" in run("decrypt", "-i", "key", "--from", slip, "file", status=2).message
    for nothing in ("", "missing"):
        assert not run("decrypt", "-i", "key", "--from", nothing, "file", status=1).stdout
    assert not run("decrypt", "-i", "key", "--from", "/dev/null", "file", status=4).stdout


def test_a_file_cannot_stand_in_for_a_fingerprint(signers):
    Path(signers).parent.mkdir(exist_ok=True)
    shutil.copyfile("other.pub", signers)
    forged = run("encrypt", "--sign", "other", "-r", "key.pub").stdout
    run("decrypt", "-i", "key", "--from", signers, input=forged, status=6)


@pytest.mark.parametrize(
    "command", [("decrypt",), ("decrypt", "--salvage"), ("decrypt", "--range", "2:1"), ("verify",)]
)
def test_unsigned_files_and_other_signers_give_status_6_and_no_output(command):
    for options, words in (
        (("--sign", "other"), "another key"),
        ((), "not signed"),
        (("--raw", "-a"), "raw message"),
    ):
        run("encrypt", "-r", "key.pub", *options, "-fo", "file", input=b"data")
        result = run(*command, *CHECK, "file", status=6)
        assert words in result.message and not result.stdout
        if command[0] == "decrypt":
            run(*command, *CHECK, "-o", "out", "file", status=6)
            assert not Path("out").exists()


def test_the_order_of_statuses():
    stranger = ("-r", KEYS / "bike-l1.key.pub")
    unsigned = run("encrypt", *stranger).stdout
    by_other = run("encrypt", "--sign", "other", "-r", "key.pub", input=LONG).stdout
    for command in ("decrypt", "verify"):
        for status, file in (
            (4, flipped(unsigned, 100)),
            (6, unsigned),
            (3, run("encrypt", "--sign", "other", *stranger).stdout),
            (4, flipped(by_other, 10_000)),
            (6, flipped(by_other, 2 * SPAN)),
        ):
            assert not run(command, *CHECK, "-", input=file, status=status).stdout


def test_without_from_one_line_says_who_signed(signers):
    Path("file").write_bytes(signed(LONG))
    for command in (("decrypt",), ("decrypt", "--salvage"), ("verify",)):
        (line,) = run(*command, "-i", "key", "file").message.splitlines()
        assert signers in line and "not checked" in line
    assert not run("decrypt", "-q", "-i", "key", "file").message
    assert "encrypt --sign" in run("sign", status=2).message and "--from" in run("verify", "--signer", status=2).message
    assert "Without --from it does not check who" in run("verify", "--help").stdout.decode()


def test_verify_gives_the_stamp(signers):
    Path("a").write_bytes(signed(b"data"))
    Path("b").write_bytes(flipped(signed(LONG), 2 * SPAN))
    run("encrypt", "-r", "key.pub", "-o", "plain")
    a, b, plain, missing = verdicts("--from", "sign.pub", "a", "b", "plain", "missing", status=6)
    assert (a["file"], a["signer"], a["signer_name"], a["signer_checked"]) == ("a", signers, "The signer", True)
    assert abs(a["time"] - time.time()) < 3600 and len(bytes.fromhex(a["file_id"])) == 32
    assert b["file_id"] != a["file_id"] and [row["status"] for row in (a, b, plain, missing)] == [0, 4, 6, 1]
    assert plain == {"file": "plain", "status": 6, "signer": None, "signer_checked": False}
    assert [(row["signer"], row["signer_checked"]) for row in verdicts("a", "plain")] == [
        (signers, False),
        (None, False),
    ]

    (refused,) = verdicts("--from", "other.pub", "a", status=6)
    assert (refused["signer"], refused["signer_checked"]) == (signers, False)

    told = run("verify", "-v", *CHECK, "a").message
    assert f'{signers} "The signer"' in told and a["file_id"] in told
    assert time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(a["time"])) in told
    far = run("verify", "-v", "-i", SIGNED / "keys/reader.key", SIGNED / "time-far-away.mdpc")
    assert "seconds after 1970" in far.message


def test_a_signers_name_stays_text():
    Path("sign.pub").write_text(Path("sign.pub").read_text().replace("The signer", '\x1b[2J"\u202e'))
    Path("file").write_bytes(signed(b""))
    assert not {"\x1b", "\u202e"} & set(run("verify", "-v", *CHECK, "file").message)
    assert run("verify", "--json", *CHECK, "file").stdout.isascii()


def test_a_pipe_gets_each_part_once_its_span_is_whole_and_not_before():
    file = signed(LONG)
    end_of_span = len(signed(b"")) - 5440 + SPAN
    with start("decrypt", *CHECK) as reader:
        reader.stdin.write(file[: end_of_span - 1])
        reader.stdin.flush()
        assert not select.select([reader.stdout], [], [], 0.5)[0]
        reader.stdin.write(file[end_of_span - 1 : end_of_span])
        reader.stdin.flush()
        assert reader.stdout.read(PART) == LONG[:PART]
        rest = reader.communicate(flipped(file, end_of_span + SPAN - 1)[end_of_span:], timeout=PATIENCE)[0]
    assert (rest, reader.returncode) == (b"", 4)


def test_recipients_passphrases_armor_and_commands():
    Path("phrase").write_text(PHRASE)
    file = signed(b"data", "-a", "-r", KEYS / "bike-l1.key.pub")
    assert run("decrypt", "-i", KEYS / "bike-l1.key", "--from", "sign.pub", input=file).stdout == b"data"
    facts = json.loads(run("inspect", "--json", "-", input=file).stdout)[0]
    assert (facts["signed"], facts["recipients"], len(facts["suites"])) == (True, 2, 2)
    assert (
        facts["min_data_bytes"] <= 4 <= facts["max_data_bytes"] < 16
        and b"signed" in run("inspect", "-", input=file).stdout
    )

    file = run("encrypt", "--sign", "sign", "--passphrase-file", "phrase", "--exec", "--", "echo", "data").stdout
    assert run("decrypt", "--passphrase-file", "phrase", "--from", "sign.pub", input=file).stdout == b"data\n"
    run(*SIGN, "-o", "out", "--exec", "--", "sh", "-c", "echo data; exit 3", status=1)
    assert "cannot be signed" in run(*SIGN, "--raw", "-o", "out", status=2).message and not Path("out").exists()


def test_ranges_and_salvage():
    file = signed(LONG)
    Path("file").write_bytes(flipped(file, 3 * SPAN // 2))
    for offset, length in ((5, 10), (2 * PART, PART + 5), (3 * PART + 990, 50), (9 * PART, 1)):
        wanted = LONG[offset : offset + length]
        assert run("decrypt", *CHECK, "--range", f"{offset}:{length}", "file").stdout == wanted
        assert shell(f"cat file | mdpc decrypt {' '.join(CHECK)} --range {offset}:{length}").stdout == wanted
    assert f"data from byte {PART} on" in run("decrypt", *CHECK, "--range", "1M:1", "file", status=4).message

    result = run("decrypt", *CHECK, "--salvage", "file", status=4)
    assert result.stdout == LONG[:PART] + bytes(PART) + LONG[2 * PART :]
    for message in (result.message, run("verify", *CHECK, "file", status=4).message):
        assert f"bytes {PART} to {2 * PART - 1} of the data are damaged" in message


def test_every_rekey_keeps_the_signature():
    Path("file").write_bytes(signed(LONG))
    (before,) = verdicts("--from", "sign.pub", "file")
    for options in (("--add", "-r", KEYS / "bike-l1.key.pub"), ("-r", "key.pub"), ("--full", "-r", "key.pub")):
        run("rekey", "-i", "key", *options, "file")
        assert verdicts("--from", "sign.pub", "file") == [before]

    shutil.copyfile(SIGNED / "passphrase.mdpc", "file")
    run("rekey", "-f", "--passphrase-file", "-", "-r", "key.pub", "file", input=b"open sesame")
    run("verify", *CHECK, "file")


def test_a_signed_file_has_at_most_1023_recipients():
    key = unarmored(Path("key.pub").read_text())[:-4]
    others = [armored_key("PUBLIC", key[:3] + sample(8, seed) + key[11:]) for seed in range(1023)]
    Path("team").write_text("".join(others[1:]))
    Path("file").write_bytes(signed(b"data", "-r", "team"))
    assert json.loads(run("inspect", "--json", "file").stdout)[0]["recipients"] == 1023
    assert "1,023" in run(*SIGN, "-r", "team", "-r", others[0], status=4).message
    assert "1,023" in run("rekey", "--add", "-i", "key", "-r", others[0], "file", status=4).message


def test_trees_on_threads(signers):
    Path("tree").mkdir()
    for number in range(40):
        Path(f"tree/{number}").write_bytes(sample(300 * number, number))
    mirror = ("-r", "key.pub", "-j", "2", "--recursive", "--update", "--output-dir", "mirror", "tree")
    run("encrypt", *mirror)
    run("verify", *CHECK, "mirror", status=6)
    run("encrypt", "--sign", "sign", *mirror)
    before = snapshot()
    run("encrypt", "--sign", "sign", *mirror)
    for rehearsal in ((), ("--dry-run",)):
        assert "would not be" in run("encrypt", *mirror, *rehearsal, status=1).message and snapshot() == before

    assert len({row["file_id"] for row in verdicts("--from", signers, "-j", "2", "mirror")}) == 40
    (line,) = run("verify", "-i", "key", "mirror").message.splitlines()
    assert f"40 files are signed by {signers}" in line

    restore = ("decrypt", *CHECK, "-j", "2", "--recursive", "--update", "--output-dir", "back", "mirror")
    dropped = run("encrypt", "-r", "key.pub", "-fo", "mirror/7.mdpc", "tree/7")
    assert "it was signed" in dropped.message
    assert "1 of 40 files failed" in run(*restore, status=6).message
    assert {path.name: path.read_bytes() for path in Path("back").iterdir()} == {
        path.name: path.read_bytes() for path in Path("tree").iterdir() if path.name != "7"
    }
    run("decrypt", "-i", "key", *restore[5:])
    assert "40 of 40 files failed" in run("decrypt", "-i", "key", "--from", "other.pub", *restore[5:], status=6).message


def test_a_board_as_the_recipient():
    with VirtualBoard():
        assert "boards do not sign" in run("board", "import", "--device", "board", "-i", "sign", status=4).message
        run("board", "import", "--device", "board", "-i", "key")
        file = run("encrypt", "--sign", "sign", "--device", "board", input=LONG).stdout
        assert run("decrypt", "--device", "board", "--from", "sign.pub", input=file).stdout == LONG


def test_edit_never_drops_a_signature(signers):
    edit = ("edit", "-i", "key", "file")
    shout = ("--exec", "--", "tr", "a-z", "A-Z")
    Path("file").write_bytes(signed(b"text"))
    before, (old,) = snapshot(), verdicts("file")
    assert "--sign" in run(*edit, "-f", *shout, status=2).message
    run(*edit, "--sign", "sign", "--from", "other.pub", *shout, status=6)
    assert snapshot() == before

    assert not run(*edit, "--sign", "sign", *shout).message
    assert run("decrypt", *CHECK, "file").stdout == b"TEXT" and verdicts("file")[0]["file_id"] != old["file_id"]
    assert signers in run(*edit, "--sign", "other", "--exec", "--", "rev").message

    run("encrypt", "-r", "key.pub", "-fo", "file", input=b"text")
    run(*edit, "--sign", "sign", "--from", "sign.pub", *shout, status=6)
    assert "not signed with your key" in run(*edit, "--sign", "sign", "--exec", "--", "cat").message
    run(*edit, "--from", "sign.pub", *shout, status=2)
    assert "not signed yet" in run(*edit, "--sign", "sign", *shout).message
    run("edit", "-i", "key", "--sign", "sign", "new", "--exec", "--", "echo")
    run("verify", *CHECK, "file", "new")


@pytest.mark.parametrize(
    "arguments, words",
    [
        ("encrypt -r sign.pub", "is a signing key"),
        ("encrypt -r key.pub --sign key", "is an encryption key"),
        ("encrypt -r key.pub --sign sign.pub", "is a public key"),
        ("decrypt -i sign data.mdpc", "is a signing key"),
        ("decrypt -i key -i sign data.mdpc", "is a signing key"),
        ("decrypt -i key --from key.pub data.mdpc", "is an encryption key"),
        ("decrypt -i key --from sign data.mdpc", "is a secret key"),
        ("verify -i sign data.mdpc", "is a signing key"),
        ("rekey -i key -r sign.pub data.mdpc", "is a signing key"),
        ("edit -i sign new --exec -- echo", "is a signing key"),
        ("edit -i key --sign key data.mdpc --exec -- echo", "is an encryption key"),
    ],
)
def test_a_key_of_the_wrong_kind_is_named(arguments, words, data):
    before = snapshot()
    result = run(*arguments.split(), status=4)
    assert words in result.message and not result.stdout and snapshot() == before


def test_the_wrong_kind_as_the_default_key_or_in_a_list(data, monkeypatch):
    monkeypatch.setenv("MDPC_KEY", "sign")
    for arguments in (("encrypt",), ("decrypt", "data.mdpc")):
        assert "is a signing key" in run(*arguments, status=4).message

    Path("both").touch(0o600)
    Path("both").write_text(Path("sign").read_text() + Path("key").read_text())
    Path("both.pub").write_bytes(run("pubkey", "both").stdout)
    result = run("encrypt", "--sign", "both", "-r", "both.pub", input=b"data")
    assert "line 1: this is a signing key" in result.message
    assert run("decrypt", "-i", "both", "--from", "both.pub", input=result.stdout).stdout == b"data"
    assert "would be left out" in run("rekey", "-i", "key", "-r", "both.pub", "data.mdpc", status=4).message

    Path("both").write_text(Path("sign").read_text() + Path("other").read_text())
    assert "several signing keys" in run("encrypt", "--sign", "both", "-r", "key.pub", status=2).message


def test_a_secret_signing_key_is_never_repeated():
    text = Path("sign").read_text()
    body = text.splitlines()[1]
    for arguments in (("encrypt", "--sign", text), ("encrypt", "--sign", body), ("decrypt", "--from", text)):
        result = run(*arguments, status=None)
        assert result.returncode != 0 and body[:24] not in result.message


def test_a_locked_signing_key(locked_signer):
    assert "--passphrase-file" in run(*SIGN, status=3).message
    assert "wrong passphrase" in run(*SIGN, "--passphrase-file", "key.pub", "-o", "out", status=3).message
    run(*SIGN, "--exec", "--", "touch", "out", status=3)
    assert not Path("out").exists()
    run("verify", *CHECK, "-", input=signed(b"", "--passphrase-file", "phrase"))
    with Terminal(f"mdpc {' '.join(SIGN)} -O key.pub other.pub") as terminal:
        terminal.answer("Passphrase for sign", PHRASE)
        assert terminal.finish() == 0

    # The data must never go under the key's passphrase by accident.
    for command in (("encrypt",), ("edit", "new")):
        result = run(*command, "--sign", "sign", "--passphrase-file", "phrase", "--exec", "--", "echo", status=2)
        assert "could be for" in result.message
    assert "is for the data" in run("encrypt", "--sign", "sign", "-p", "--passphrase-file", "phrase", status=3).message
    run("encrypt", "--sign", "other", "-r", "key.pub", "--passphrase-file", "phrase", status=2)


def test_the_agent_signs_here_and_where_it_is_forwarded(locked_signer, signers, data, monkeypatch):
    assert "could be for" in run("encrypt", "--sign", signers, "--passphrase-file", "phrase", status=2).message
    assert "does not hold" in run("encrypt", "--sign", signers, "-r", "key.pub", status=3).message
    run("unlock", "-i", "sign", "--passphrase-file", "phrase")
    assert [(row["suite"], row["fingerprint"]) for row in agents.held()] == [("mldsa65-ed25519", signers)]
    assert run("decrypt", *CHECK, input=signed(LONG, "-j", "2")).stdout == LONG
    assert run("pubkey", "sign").stdout in Path("sign.pub").read_bytes()
    assert "no default key" in run("decrypt", "data.mdpc", status=1).message
    with agents.forwarded(monkeypatch):
        file = run("encrypt", "--sign", signers, "-r", "key.pub", input=b"data").stdout
    assert run("decrypt", *CHECK, input=file).stdout == b"data"

    run(*SIGN, "-o", "out", "--exec", "--", "sh", "-c", f"head -c {2 * PART} /dev/zero; mdpc lock", status=1)
    assert not Path("out").exists()


@pytest.mark.parametrize("right_ones", [0, 1])
def test_a_wrong_signature_from_the_agent_never_gets_into_a_file(right_ones, locked_signer):
    """The first is only a trial, after which the key's own file can still be used."""
    run("unlock", "-i", "sign", "--passphrase-file", "phrase")
    near, far = agents.socket_path(), agents.socket_path().with_name("far")
    kinds = []

    def spoil(client):
        with agents.connect(near) as agent:
            agent.sendall(request := client.recv(65536))
            reply = agents.read_all(agent)
        kinds.append(request[5])
        client.sendall(flipped(reply, 100) if kinds.count(agents.SIGN) > right_ones else reply)

    with agents.listening(far, spoil):
        options = ("--passphrase-file", "phrase", "-o", "out")
        result = run(*SIGN, *options, status=right_ones, env={**os.environ, "MDPC_AGENT": str(far)})
    assert "wrong signature" in result.message
    assert Path("out").exists() == (right_ones == 0)
    run("verify", *CHECK, "out", status=right_ones)


def test_edits_survive_an_agent_that_forgets_the_key(locked_signer, monkeypatch):
    monkeypatch.setenv("EDITOR", script("editor", 'echo work > "$1"; mdpc lock'))
    edit = ("edit", "-i", "key", "--sign", "sign", "file")
    run("unlock", "-i", "sign", "--passphrase-file", "phrase")
    assert "(not signed)" in run(*edit, status=1).message
    (rescued,) = Path().glob("unsaved-*")
    assert run("decrypt", "-i", "key", rescued).stdout == b"work\n"


@pytest.mark.parametrize("source", ["- < phrase", "<(cat phrase)"])
def test_a_passphrase_file_is_read_only_once(source, locked_signer, locked):
    shutil.copyfile(KEYS / "locked.key", "lockedkey")
    given = f"--passphrase-file {source}"
    shell(f"""
        mdpc edit {given} a --exec -- echo text
        mdpc edit {given} --sign other -p b --exec -- echo text
        mdpc encrypt {given} --sign other -o c key.pub
        mdpc verify --passphrase-file phrase a b c
        mdpc edit {given} -i lockedkey --sign sign d --exec -- echo text
        mdpc edit {given} -i lockedkey --sign sign d --exec -- rev
        mdpc verify {" ".join(CHECK)} d""")
