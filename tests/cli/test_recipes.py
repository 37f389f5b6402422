"""Every command of docs/recipes.md, and what each recipe promises."""

import os
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from boards import VirtualBoard
from harness import ROOT, run, sample, script, shell
from test_manuals import SECRET, type_in
from trees import contents, make_photos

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


def on_server(commands, status=0):
    """The server has a home of its own, and shares only the folder of backups."""
    return shell(f'cd server; export HOME="$PWD"\n{commands}', status)


@pytest.fixture
def backup(monkeypatch):
    """Follows the recipe until the first night is over."""
    monkeypatch.setenv("PATH", f"{Path(script('date', 'echo 3')).parent}:{os.environ['PATH']}")  # Midnight may pass.
    own_key, signing_key, nightly, verify, restore, salvage = RECIPES["A nightly backup"]
    Path("server/photos").mkdir(parents=True)
    for seed in range(40):  # Four spans.
        Path(f"server/photos/{seed}.jpg").write_bytes(sample(100_000, seed))
    shell(f"{own_key}cp backup.key.pub server; ln -s server/backups .")
    on_server(f"{signing_key}cp server.key.pub ..\n{nightly}")
    return SimpleNamespace(file=Path("backups/3.tar.mdpc"), verify=verify, restore=restore, salvage=salvage)


def test_a_nightly_backup(backup):
    assert re.search(r'"Server", .* time \d{4}-', shell(backup.verify).message)
    assert shell(backup.restore).message == ""
    assert contents("restored/photos") == contents("server/photos")

    sealed = backup.file.read_bytes()
    backup.file.write_bytes(sealed[:1_500_000] + sealed[1_500_100:])
    shutil.rmtree("restored/photos")
    assert "are damaged" in shell(f"{backup.salvage.strip()} || true").message
    assert len(contents("restored/photos").items() & contents("server/photos").items()) >= 40 - 12


def test_the_server_cannot_read_its_backups(backup):
    assert "cannot encrypt or decrypt" in on_server(f"mdpc decrypt -i server.key {backup.file}", status=4).message


@pytest.mark.parametrize("signing", ["", "--sign forger.key"])
def test_a_forged_backup_is_refused(backup, signing):
    run("keygen", "--signing", "-C", "Server", "-o", "forger.key")
    shell(f"mdpc encrypt {signing} -r backup.key.pub -f -o {backup.file} --exec -- tar c -C server photos")
    shell(backup.verify, status=6)
    for step in (backup.restore, backup.salvage):
        assert shell(f'{step.strip()} || echo "${{PIPESTATUS[0]}}"').stdout == b"6\n"
        assert os.listdir("restored") == []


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
    assert screen.count("PIN for") == 2  # For keygen and unlock.
    assert screen.endswith("user: typed\r\n")
    run("verify", "-i", "spare.key", "--passphrase-file", "-", "passwords/mail/work.mdpc", input=SECRET.encode())
