"""No later instruction has leaked into the code that every x86-64 processor runs."""

import json
import os
import platform
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import EMULATOR, MDPC, PATIENCE, SANITIZED, VECTORS, run, sample, shell

pytestmark = [
    pytest.mark.skipif(platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"), reason="needs qemu-x86_64"),
    pytest.mark.skipif(bool(EMULATOR) or SANITIZED, reason="cross-compiled or sanitized"),
    pytest.mark.parametrize("cpu", ["Nehalem", "qemu64"]),
]


@pytest.fixture
def emulated(cpu, monkeypatch):
    """The mdpc on the PATH runs on that processor. `run` still has the real one."""
    Path("bin").mkdir()
    Path("bin/mdpc").write_text('#!/bin/sh\nexec qemu-x86_64 -cpu "$CPU" "$PROGRAM" "$@"\n')
    Path("bin/mdpc").chmod(0o755)
    monkeypatch.setenv("CPU", cpu)
    monkeypatch.setenv("PROGRAM", str(MDPC))
    monkeypatch.setenv("PATH", f"{Path('bin').resolve()}:{os.environ['PATH']}")
    assert b"kernels: portable" in shell("mdpc --version").stdout


def test_a_planted_avx_instruction_is_caught(cpu):
    Path("a.cpp").write_text('int main(int count, char**) { if (count > 1) asm("vpxor %ymm0, %ymm0, %ymm0"); }')
    shell("c++ -o planted a.cpp")
    for arguments, status in (([], 0), (["avx"], -signal.SIGILL)):
        command = ["qemu-x86_64", "-cpu", cpu, "planted", *arguments]
        assert subprocess.run(command, capture_output=True, timeout=PATIENCE).returncode == status


def test_every_command(emulated, data):
    Path("phrase").write_text("café au lait", encoding="utf-16")
    Path("long").write_bytes(sample(1_400_000))  # Long enough for a second thread.
    run("unlock", "-i", "key")  # The emulator would not carry over to the agent that a command starts.
    with VirtualBoard():
        shell(f"""
            mdpc --help; mdpc suites --json; mdpc keygen; mdpc pubkey; mdpc passwd --remove
            mdpc encrypt -j 2 long | mdpc decrypt -j 2 | cmp - long
            mdpc encrypt -a -O long; mdpc rekey --full -r key.pub long.mdpc; mdpc verify -i key long.mdpc
            mdpc keygen --signing -o sign; mdpc encrypt --sign sign data | mdpc verify --from sign.pub --json -
            mdpc unlock; mdpc unlock --list; mdpc edit data.mdpc --exec -- cat; mdpc lock
            mdpc inspect --json long.mdpc key key.pub
            mdpc decrypt -i key --salvage data.mdpc | cmp - data; mdpc decrypt -i key --range 50K:9 data.mdpc
            mdpc decrypt --passphrase-file phrase {VECTORS}/passphrase.mdpc
            mdpc board import --device board -i key; mdpc decrypt --device board data.mdpc | cmp - data
            mdpc bench kem -s mdpc-80 --svg chart; mdpc bench decoders --errors 84 --trials 1 --json""")


def test_a_suite_of_each_family(emulated):
    families = {suite["name"].split("-")[0] + suite["standing"]: suite["name"] for suite in reversed(all_suites())}
    assert len(families) >= 10
    for suite in families.values():
        shell(f"""
            mdpc keygen -f --allow-insecure -s {suite} -o key
            echo {suite} | mdpc encrypt --allow-insecure -r key.pub -f -o file
            mdpc verify -i key file""")
        assert run("decrypt", "-i", "key", "file").stdout.decode() == f"{suite}\n"


def all_suites():
    return json.loads(run("suites", "--json").stdout)
