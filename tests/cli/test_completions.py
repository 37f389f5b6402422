"""The completions, in their real shells."""

import contextlib
import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from harness import PATIENCE, ROOT, Terminal, run
from test_manuals import commands, differences, names_of, options_in, options_of, subcommands_of

COMPLETIONS = ROOT / "completions"
AWKWARD = ["two words", "a$(touch ran)", "b`touch ran`", "c;touch ran", "d'\"*[x]&"]

# Each shell starts with `report`, which saves its arguments. In bash and zsh, ^T inserts every match.
START = {
    "bash": (
        "bash --noprofile --rcfile .start -i",
        r"""
        PS1='ready> '
        unset HISTFILE
        report() { printf '%s\0' "$@" > .report; echo "<$((1 + 1))>"; }
        bind '"\C-t": insert-completions'
        source "$FOLDER/mdpc.bash"
        source "$FOLDER/age-plugin-mdpc.bash"
        """,
    ),
    "zsh": (
        "ZDOTDIR=. zsh --no-globalrcs -i",
        r"""
        PS1='ready> '
        report() { printf '%s\0' "$@" > .report; echo "<$((1 + 1))>"; }
        fpath=($FOLDER $fpath)
        autoload -U compinit && compinit -u -D
        zstyle ':completion:*' verbose no
        every-match() { _main_complete; (( compstate[nmatches] )) && compstate[insert]=all; }
        zle -C every-match complete-word every-match
        bindkey -e
        bindkey '^T' every-match
        """,
    ),
    "fish": (
        "fish --no-config --private -C 'source .start' -i",
        r"""
        function fish_prompt; echo -n 'ready> '; end
        function report; printf '%s\0' $argv > .report; echo "<$(math 1 + 1)>"; end
        bind \t complete
        bind \ca beginning-of-line
        source $FOLDER/mdpc.fish
        source $FOLDER/age-plugin-mdpc.fish
        """,
    ),
}


class Shell:
    def __init__(self, name, folder, terminal):
        self.name, self.folder, self.terminal = name, folder, terminal

    def words_after(self, keys):
        """The arguments that a program would get from the line that these keys leave."""
        self.terminal.expect("ready>")
        self.terminal.type(f"{keys}\x01report \r")
        self.terminal.expect("<2>")
        return Path(".report").read_text().split("\0")[:-1]

    def completed(self, line):
        return self.words_after(line + "\t")[-1]

    def offers(self, line):
        """Without the = or / that some shells add."""
        if self.name == "fish":
            command = [
                "fish",
                "--no-config",
                "-c",
                "for file in $argv[1]/*.fish; source $file; end; complete -C $argv[2]",
                self.folder,
                line,
            ]
            fish = subprocess.run(command, capture_output=True, timeout=PATIENCE)
            assert fish.stderr == b""
            words = [row.split("\t")[0] for row in fish.stdout.decode().splitlines()]
        else:
            words = self.words_after(line + "\x14")[line.count(" ") :]
        return {word.rstrip("=/") for word in words}


@contextlib.contextmanager
def open_shell(name, folder=COMPLETIONS):
    command, start = START[name]
    Path(".zshrc" if name == "zsh" else ".start").write_text(start)
    with Terminal(
        f"export TERM=dumb INPUTRC=/dev/null FOLDER={shlex.quote(str(folder))}; exec env {command}"
    ) as terminal:
        yield Shell(name, folder, terminal)


@pytest.fixture(params=START)
def name(request):
    if not shutil.which(request.param):
        pytest.skip(f"{request.param} is not installed")
    return request.param


def disagreements(shell, chosen):
    found = []
    for command in chosen:
        line = f"mdpc {command}".strip()
        found += differences(line, names_of(options_of(command)), shell.offers(f"{line} -"))
        if subcommands_of(command):
            found += differences(line, subcommands_of(command), shell.offers(f"{line} "))
    return found


def test_commands_and_options_agree_with_the_help(name):
    with open_shell(name) as shell:
        assert disagreements(shell, commands()) == []


def test_the_plugin(name):
    options = names_of(options_in(subprocess.check_output(["age-plugin-mdpc", "--help"], text=True)))
    Path("kim.pub").touch()
    with open_shell(name) as shell:
        assert shell.offers("age-plugin-mdpc -") == options and "--export" in options
        assert shell.completed("age-plugin-mdpc --recipient ki") == "kim.pub"


def test_a_disagreement_is_noticed(name):
    folder = Path(shutil.copytree(COMPLETIONS, "changed")).resolve()
    for path in folder.iterdir():
        path.write_text(path.read_text().replace("--dry-run", "--wet-run").replace("selftest", "check"))
    with open_shell(name, folder) as shell:
        assert disagreements(shell, ["rekey", "board"]) == [
            "mdpc rekey lacks --dry-run",
            "mdpc rekey has a stray --wet-run",
            "mdpc board lacks selftest",
            "mdpc board has a stray check",
        ]


def test_values(name, monkeypatch):
    monkeypatch.setenv("MDPC_DEVICE", "/nowhere/my board")
    os.mkdir("keys")
    for file in ("kim", "kim.pub", "kim.mdpc", "keys/lee.pub", "team", "port"):
        Path(file).touch()
    suites = {suite["name"] for suite in json.loads(run("suites", "--json").stdout)}
    with open_shell(name) as shell:
        assert shell.offers("mdpc keygen -s ") == suites
        assert shell.offers("mdpc -v bench -s bike-l1 --suite ") == suites
        assert shell.offers("mdpc bench ") == {"kem", "stream", "decoders"}
        for line in ("mdpc encrypt -r k", "mdpc verify --from k"):
            assert shell.offers(line) == {"keys", "kim.pub"}
        for line in ("mdpc decrypt -i k", "mdpc encrypt --sign k", "mdpc pubkey k", "mdpc passwd k"):
            assert shell.offers(line) == {"keys", "kim"}
        os.mkdir("kin")
        assert shell.offers("mdpc decrypt --output-dir k") == {"keys", "kin"}
        os.rmdir("kin")
        assert shell.offers("mdpc unlock --for ") == {"30s", "15m", "1h", "8h"}
        assert shell.offers("mdpc board erase --slot ") == set("01234567")
        assert not {"kim", "team"} & (shell.offers("mdpc decrypt --range ") | shell.offers("mdpc suites "))
        for line, word in {
            "mdpc keygen --suite=mdpc-8": "--suite=mdpc-80",
            "mdpc encrypt --recipient=ki": "--recipient=kim.pub",
            "mdpc keygen --device=au": "--device=auto",
            "mdpc encrypt -ar ki": "kim.pub",
            "mdpc encrypt -r kim.pub -r keys/": "keys/lee.pub",
            "mdpc decrypt --from kim.pub --from keys/": "keys/lee.pub",
            "mdpc encrypt -r te": "team",
            "mdpc encrypt -o board te": "team",
            "mdpc encrypt -- te": "team",
            "mdpc encrypt --exec -- mdpc-virtual-b": "mdpc-virtual-board",
            "mdpc edit kim.m": "kim.mdpc",
            "mdpc edit kim.mdpc --exec -- mdpc-virtual-b": "mdpc-virtual-board",
            "mdpc decrypt --range 1K:2K kim.m": "kim.mdpc",
            "mdpc decrypt --device au": "auto",
            "mdpc decrypt --device /nowh": "/nowhere/my board",
            "mdpc decrypt --device po": "port",
            "mdpc board --device port self": "selftest",
        }.items():
            assert shell.completed(line) == word, line


def test_suites_come_from_the_program(name):
    Path("mdpc").write_text("#!/bin/sh\necho 'SUITE  BITS'; echo 'novel-1  128'\n")
    Path("mdpc").chmod(0o755)
    with open_shell(name) as shell:
        assert shell.completed("./mdpc keygen -s ") == "novel-1"


def test_names_stay_text(name):
    for stem in AWKWARD:
        Path(stem + ".pub").touch()
    Path("my keys").mkdir()
    Path("my keys/the key").touch()
    with open_shell(name) as shell:
        for stem in AWKWARD:
            assert shell.completed(f"mdpc encrypt -r {stem[0]}") == stem + ".pub"
            assert shell.completed(f"mdpc inspect {stem[0]}") == stem + ".pub"
        for start in (r"my\ keys/the\ k", "'my keys/t", '"my keys/t'):
            assert shell.completed(f"mdpc decrypt -i {start}") == "my keys/the key"
        assert shell.completed(r"mdpc encrypt -r a\$\(t") == AWKWARD[1] + ".pub"
        for start in ("x'$(touch ran)'/", r"x\`touch\ ran\`/"):  # No such folder: nothing completes, and nothing runs.
            shell.completed(f"mdpc encrypt -r {start}")
    assert not Path("ran").exists()
