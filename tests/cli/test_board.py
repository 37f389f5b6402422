"""Every command with a board, against the virtual one."""

import fcntl
import json
import os
import shutil
import signal
import termios
import time
from pathlib import Path

import pytest
from boards import Fault, VirtualBoard, wire
from harness import (
    KEYS,
    PATIENCE,
    ROOT,
    VECTORS,
    Terminal,
    freeze,
    product_suites,
    run,
    sample,
    shell,
    start,
    wait_until,
)

SUITES = [suite["name"] for suite in product_suites()]
DEVICE = ["--device", "board"]


@pytest.fixture
def board(monkeypatch):
    monkeypatch.setenv("MDPC_DEVICE", "board")
    with VirtualBoard() as started:
        yield started


@pytest.fixture
def loaded(board, data):
    """The board has `key` in slot 0."""
    run("board", "import", "-i", "key")
    return data


@pytest.fixture
def pins():
    Path("pin").write_text("1234\n")
    Path("wrong").write_text("9999\n")


def info():
    return run("board", "info", *DEVICE).stdout.decode()


@pytest.mark.parametrize("suite", SUITES)
def test_keys_and_messages_from_either_side(suite, board):
    run("keygen", *DEVICE, "--slot", "5", "-s", suite, "-o", "inside")
    assert sorted(os.listdir()) == ["board", "flash", "inside.pub"]
    assert run("board", "pubkey", "--slot", "5").stdout == Path("inside.pub").read_bytes()
    outside = KEYS / f"{suite}.key"
    run("board", "import", "-i", outside)

    data = sample(40_000)
    for form in ([], ["--raw"]):
        sealed = run("encrypt", *form, "-r", "inside.pub", input=data).stdout
        assert run("decrypt", *form, *DEVICE, input=sealed).stdout == data
        run("decrypt", *form, *DEVICE, "--slot", "0", input=sealed, status=3)
        for recipient in ([], ["-r", f"{outside}.pub"]):
            sealed = run("encrypt", *form, *DEVICE, *recipient, input=data).stdout
            assert run("decrypt", *form, "-i", outside, input=sealed).stdout == data


def test_the_examples_fare_as_they_do_without_a_board(board):
    entries = json.loads((VECTORS / "manifest.json").read_text())
    for entry in entries:
        if entry["key"] and Path(VECTORS / (entry["key"] + ".pub")).exists():
            run("board", "import", "-f", "-i", VECTORS / entry["key"])
            common = ["decrypt", VECTORS / entry["file"], *["--raw"] * entry["raw"]]
            expected = run(*common, "-i", VECTORS / entry["key"], status=entry["status"]).stdout
            assert run(*common, *DEVICE, status=entry["status"]).stdout == expected


def test_list_info_and_selftest(board):
    assert "no keys" in info() and "virtual board" in info()
    fingerprint = run("keygen", "--device", "auto", "--slot", "7", "-o", "-").message.split()[-2]
    assert f"slot 7  bike-l3-x25519  {fingerprint}" in info()
    assert run("board", "list").stdout.decode().startswith("board: virtual board, firmware ")
    assert run("board", "selftest").stdout == b""


def test_losing_a_key_needs_force_or_a_yes(loaded):
    before = info()
    for command in (
        ["board", "erase"],
        ["board", "import", "-i", KEYS / "bike-l1.key"],
        ["keygen", *DEVICE, "-o", "new"],
    ):
        assert "use -f" in run(*command, status=1).message
    assert "backup" in run("keygen", *DEVICE, "--slot", "1", "-f", "-o", "key", status=1).message
    assert "directory" in run("keygen", *DEVICE, "--slot", "1", "-o", "./", status=1).message
    for answer, status in (("", 1), ("n", 1), ("y", 0)):
        assert info() == before and not Path("new.pub").exists()
        with Terminal("mdpc board erase") as terminal:
            terminal.answer("[y/N] ", answer)
            assert terminal.finish() == status
    assert "no keys" in info()
    assert "holds no key" in run("decrypt", *DEVICE, "data.mdpc", status=3).message


@pytest.mark.parametrize(
    "command, status, cause",
    [
        ("keygen --device board", 2, "needs -o"),
        ("keygen --device board -p -o new", 2, "PIN"),
        ("encrypt --device board -p data", 2, "passphrase"),
        ("encrypt --slot 1 -r key.pub data", 2, "--device"),
        ("encrypt --device board --slot 1 -r key.pub data", 2, "use one"),
        ("board", 2, "mdpc board --help"),
        ("board format", 2, "format"),
        ("board pubkey --slot 8", 2, "slots 0 to 7"),
        ("board pin", 2, "--new-pin-file"),
        ("board pin --new-pin-file /dev/null", 2, "4 to 64"),
        (f"board import -i {KEYS}/several.key --slot 1", 2, "several"),
        ("board import -i key.pub --slot 1", 4, "public key"),
        ("board pubkey --slot 1", 5, "slot 1 is empty"),
        ("board erase -f --slot 1", 5, "slot 1 is empty"),
        ("decrypt --device board --slot 1 data.mdpc", 5, "slot 1 is empty"),
        ("board info --device missing", 5, "missing: there is no such port"),
        ("board --device key info", 5, "key: it is not a serial port"),
    ],
)
def test_refusal(command, status, cause, loaded):
    assert cause in run(*command.split(), status=status).message


def test_a_pin_guards_the_keys(loaded, pins):
    decrypt = ["decrypt", *DEVICE, "data.mdpc"]
    run("board", "pin", "--new-pin-file", "pin")
    assert "--pin-file" in run(*decrypt, status=3).message
    run("encrypt", *DEVICE, "-r", "key.pub", "data")

    shell("cp data.mdpc a.mdpc; cp data.mdpc b.mdpc")
    assert "7 tries" in run("decrypt", *DEVICE, "--pin-file", "wrong", "-O", "a.mdpc", "b.mdpc", status=3).message
    assert "tries left: 7" in info()
    with Terminal("mdpc decrypt --device board -O a.mdpc b.mdpc && mdpc board pin") as terminal:
        terminal.answer("(tries left: 7): ", "1234")
        for prompt, answer in (("(tries left: 8): ", "1234"), ("New PIN: ", "9999"), ("Repeat the PIN: ", "9999")):
            terminal.answer(prompt, answer)
        assert terminal.finish() == 0 and b"1234" not in terminal.screen
    assert Path("a").read_bytes() == Path("b").read_bytes() == loaded

    run("board", "pin", "--remove", "--pin-file", "pin", status=3)
    run("board", "pin", "--remove", "--pin-file", "wrong")
    assert run(*decrypt).stdout == loaded


def test_eight_wrong_pins_erase_the_keys(loaded, pins):
    run("board", "pin", "--pin-file", "pin")
    messages = [run("board", "pubkey", "--pin-file", "wrong", status=3).message for _ in range(8)]
    assert "1 try is left" in messages[6] and "has erased" in messages[7]
    assert "no keys" in info() and "none" in info()
    assert set(Path("flash").read_bytes()[:640]) == {0}


def test_a_key_store_of_version_1_opens(pins):
    shutil.copyfile(ROOT / "tests/vectors/board-v1.cell", "flash")
    os.truncate("flash", 256 * 1024)
    with VirtualBoard():
        assert "tries left: 7" in info()
        assert len(run("decrypt", *DEVICE, "--pin-file", "pin", VECTORS / "suite-bike-l3-x25519.mdpc").stdout) == 32


@pytest.mark.parametrize("kind", ["drop", "double", "corrupt"])
@pytest.mark.parametrize("direction", ["to_board", "to_host"])
def test_a_bad_wire(kind, direction, loaded, pins):
    run("board", "pin", "--pin-file", "pin")
    fault = Fault(kind, {3, 540, 3000, 12_000})
    with wire(**{direction: fault}):
        wired = ["-v", "--raw", "--device", "wire"]
        sealed = run("encrypt", *wired, "-r", "key.pub", input=loaded[:20_000])
        assert "asking again" in sealed.message and fault.seen > 12_000
        fault.seen = 0
        assert run("decrypt", *wired, "--pin-file", "pin", input=sealed.stdout).stdout == loaded[:20_000]


def test_a_lost_reply_does_not_cost_a_second_try(loaded, pins):
    run("board", "pin", "--pin-file", "pin")
    lost = []

    def lose_one_refusal(data):
        if b"\xa5\x5a\x01\x8a" in data and not lost:
            lost.append(data)
            return b""
        return data

    with wire(to_host=lose_one_refusal):
        run("board", "pubkey", "--device", "wire", "--pin-file", "wrong", status=3)
    assert lost and "tries left: 7" in info()


def test_retries_do_not_clog_a_slow_line(loaded):
    def at_1000_bytes_a_second(data):
        time.sleep(len(data) / 1000)
        return data

    with wire(to_board=at_1000_bytes_a_second):
        assert run("decrypt", "--device", "wire", "data.mdpc").stdout == loaded


def test_noise_and_a_board_that_is_still_starting(loaded):
    shell(r"printf 'AT\r\nAT+GCAP\r\n\xa5\x5a\x01\x03' > board")
    with wire(to_board=Fault("drop", range(700)), to_host=lambda data: b"\r\nboot\xa5" + data):
        assert run("decrypt", "--device", "wire", "data.mdpc").stdout == loaded


@pytest.mark.parametrize("is_unplugged, cause", [(True, b"has gone"), (False, b"stopped answering")])
def test_the_board_vanishes_in_mid_operation(is_unplugged, cause, board, loaded):
    sealed = run("encrypt", "--raw", "-r", "key.pub", input=sample(1_500_000)).stdout
    process = start("decrypt", "--raw", *DEVICE, "-o", "out")
    process.stdin.write(sealed[:-100])
    process.stdin.flush()
    freeze(board.process.pid)
    if is_unplugged:
        board.process.kill()
    assert cause in process.communicate(sealed[-100:], PATIENCE)[1]
    assert process.returncode == 5 and not Path("out").exists()
    board.process.kill()


def test_two_clients_take_turns(loaded):
    big = "head -c 5000000 /dev/zero"
    both = "mdpc encrypt --device board | mdpc decrypt --device board"
    shell(f"{big} | {both} | {both} | cmp - <({big})")
    with open("board", "rb", opener=lambda path, flags: os.open(path, flags | os.O_NOCTTY)) as port:
        fcntl.flock(port, fcntl.LOCK_EX)
        assert "in use" in run("board", "info", status=5).message


def test_two_raw_messages_in_one_pipeline_are_explained(loaded):
    Path("big").write_bytes(sample(3_000_000))
    assert (
        "put a file between the two"
        in shell("mdpc encrypt --raw --device board big | mdpc decrypt --raw --device board", 5).message
    )
    shell("mdpc encrypt --raw --device board -o between data; mdpc decrypt --raw --device board between | cmp - data")


def test_the_ports_settings_come_back(loaded):
    port = os.open("board", os.O_RDWR | os.O_NOCTTY)
    before = termios.tcgetattr(port)
    info()
    assert termios.tcgetattr(port) == before
    with start("encrypt", "--raw", *DEVICE) as process:
        wait_until(lambda: termios.tcgetattr(port)[4] == termios.B115200)
        process.terminate()
        assert process.wait(PATIENCE) == -signal.SIGTERM
    assert termios.tcgetattr(port) == before
    os.close(port)


def test_power_cuts_lose_no_key_and_regain_no_try(key, pins):
    """tests/unit/key_store_test.cpp cuts at every step. This does so at some, through both real programs."""
    with VirtualBoard():
        run("board", "import", *DEVICE, "-i", "key")
        run("board", "pin", *DEVICE, "--pin-file", "pin")
    prepared = Path("flash").read_bytes()
    tries = []
    for step in (1, 80, 159, 161, 400, 640):
        Path("flash").write_bytes(prepared)
        with VirtualBoard("--power-cut", str(step)):
            run("board", "pubkey", *DEVICE, "--pin-file", "wrong", status=5)
        with VirtualBoard():
            tries.append(info().split("tries left: ")[1][0])
            assert run("board", "pubkey", *DEVICE, "--pin-file", "pin").stdout == Path("key.pub").read_bytes()
    assert "".join(tries) == "888777"


def test_the_virtual_board_replaces_no_file(board, key):
    before = Path("key").read_bytes()
    assert "not a virtual board's flash" in shell("mdpc-virtual-board --link other --flash key", 4).message
    assert "File exists" in shell("mdpc-virtual-board --link key --flash other", 1).message
    assert "File exists" in shell("mdpc-virtual-board --link board --flash other", 1).message
    assert "another virtual board" in shell("mdpc-virtual-board --link second --flash flash", 1).message
    assert Path("key").read_bytes() == before


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a port to another group")
def test_a_permission_error_names_the_ports_group(board):
    os.chown("board", 1, 10)
    os.chmod("board", 0o660)
    group = shell("stat -Lc %G board").stdout.decode().strip()
    message = shell("setpriv --bounding-set -all --inh-caps -all mdpc board info", 5).message
    assert f"usermod -aG {group} " in message
