"""The plugin under real clients. MDPC_AGE_CLIENTS names the prefix where scripts/test.sh puts the newer ones."""

import os
import re
import shutil
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import KEYS, PHRASE, ROOT, Terminal, output_of, run, shell, wait_until
from test_manuals import type_in

NEWER = Path(os.environ.get("MDPC_AGE_CLIENTS", ROOT / "build/age"), "bin")
CLIENTS = {"age 1.3": NEWER / "age", "Debian's age": Path("/usr/bin/age"), "rage": NEWER / "rage"}
AGES = list(CLIENTS)[:2]
NOTES = "Buy milk.\n"
SUITES = [f"bike-l{level}{partner}" for level in (1, 3, 5) for partner in ("", "-x25519")]


def choose(name, monkeypatch):
    """Makes that client the command `age`, and puts the others on the PATH."""
    assert CLIENTS[name].exists()
    Path("bin").mkdir()
    Path("bin/age").symlink_to(CLIENTS[name])
    monkeypatch.setenv("PATH", f"{Path.home()}/bin:{NEWER}:{os.environ['PATH']}")
    Path("notes").write_text(NOTES)


@pytest.fixture(params=CLIENTS)
def client(request, monkeypatch):
    choose(request.param, monkeypatch)


@pytest.fixture(params=AGES)
def age(request, monkeypatch):
    """Those that ask on a terminal in the same way."""
    choose(request.param, monkeypatch)


def encrypt_to(public_key):
    shell(f'age -r "$(age-plugin-mdpc --recipient {public_key})" -o notes.age notes')


@pytest.mark.parametrize("suite", SUITES)
def test_each_kind_of_identity(suite, client, monkeypatch):
    shell(f"install -m 600 {KEYS}/{suite}.key key; age-plugin-mdpc --export key > held")
    encrypt_to(f"{KEYS}/{suite}.key.pub")
    assert output_of("age -d -i held notes.age; age -e -i held notes | age -d -i held") == NOTES * 2

    monkeypatch.setenv("MDPC_KEY", os.path.abspath("key"))
    shell("age-plugin-mdpc --identity > pointer")
    assert output_of("age -d -i pointer notes.age; age -d -j mdpc notes.age") == NOTES * 2
    assert output_of("age -e -i pointer notes | age -d -i held") == NOTES


def test_encrypting_to_the_default_key(age):
    assert "there is no default key" in shell("age -e -j mdpc notes", 1).message
    run("keygen")
    assert output_of("age-plugin-mdpc --export > held; age -e -j mdpc notes | age -d -i held") == NOTES


def test_the_stored_example(client):
    stored = ROOT / "tests/vectors/age"
    identities = (stored / "identities.txt").read_text().split()
    assert len(identities) == len(SUITES)
    for identity in identities:
        assert output_of(f"age -d -i <(echo {identity}) {stored}/notes.age") == NOTES


def test_a_key_that_is_missing_or_wrong_leaves_the_next_its_turn(client):
    shell(f"age-plugin-mdpc --recipient <(cat {KEYS}/bike-l3.key.pub {KEYS}/bike-l1-x25519.key.pub) > team")
    shell(f"age -R team -o notes.age notes; age-plugin-mdpc --identity {KEYS}/bike-l3.key.pub > identities")
    shell(f"age-plugin-mdpc --export {KEYS}/stranger.key >> identities")
    refused = shell("age -d -i identities notes.age", 1)
    assert "was not found" in refused.message and refused.stdout == b""
    shell(f"age-plugin-mdpc --export {KEYS}/bike-l1-x25519.key >> identities")
    assert output_of("age -d -i identities notes.age") == NOTES


def test_a_damaged_header_is_named(client, key):
    encrypt_to("key.pub")
    Path("notes.age").write_bytes(Path("notes.age").read_bytes().replace(b"-> mdpc 0201", b"-> mdpc 0203"))
    assert "has the wrong length" in shell("age-plugin-mdpc --export key > held; age -d -i held notes.age", 1).message


def test_beside_ages_own_recipients(key, monkeypatch):
    choose("age 1.3", monkeypatch)
    shell("age-keygen -pq -o pq; age-keygen -o classical; age-plugin-mdpc --export key > held")
    shell("age-plugin-mdpc --recipient key.pub > ours")
    shell('age -R ours -r "$(age-keygen -y pq)" -o notes.age notes')
    assert output_of("age -d -i pq notes.age; age -d -i held notes.age") == NOTES * 2
    assert output_of(f"""{CLIENTS["Debian's age"]} -d -i held notes.age""") == NOTES
    assert output_of('age -r "$(age-keygen -y pq)" notes | age -d -i held -i pq') == NOTES
    assert "post-quantum" in shell('age -R ours -r "$(age-keygen -y classical)" notes', 1).message


def test_a_recipient_of_level_5_is_too_long_for_a_file(age):
    shell(f"age-plugin-mdpc --recipient {KEYS}/bike-l5.key.pub > recipients")
    assert "too long" in shell("age -R recipients notes", 1).message


def answering(command, *questions):
    with Terminal(command) as terminal:
        for prompt, answer in questions:
            terminal.expect(prompt)
            wait_until(lambda: not terminal.echoes())
            terminal.type(answer + "\n")
        status = terminal.finish()
    screen = terminal.screen.decode()
    assert not any(answer in screen.split() for _, answer in questions)
    return status, screen


@pytest.mark.parametrize("identity", ["-j mdpc", "-i pointer", "-i held"])
def test_a_locked_key_and_the_agent(identity, age, locked):
    shell("age-plugin-mdpc --identity key.pub > pointer; age-plugin-mdpc --export > held")
    encrypt_to("key.pub")
    decrypt = f"age -d {identity} notes.age"
    status, screen = answering(decrypt, ("Passphrase for", "mistyped"), ("try again", PHRASE))
    assert status == 0 and NOTES.strip() in screen
    assert "run `mdpc unlock`" in shell(decrypt, 1).message
    run("unlock", "--passphrase-file", "phrase")
    assert output_of(decrypt) == NOTES


@pytest.mark.parametrize("identity", ["-j mdpc", "-i pointer"])
def test_a_board_and_its_pin(identity, age, monkeypatch):
    monkeypatch.setenv("MDPC_DEVICE", os.path.abspath("board"))
    Path("pin").write_text("2468")
    decrypt = f"age -d {identity} notes.age"
    with VirtualBoard():
        shell("mdpc keygen --device auto -o inside; mdpc board pin --new-pin-file pin")
        shell("age-plugin-mdpc --identity inside.pub > pointer")
        encrypt_to("inside.pub")
        status, screen = answering(decrypt, ("(tries left: 8)", "1357"))
        assert status == 1 and "wrong PIN; 7 tries are left" in screen
        status, screen = answering(decrypt, ("(tries left: 7)", "2468"))
        assert status == 0 and NOTES.strip() in screen
        run("unlock", "--device", "auto", "--pin-file", "pin")
        assert output_of(decrypt) == NOTES
        run("lock")
    assert "no such port" in shell(decrypt, 1).message


GUIDE = {
    section.partition("\n")[0]: "".join(re.findall(r"^```sh\n(.*?)^```", section, re.MULTILINE | re.DOTALL))
    for section in re.split(r"\n###? ", (ROOT / "docs/age.md").read_text())
    if "```sh" in section
}


def follow(title, monkeypatch):
    with VirtualBoard():
        return type_in(GUIDE["First steps"] + "echo ====\n" + GUIDE[title], monkeypatch).partition("====")[2]


def test_no_recipe_goes_untested():
    assert list(GUIDE) == ["First steps", "A key on a board", "rage", "sops", "chezmoi"]


def test_the_recipe_for_a_board(age, monkeypatch):
    screen = follow("A key on a board", monkeypatch)
    assert "(tries left: 8)" in screen and NOTES.strip() in screen
    assert output_of("age -d -j mdpc safe.age") == NOTES  # With the board gone.


@pytest.mark.parametrize("title", ["rage", "chezmoi"])
def test_a_recipe_that_shows_the_notes(title, age, monkeypatch):
    assert NOTES.strip() in follow(title, monkeypatch)
    (encrypted,) = [path for path in Path().rglob("*.age") if path.name != "notes.age"]
    assert output_of(f"age -d -j mdpc {encrypted}") == NOTES


def test_the_recipe_for_sops(monkeypatch):
    choose("age 1.3", monkeypatch)
    assert "password: swordfish" in follow("sops", monkeypatch) and "swordfish" not in Path("secrets.yaml").read_text()
    shutil.rmtree(".config")
    shell("! sops decrypt secrets.yaml")
    assert output_of("SOPS_AGE_KEY=$(cat ci-identity.txt) sops decrypt secrets.yaml") == "password: swordfish\n"


def test_sops_with_a_board_asks_for_each_recipient_and_shows_a_wrong_pin(key, monkeypatch):
    choose("age 1.3", monkeypatch)
    monkeypatch.setenv("MDPC_DEVICE", os.path.abspath("board"))
    monkeypatch.setenv("SOPS_AGE_KEY", output_of("age-plugin-mdpc --identity key.pub"))
    recipients = output_of(f"cat {KEYS}/stranger.key.pub key.pub | age-plugin-mdpc --recipient -").split()
    shell(f"echo 'pet: cat' > pets.yaml; sops encrypt --age {','.join(recipients)} --in-place pets.yaml")
    with VirtualBoard():
        shell("mdpc board import -i key; echo 2468 | mdpc board pin --new-pin-file -")
        questions = ("(tries left: 8)", "1357"), ("The last PIN was wrong", "2468")
        status, screen = answering("sops decrypt pets.yaml", *questions)
        assert status == 0 and "pet: cat" in screen
        shell("echo 2468 | mdpc unlock --device auto --pin-file -")
        assert output_of("sops decrypt pets.yaml") == "pet: cat\n"
