"""What stays in the release image's memory, and in its USB controller's, when it is used over USB."""

from pathlib import Path

from forging import unarmored
from harness import KEYS, VECTORS, run
from test_board_store import KEY, SEED, pin_key, vector
from usb_session import DONE, UNLOCK, Session


def test_no_secret_stays_in_ram_or_in_the_controller(board, usb):
    key, pin = KEYS / "bike-l1-x25519.key", b"a PIN of 22 characters"
    Path("pin").write_bytes(pin)

    def leaves_nothing(*arguments, ciphertexts=(), **options):
        with usb.as_port("port") as device:
            run(*arguments, *device, **options)
        usb.let_time_pass(5)
        return board.secrets_in_ram(key, *ciphertexts) == "" and pin[4:16] not in board.ram() + board.usb_fifos()

    assert leaves_nothing("board", "import", "-f", "-i", key)
    assert leaves_nothing("board", "pin", "--new-pin-file", "pin")
    assert leaves_nothing("encrypt", "-r", f"{key}.pub", "-o", "file", input=b"data", ciphertexts=["file"])
    assert leaves_nothing("decrypt", "--slot", "0", "--pin-file", "pin", "-o", "out", "file", ciphertexts=["file"])
    assert Path("out").read_bytes() == b"data"
    assert leaves_nothing("board", "pin", "--remove", "--pin-file", "pin")

    # The search does see into the controller: the zeros push the seed out of everywhere else. A restart wipes it too.
    usb.write(unarmored(key.read_text())[35:67] + bytes(32))
    usb.let_time_pass(5)
    assert board.secrets_in_ram(key) == "seed\n"
    board.restart()
    assert board.secrets_in_ram(key) == ""


def test_a_store_of_release_0_1_is_encrypted_and_its_key_goes_with_the_host(board):
    def load_store(cells):
        Path("store").write_bytes(cells.ljust(0x40000, b"\xff"))
        board.restart(f'sysbus LoadBinary "{Path("store").resolve()}" 0x08040000')

    load_store(2 * vector(1))
    board.usb.enumerate()
    assert SEED in board.store()
    assert Session(board.usb).ask(UNLOCK, b"1234")[0] == DONE
    store = board.store()
    assert SEED[:8] not in store and vector(1)[23:31] not in store  # Nor the fast hash of the PIN.
    key = pin_key(store[store.index(b"\2\1\0" + vector(1)[7:23]) :], b"1234")
    assert key in board.ram() and board.secrets_in_ram(KEY) == ""

    board.usb.close_port()
    board.usb.let_time_pass(5)
    memory = board.ram()
    assert not any(key[at : at + 8] in memory for at in range(0, 32, 8))

    Path("pin").write_text("1234")
    with board.usb.as_port("port") as device:
        assert len(run("decrypt", *device, "--pin-file", "pin", VECTORS / "suite-bike-l3-x25519.mdpc").stdout) == 32
    load_store(b"")
