"""The plugin for age, while a read, a write or an allocation goes wrong. No loss may pass for success."""

import io
import os
import subprocess
from pathlib import Path

import pytest
from age_client import Transcript, adding, command, held, pointer, read_command, recipient, unwrap, wrap
from harness import BUILD, PATIENCE, sample
from test_faults import counted, some
from trials import LONG

MINE, OTHER = "bike-l1-x25519", "bike-l1"
FILE_KEYS = {0: sample(16, 0), 1: sample(16, 1)}


def meet_fault(machine, number=0, kind="", call=""):
    """Returns the steps, and what the plugin sent if it has said that all went well."""
    plan = {"LOG": "steps", "STEP": str(number), "KIND": kind, "CALL": call, "LACKS": ""}
    Path("steps").write_text("")
    with open("client", "rb") as client:
        result = subprocess.run(
            [BUILD / "tests/faults/age-plugin-faulty", f"--age-plugin={machine}-v1"],
            env=os.environ | {"MDPC_KEY": os.path.abspath("key")} | {f"FAULT_{name}": plan[name] for name in plan},
            stdin=client,
            capture_output=True,
            timeout=PATIENCE,
        )
    steps = Path("steps").read_text().split()
    story = f"{kind} at {call} {number} gave status {result.returncode}: {result.stderr.decode()}"
    assert not number or f"!{call}" in steps, f"the fault never came; {story}"
    assert result.returncode == 0 or (result.returncode, kind) == (1, "fail"), story
    if result.returncode != 0:
        return steps, None
    output = io.BytesIO(result.stdout)
    sent = Transcript(list(iter(lambda: read_command(output), None)))
    assert sent.commands[-1] == ("done", b""), story
    has_told = sent.named("error") or sent.named("msg")
    assert kind == "fail" or not has_told, story
    return steps, None if has_told else sent


def is_whole(machine, sent):
    if machine == "identity":
        return sent.file_keys() == FILE_KEYS
    return all(unwrap([held(name)], sent.stanzas()).file_keys() == FILE_KEYS for name in (MINE, OTHER))


@pytest.mark.parametrize("machine", ["recipient", "identity"])
def test_each_step(machine, key):
    if machine == "recipient":
        requests = adding([recipient(OTHER), pointer(MINE)]) + [command("wrap-file-key", k) for k in FILE_KEYS.values()]
    else:
        requests = adding([held("stranger"), pointer(MINE)]) + wrap([recipient(MINE)], FILE_KEYS.values()).stanzas()
    Path("client").write_bytes(b"".join([*requests, command("done"), *[command("ok")] * 8]))
    steps, sent = meet_fault(machine)
    assert is_whole(machine, sent)

    cases = [
        (n, kind, call) for n, call in counted(steps, ["read", "write"]) for kind in ("fail", "short", "interrupt")
    ]
    cases += [(n, "fail", call) for n, call in counted(steps, ["open", "close", "map"])]
    allocations = [(n, "fail", call) for n, call in counted(steps, ["allocate"])]
    assert len(cases) > 20 and len(allocations) > 120
    outcomes = [
        meet_fault(machine, *case)[1]
        for case in cases + (allocations if LONG else some(allocations, 60) + allocations[-60:])
    ]
    assert None in outcomes and all(is_whole(machine, sent) for sent in outcomes if sent)
