"""Every command of docs/recipes.md, and what each recipe promises."""

import os
import re
import shutil
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import ROOT, run, script, shell
from test_manuals import SECRET, type_in
from trees import contents, make_many, make_photos

RECIPES = {
    section.partition("\n")[0]: re.findall(r"^```sh\n(.*?)^```", section, re.MULTILINE | re.DOTALL)
    for section in (ROOT / "docs/recipes.md").read_text().split("\n## ")[1:]
}


@pytest.fixture(autouse=True)
def git(monkeypatch):
    Path(".gitconfig").write_text("[user]\nname = Kim\nemail = kim@example.org\n[color]\nui = false\n")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_PAGER", "cat")


def test_no_recipe_goes_untested():
    assert list(RECIPES) == [
        "A photo folder in cloud storage",
        "A nightly backup",
        "A team's secrets in git",
        "CI",
        "A password store",
        "A password store on a board",
    ]


def test_a_photo_folder(monkeypatch):
    make_photos()
    screen = type_in("".join(RECIPES["A photo folder in cloud storage"]), monkeypatch)
    assert "would" not in screen and "warning" not in screen and contents("restored") == contents("photos")


def test_a_nightly_backup(monkeypatch):
    make_many("photos")
    monkeypatch.setenv("PATH", f"{Path(script('date', 'echo 3')).parent}:{os.environ['PATH']}")  # Midnight may pass.
    *steps, salvage = RECIPES["A nightly backup"]
    shell("".join(steps))
    assert contents("restored/photos") == contents("photos")

    sealed = Path("backups/3.tar.mdpc").read_bytes()
    Path("backups/3.tar.mdpc").write_bytes(sealed[:50_000] + sealed[50_100:])
    shutil.rmtree("restored/photos")
    assert "are damaged" in shell(f"{salvage.strip()} || true").message
    assert len(contents("restored/photos").items() & contents("photos").items()) >= 300 - 17


def test_a_team_and_its_ci(monkeypatch):
    for name in ("Alice", "Bob"):
        run("keygen", "-s", "bike-l1", "-C", name, "-o", name)
        Path(f"{name.lower()}.txt").write_bytes(run("pubkey", "--one-line", name).stdout)
    screen = type_in("".join(RECIPES["A team's secrets in git"]), monkeypatch)
    assert " user: typed\r\n+TOKEN=4711" in screen and re.search(r'removed .*"Bob"', screen)
    assert screen.count("[y/N]") == 2 and "Passphrase for" not in screen.partition("Passphrase for")[2]
    assert run("decrypt", "-i", "Alice", "secrets/prod.env.mdpc").stdout == b"user: typed\nTOKEN=4711\n"
    run("decrypt", "-i", "Bob", "secrets/prod.env.mdpc", status=3)

    setting_up, *job = RECIPES["CI"]
    type_in(setting_up, monkeypatch)
    shell("mdpc lock; git clone --quiet secrets runner")
    shutil.rmtree(".config")
    monkeypatch.setenv("MDPC_SECRET_KEY", Path("ci.key").read_text().replace("\n", " "))
    assert shell("cd runner\n" + "".join(job)).message == ""
    assert Path("runner/prod.env").read_text().endswith("TOKEN=4711\n")
    assert run("decrypt", "-i", "Alice", "runner/prod.env.mdpc").stdout.endswith(b"TOKEN=4712\n")
    assert b"-(encrypted)\n+user: typed" in shell("cd secrets; git log -p").stdout  # For one who has joined late.


def test_a_password_store(monkeypatch):
    screen = type_in("".join(RECIPES["A password store"]), monkeypatch)
    assert screen.count("Passphrase for") == 1 and "mail/work.mdpc:user: typed" in screen
    run("decrypt", "passwords/mail/work.mdpc", status=3)
    text = run("decrypt", "--passphrase-file", "-", "passwords/mail/work.mdpc", input=SECRET.encode()).stdout
    assert len(password := text.split()[0].decode()) == 24 and password in screen


def test_a_password_store_on_a_board(monkeypatch):
    with VirtualBoard():
        screen = type_in("".join(RECIPES["A password store on a board"]), monkeypatch)
        assert "PIN is needed" in run("decrypt", "passwords/mail/work.mdpc", status=3).message
    assert screen.count("PIN for") == 1 and screen.endswith("user: typed\r\n")
    run("verify", "-i", "spare.key", "--passphrase-file", "-", "passwords/mail/work.mdpc", input=SECRET.encode())
