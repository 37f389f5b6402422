"""The manual pages are clean and agree with `--help`, and their examples work, as do those of two guides."""

import functools
import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
from boards import VirtualBoard
from harness import KEYS, ROOT, Terminal, run, sample, shell, wait_until

PAGES = {path.name: path.read_text() for path in sorted((ROOT / "man").iterdir())}
COMMON = {"-h", "--help", "-q", "--quiet", "-v", "--verbose"}  # Described once, in mdpc(1).
SECRET = "correct horse"


def options_in(text):
    """Maps each option in a help text, as the tuple of its names, to whether it takes a value."""
    rows = re.findall(r"^ +(-\w, *)?(--[\w-]+)( [A-Z])?", text, re.MULTILINE)
    return {(short[:2], long) if short else (long,): bool(value) for short, long, value in rows}


@functools.cache
def help_of(command):
    return run(*command.split(), "--help").stdout.decode()


def options_of(command):
    return options_in(help_of(command))


def names_of(options):
    return {name for names in options for name in names}


def subcommands_of(command):
    return set(re.findall(r"^  (\w+)  ", help_of(command).partition("\nCommands:\n")[2].split("\n\n")[0], re.MULTILINE))


def commands(parent=""):
    """Such as "" for mdpc itself, "board" and "board pin"."""
    return [parent] + [
        command for word in sorted(subcommands_of(parent)) for command in commands(f"{parent} {word}".strip())
    ]


def differences(where, declared, found):
    return [f"{where} lacks {name}" for name in sorted(declared - found)] + [
        f"{where} has a stray {name}" for name in sorted(found - declared)
    ]


def section(page, title):
    return page.partition(f"\n.Sh {title}\n")[2].partition("\n.Sh ")[0] + "\n"


def flags_in(text):
    """`Fl fp` is two options, and so is `Fl -add | -full`."""
    words = [word for group in re.findall(r"\bFl (\S+(?: \| -\S+)*)", text) for word in group.split(" | ")]
    return {f"-{name}" for word in words for name in ([word] if word.startswith("-") else word)}


def described_in(page):
    """The same as `options_in`, for a page."""
    items = re.findall(r"^\.It (Fl .*)", section(page, "OPTIONS"), re.MULTILINE)
    return {tuple(f"-{name}" for name in re.findall(r"Fl (\S+)", item)): " Ar " in item for item in items}


def spelled(options):
    return {",".join(names) + (" VALUE" if has_value else "") for names, has_value in options.items()}


def disagreements(pages):
    declared = {"mdpc-virtual-board.1": options_in(shell("mdpc-virtual-board --help").stdout.decode())}
    declared["mdpc-virtual-board.1"]["-h", "--help"] = False
    declared["age-plugin-mdpc.1"] = options_in(shell("age-plugin-mdpc --help").stdout.decode())
    found = []
    for command in commands():
        name = f"mdpc-{command.split()[0]}.1" if command else "mdpc.1"
        page = pages.get(name, "")
        own = {names: has_value for names, has_value in options_of(command).items() if names[0] not in COMMON}
        declared.setdefault(name, {}).update(own)
        declared["mdpc.1"].update({names: False for names in options_of(command) if names not in own})
        if subcommands_of(command):
            listed = re.findall(r"^\.It Cm (\w+)", section(page, "COMMANDS"), re.MULTILINE)
            found += differences(f"{name}: COMMANDS", subcommands_of(command), set(listed))
        else:
            forms = [
                form for form in section(page, "SYNOPSIS").split(".Nm mdpc Cm ") if form.startswith(command + "\n")
            ]
            found += differences(
                f"{name}: SYNOPSIS of {command}", {names[0] for names in own}, flags_in("".join(forms))
            )
    for name, options in declared.items():
        found += differences(f"{name}: OPTIONS", spelled(options), spelled(described_in(pages.get(name, ""))))
    return found + differences("man", {*declared, "mdpc.3", "mdpc.5"}, set(pages))


def test_the_pages_agree_with_the_help():
    assert disagreements(PAGES) == []
    assert "--dry-run" in names_of(options_of("rekey"))


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("mdpc-rekey.1", ".It Fl -full\n", "", "OPTIONS lacks --full"),
        ("mdpc-suites.1", ".It Fl -json\n", ".It Fl -json\n.It Fl -xml\n", "OPTIONS has a stray --xml"),
        ("mdpc-bench.1", ".It Fl -svg Ar file", ".It Fl -svg", "OPTIONS lacks --svg VALUE"),
        ("mdpc-board.1", "erase\n.Op Fl f\n", "erase\n", "SYNOPSIS of board erase lacks -f"),
        ("mdpc.1", ".It Cm verify\n", "", "COMMANDS lacks verify"),
    ],
)
def test_a_disagreement_is_noticed(name, old, new, complaint):
    assert f"{name}: {complaint}" in disagreements(PAGES | {name: PAGES[name].replace(old, new)})


def test_the_pages_list_the_suites():
    for suite in json.loads(run("suites", "--json").stdout):
        row = ".It 0x{id:04X} Ta {name} Ta {public_key_bytes} Ta {encapsulation_bytes} Ta {key_bytes}\n"
        assert row.format(**suite) in PAGES["mdpc.5"] or suite["standing"] == "research"
        assert suite["name"] in PAGES["mdpc-suites.1"].split()
        assert (suite["name"] in section(PAGES["mdpc-keygen.1"], "OPTIONS").split()) == suite["default"]


@pytest.mark.skipif(not shutil.which("mandoc"), reason="mandoc is not installed")
def test_the_pages_are_clean():
    lint = subprocess.run(["mandoc", "-Tlint", *PAGES], cwd=ROOT / "man", capture_output=True, text=True)
    assert lint.returncode <= 1, lint.stdout + lint.stderr
    for line in lint.stdout.splitlines():  # mandoc finds a page only once it is installed.
        reference = re.search(r"referenced manual not found: Xr (\S+) (\d)", line)
        assert reference and ".".join(reference.groups()) in PAGES, line


def follow(examples, monkeypatch):
    """Runs examples in order on a terminal, among the files that they speak of, and answers their questions."""
    for name in ("alice", "bob"):
        run("keygen", "-s", "bike-l1", "-o", name)
    for folder in ("photos", "archive"):
        Path(folder).mkdir()
    Path("notes").write_text("Buy milk.\n")
    Path("passphrase.txt").write_text(SECRET + "\n")
    for seed, name in enumerate(("cat.jpg", "dog.jpg")):
        Path("photos", name).write_bytes(sample(40_000, seed))
    if not re.search(r"^mdpc keygen *(#|$)", examples, re.MULTILINE):
        Path(".config/mdpc").mkdir(parents=True)
        for suffix in ("", ".pub"):
            shutil.copyfile(KEYS / f"bike-l1-x25519.key{suffix}", f".config/mdpc/key{suffix}")
        Path(".config/mdpc/key").chmod(0o600)
        shell("for name in may june; do mdpc encrypt -o archive/$name.mdpc notes; done")
        if "-o photos.tar.mdpc" not in examples:
            shell("tar c photos | mdpc encrypt -o photos.tar.mdpc")

    with VirtualBoard():
        type_in(examples, monkeypatch)


def type_in(examples, monkeypatch):
    """Runs commands on a terminal, answers their questions, and returns the screen."""
    monkeypatch.setenv("MDPC_DEVICE", str(Path.home() / "board"))  # No example may reach a real serial port.
    monkeypatch.setenv("EDITOR", "echo user: typed >>")
    script = re.sub(r"/dev/tty(USB|ACM)\d+|(?<=MDPC_DEVICE=)auto", "~/board", examples)
    clean_up = "trap 'kill $(jobs -p) 2>/dev/null || true' EXIT"
    with Terminal(f"{clean_up}; set -e\n{script}") as terminal:

        def has_ended():
            question = re.search(rb"(?i)(passphrase|PIN)[^\n]*: $", terminal.read()[terminal.seen :])
            if question and not terminal.echoes():
                terminal.seen = len(terminal.screen)
                terminal.type(SECRET + "\n")
            elif terminal.screen[terminal.seen :].endswith(b"from now on? [y/N] "):
                terminal.seen = len(terminal.screen)
                terminal.type("y\n")
            return terminal.process.poll() is not None

        wait_until(has_ended)
        assert terminal.finish() == 0, terminal.screen.decode(errors="replace")
    return terminal.screen.decode(errors="replace")


@pytest.mark.parametrize("name", [name for name in PAGES if name.endswith(".1")])
def test_a_pages_examples(name, monkeypatch):
    assert ".It 2\n" in section(PAGES[name], "EXIT STATUS")
    examples = "".join(re.findall(r"^\.Bd .*\n((?:.*\n)*?)\.Ed$", section(PAGES[name], "EXAMPLES"), re.MULTILINE))
    assert name[:-2] in examples or name[:-2].replace("-", " ") in examples
    follow(examples, monkeypatch)


def test_the_readmes_examples(monkeypatch):
    """Those that build or install have tests of their own."""
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / "README.md").read_text(), re.MULTILINE | re.DOTALL)
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    examples = [line for line in lines if not re.match(r"(sudo )?(scripts/\S+\.sh|cmake|cpack|apt(-get)?)\b", line)]
    assert any(shlex.split(line, comments=True)[:2] == ["mdpc", "decrypt"] for line in examples)
    follow("\n".join(examples), monkeypatch)


def test_the_examples_of_signing(monkeypatch):
    blocks = re.findall(r"^```sh\n(.*?)^```", (ROOT / "docs/signing.md").read_text(), re.MULTILINE | re.DOTALL)
    follow("".join(blocks), monkeypatch)
    assert run("decrypt", "-i", "alice", "--from", "kim.key.pub", "signed.mdpc").stdout == b"Buy milk.\n"


def test_a_failing_example_is_noticed(monkeypatch):
    with pytest.raises(AssertionError, match="no-such-file"):
        follow("mdpc decrypt no-such-file | cat\nmdpc suites", monkeypatch)
