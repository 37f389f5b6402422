"""The agent's timer counts the time for which the computer sleeps, which only one of the kernel's clocks does."""

import json
import os
import subprocess
from pathlib import Path

from harness import BUILD, KEYS, run, wait_until


def test_a_key_is_forgotten_during_sleep(monkeypatch):
    slept = Path("slept").resolve()
    slept.touch()
    monkeypatch.setenv("FAULT_SLEPT", str(slept))
    subprocess.run([BUILD / "tests/faults/mdpc-faulty", "unlock", "-qi", KEYS / "bike-l1.key"], check=True)
    os.truncate(slept, 3000)
    assert 0 < json.loads(run("unlock", "--list", "--json").stdout)[0]["seconds_left"] <= 600
    os.truncate(slept, 3600)
    wait_until(lambda: not os.path.exists(os.environ["MDPC_AGENT"]))
