"""The rules of docs/safety.md."""

import os
import re
import resource
import signal
import stat
import subprocess
from pathlib import Path

import pytest
from harness import KEYS, PATIENCE, Terminal, run, sample, shell, snapshot, start, wait_until


def test_an_existing_output_needs_force(data):
    Path("out").write_bytes(b"precious")
    assert "use -f" in run("decrypt", "-i", "key", "-o", "out", "data.mdpc", status=1).message
    assert Path("out").read_bytes() == b"precious"
    run("decrypt", "-i", "key", "-f", "-o", "out", "data.mdpc")
    assert Path("out").read_bytes() == data
    assert stat.S_IMODE(os.stat("out").st_mode) == 0o600


@pytest.mark.parametrize("lost", [None, "key", "key.pub"])
def test_keygen_replaces_neither_half_without_force(lost, key):
    if lost:
        os.remove(lost)
    before = snapshot()
    run("keygen", "-o", "key", status=1)
    assert snapshot() == before
    run("keygen", "-f", "-o", "key")
    assert sorted(snapshot()) == ["key", "key.pub"] and snapshot() != before
    assert run("pubkey", "-i", "key").stdout == Path("key.pub").read_bytes()


@pytest.mark.parametrize(
    "command",
    [
        "encrypt -r key.pub -f -o data data",
        "encrypt -r key.pub -f -o ./sub/../data data",
        "encrypt -r key.pub -f -o soft data",
        "encrypt -r key.pub -f -o hard data",
        "encrypt -r key.pub -f -o data soft",
        "encrypt -r key.pub -f -o data < data",
        "encrypt -r key.pub data >> data",
        "encrypt -r key.pub data 1<> hard",
        "encrypt -r key.pub -f -o /dev/stdout data >> data",
        "encrypt -r key.pub -f -o /dev/fd/5 data 5>> data",
        "encrypt -r key.pub -f -o key.pub data",
        "encrypt -r key.pub -f -o key data",
        "encrypt -r key.pub data >> key",
        "encrypt -r key.pub -f -o windows.key data",
        "encrypt -r key.pub -f -o locked.key data",
        "encrypt --passphrase-file phrase -f -o phrase data",
        "decrypt -i key -f -o key data.mdpc",
        "decrypt -i key -f -o key.pub data.mdpc",
        "decrypt -i key -f -o data.mdpc data.mdpc",
        "decrypt -i key -f -O key.mdpc",
        "pubkey -i key >> key",
        "pubkey -i key 1<> locked.key",
        "keygen -o - 1<> key",
        "--version 1<> key",
        "encrypt -r key.pub -f -o untidy.key data",
        "keygen --passphrase-file phrase -f -o phrase",
    ],
)
def test_an_input_or_a_key_is_never_the_output(command, data):
    shell(f"""mkdir sub; ln -s data soft; ln data hard; echo words > phrase; cp data.mdpc key.mdpc
              cp {KEYS}/from-windows.key windows.key; cp {KEYS}/locked.key .
              (echo -----END MDPC RAW MESSAGE-----; cat key) > untidy.key""")
    before = snapshot()
    assert "never overwritten" in shell("mdpc " + command, 1).message
    assert snapshot() == before


def test_the_two_halves_of_a_key_are_never_one_file(key):
    before = Path("key").read_bytes()
    shell("ln -sf key key.pub; mdpc keygen -f -o key", 1)
    assert Path("key").read_bytes() == before


def test_a_public_key_left_over_from_another_draws_a_warning(key):
    shell(f"cp {KEYS}/stranger.key.pub key.pub")
    assert "does not belong" in run("encrypt", "-r", "key.pub").message


def test_one_inputs_output_is_not_another_input(data):
    before = Path("data.mdpc").read_bytes()
    run("encrypt", "-r", "key.pub", "-f", "-O", "data", "data.mdpc", status=1)
    assert Path("data.mdpc").read_bytes() == before


def test_keys_may_be_collected_and_archives_of_them_replaced(data):
    shell(f"mdpc pubkey -i key >> team; mdpc pubkey -i {KEYS}/bike-l1.key >> team")
    assert Path("team").read_text().count("BEGIN") == 2
    assert shell("tar cf keys.tar key; mdpc decrypt -i key -f -o keys.tar data.mdpc; cat keys.tar").stdout == data


def test_a_printed_secret_key_is_private():
    shell("mdpc keygen -o - > key")
    assert stat.S_IMODE(os.stat("key").st_mode) == 0o600
    assert list(snapshot()) == ["key"]


def test_links_are_followed_and_devices_written_in_place(data):
    shell("mkdir sub; echo old > sub/old; ln -s sub/old link; ln -s new sub/dangling; mkfifo fifo; ln -s loop loop")
    decrypt = "mdpc decrypt -i key data.mdpc"
    shell(f"{decrypt} -f -o link; {decrypt} -o sub/dangling; {decrypt} -o /dev/null")
    shell(f"cat fifo > a & {decrypt} -o fifo; wait; {decrypt} -o >(cat > b); wait $!; {decrypt} -o /dev/stdout > c")
    assert all(Path(name).read_bytes() == data for name in ("sub/old", "sub/new", "a", "b", "c"))
    assert Path("link").is_symlink() and Path("sub/dangling").is_symlink()
    assert Path("fifo").is_fifo() and Path("/dev/null").is_char_device()
    assert "symbolic link" in shell(f"{decrypt} -f -o loop", 1).message.lower()


@pytest.mark.parametrize("failure", ["wrong key", "damage", "size limit"])
def test_a_failure_leaves_the_old_file_and_no_plaintext(failure, data):
    Path("out").write_bytes(b"precious")
    Path("cut.mdpc").write_bytes(Path("data.mdpc").read_bytes()[:-16])
    before = snapshot()
    decrypt = "mdpc decrypt -f -o out"
    command, status = {
        "wrong key": (f"{decrypt} -i {KEYS}/stranger.key data.mdpc", 3),
        "damage": (f"{decrypt} -i key cut.mdpc", 4),
        "size limit": (f"ulimit -f 50; {decrypt} -i key data.mdpc", 1),
    }[failure]
    shell(command, status)
    assert snapshot() == before


def test_a_full_device(data):
    assert "No space left" in run("encrypt", "-r", "key.pub", "-o", "/dev/full", "data", status=1).message
    for command in ("decrypt -i key data.mdpc", "pubkey -i key", "keygen -o -", "suites", "--help"):
        assert "standard output: cannot write it: No space left" in shell(f"mdpc {command} > /dev/full", 1).message


def test_a_full_disk(data):
    private = ["unshare", "--map-root-user", "--mount", "bash", "-c"]
    mount = "mkdir -p disk && mount -t tmpfs -o size=64k none disk"
    if subprocess.run([*private, mount], capture_output=True).returncode != 0:
        pytest.skip("needs a mount namespace")
    script = "echo precious > disk/out; mdpc decrypt -i key -f -o disk/out data.mdpc; echo $?; ls -A disk; cat disk/out"
    result = subprocess.run([*private, f"{mount}; {script}"], capture_output=True, text=True)
    assert result.stdout == "1\nout\nprecious\n"
    assert "disk/out: cannot write it: No space left" in result.stderr


def in_mid_write(*arguments, **options):
    """A decryption that has written much of its output, and waits for the rest of its input."""
    sealed = run("encrypt", "-r", "key.pub", input=sample(4_000_000)).stdout
    process = start("decrypt", "-i", "key", *arguments, **options)
    process.stdin.write(sealed[:-100])  # A pipe holds at most 1 MiB of this.
    process.stdin.flush()
    return process, sealed[-100:]


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT])
def test_a_signal_in_mid_write(number, key):
    Path("out").write_bytes(b"precious")
    before = snapshot()
    process, _ = in_mid_write("-f", "-o", "out")
    with process:
        assert snapshot() == before
        process.send_signal(number)
        assert process.wait(PATIENCE) == -number
    assert snapshot() == before


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGQUIT, signal.SIGXCPU])
def test_a_signal_is_the_cause_of_death_whichever_thread_takes_it(number, key):
    process, _ = in_mid_write("-j2", "-o", "out")
    with process:
        threads = {int(name) for name in os.listdir(f"/proc/{process.pid}/task")}
        os.kill(max(threads - {process.pid}), number)  # Linux offers it to that thread first.
        assert process.wait(PATIENCE) == -number
    assert not Path("out").exists()


def test_a_file_that_appears_meanwhile_is_not_replaced(key):
    process, rest = in_mid_write("-o", "out")
    Path("out").write_bytes(b"precious")
    assert b"already exists" in process.communicate(rest, PATIENCE)[1]
    assert process.returncode == 1
    assert Path("out").read_bytes() == b"precious"


def test_core_dumps_are_off(key):
    def allow_core_dumps():
        hard = resource.getrlimit(resource.RLIMIT_CORE)[1]
        resource.setrlimit(resource.RLIMIT_CORE, (hard, hard))

    with start("encrypt", "-r", "key.pub", "-o", "/dev/null", preexec_fn=allow_core_dumps) as process:
        wait_until(lambda: re.search(r"core file size +0 +0 ", Path(f"/proc/{process.pid}/limits").read_text()))
        process.send_signal(signal.SIGQUIT)
        assert not os.WCOREDUMP(os.waitpid(process.pid, 0)[1])


def test_binary_ciphertext_is_not_written_to_a_terminal(data):
    for output in ("", "-o -", "-o /dev/tty", "--raw"):
        with Terminal(f"mdpc encrypt -r key.pub {output} data") as terminal:
            assert terminal.finish() == 2
            assert b"not written to a terminal" in terminal.screen
    with Terminal("echo hello | mdpc encrypt -r key.pub -a") as terminal:
        assert terminal.finish() == 0
        assert terminal.screen.endswith(b"-----END MDPC ENCRYPTED FILE-----\r\n")
