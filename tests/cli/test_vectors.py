"""The examples of format version 1, which every release must open."""

import hashlib
import json
import platform
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import EMULATOR, KEYS, MDPC, SANITIZED, SIGNED, VECTORS, run

MANIFEST = json.loads((VECTORS / "manifest.json").read_text())


def arguments_for(entry):
    arguments = ["decrypt", "-q", VECTORS / entry["file"]]
    if entry["key"]:
        arguments += ["-i", VECTORS / entry["key"]]
    if entry["passphrase"]:
        Path("passphrase").write_text(entry["passphrase"] + "\n", encoding="utf-8")
        arguments += ["--passphrase-file", "passphrase"]
    return arguments + ["--raw"] * entry["raw"]


def digest(data):
    return hashlib.sha256(data).hexdigest()


@pytest.mark.parametrize("entry", MANIFEST, ids=lambda entry: entry["file"])
def test_manifest_entry(entry, monkeypatch):
    result = run(*arguments_for(entry), status=entry["status"])
    if entry["status"] == 0 or result.stdout:
        assert (len(result.stdout), digest(result.stdout)) == (entry["released"], entry["sha256"])
    assert result.message.count("\n") == (entry["status"] != 0)

    monkeypatch.setenv("MDPC_KERNELS", "portable")
    run(*arguments_for(entry), "-o", "out", status=entry["status"])
    if entry["status"] == 0:
        assert digest(Path("out").read_bytes()) == entry["sha256"]
    else:
        assert not Path("out").exists()


@pytest.mark.parametrize("entry", json.loads((SIGNED / "manifest.json").read_text()), ids=lambda entry: entry["file"])
def test_signed_entry(entry):
    Path("passphrase").write_text(entry["passphrase"] or "")
    options = ["-i", SIGNED / entry["key"]] if entry["key"] else ["--passphrase-file", "passphrase"]
    options += ["--from", SIGNED / entry["from"]] if entry["from"] else []
    data = run("decrypt", *options, SIGNED / entry["file"], status=entry["status"]).stdout
    assert (len(data), digest(data)) == (entry["released"], entry["sha256"])
    run("verify", *options, SIGNED / entry["file"], status=entry["status"])
    salvaged = run("decrypt", "--salvage", *options, SIGNED / entry["file"], status=entry["status"]).stdout
    assert salvaged == (bytes(len(salvaged)) if entry["status"] else data)


@pytest.mark.parametrize(
    "public", sorted([*KEYS.glob("*.pub"), *SIGNED.glob("keys/*.pub")]), ids=lambda path: path.name
)
def test_public_key_follows_from_secret_key(public):
    assert run("pubkey", "-i", public.with_suffix("")).stdout == public.read_bytes()


@pytest.mark.skipif(platform.machine() != "x86_64" or not shutil.which("qemu-x86_64"), reason="needs qemu-x86_64")
@pytest.mark.skipif(bool(EMULATOR), reason="cross-compiled")
@pytest.mark.skipif(SANITIZED, reason="sanitized")
@pytest.mark.parametrize("cpu, kernels", [("qemu64", "portable"), ("Westmere", "aesni"), ("Haswell", "avx2")])
def test_older_processors_get_kernels_that_they_can_run(cpu, kernels, key):
    def emulated(*arguments, given=b""):
        command = ["qemu-x86_64", "-cpu", cpu, MDPC, *arguments]
        return subprocess.run(command, input=given, capture_output=True, check=True).stdout

    assert f"kernels: {kernels}".encode() in emulated("--version")
    plaintext = emulated("decrypt", "-i", "key", VECTORS / "size-475141.mdpc")
    assert digest(plaintext) == next(entry["sha256"] for entry in MANIFEST if entry["file"] == "size-475141.mdpc")
    emulated("keygen", "-s", "bike-l1", "-o", "new")
    assert run("decrypt", "-i", "new", input=emulated("encrypt", "-ar", "new.pub", given=plaintext)).stdout == plaintext
