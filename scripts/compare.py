"""Times mdpc beside other tools, in one run, and prints Markdown. scripts/compare.sh installs them and calls this."""

import argparse
import json
import os
import shutil
import sys
import tempfile
from pathlib import Path

from compare_folders import compare_folder_memory, compare_folders
from compare_signing import compare_signing
from comparing import Tool, least_seconds, print_table, shell

GIB = 1 << 30


def version_of(name: str) -> str:
    """conda-forge's age calls itself "(devel)", so its package is asked."""
    prefix = Path(shutil.which(name) or name).parent.parent
    for package in prefix.glob(f"conda-meta/{name}-[0-9]*.json"):
        return package.name.split("-")[1]
    return shell(f"{name} --version").split()[-1]


def make_keys() -> list[Tool]:
    shell("mdpc keygen -o mdpc.key")
    tools = [Tool("mdpc", "mdpc encrypt -r mdpc.key.pub", "mdpc decrypt -i mdpc.key", one_thread="-j 1")]
    for name, option, kind in (("age", "-pq", "post-quantum key"), ("rage", "", "X25519 key")):
        if shutil.which(name) and option in shell(f"{name}-keygen --help 2>&1 || true"):
            shell(f"{name}-keygen {option} -o {name}.key; {name}-keygen -y {name}.key > {name}.pub")
            version = version_of(name)
            tools.append(Tool(f"{name} {version}, {kind}", f"{name} -R {name}.pub", f"{name} -d -i {name}.key"))
    if shutil.which("gpg"):
        gpg = "gpg --homedir gnupg --batch --quiet"
        shell(f"mkdir -m 700 gnupg; {gpg} --passphrase '' --quick-generate-key peer future-default default")
        version = shell("gpg --version").split()[2]
        tools.append(Tool(f"gpg {version}, X25519 key", f"{gpg} -o - -z 0 -e -r peer", f"{gpg} -d"))
    return tools


def compare_files(tools: list[Tool], size: int, rounds: int) -> None:
    shell(f"head -c {size} /dev/urandom > big; head -c 1000 big > small")
    for i, tool in enumerate(tools):
        for source, option, sealed in (("big", "", "big"), ("big", tool.armor, "armored"), ("small", "", "small")):
            shell(f"{tool.encrypt} {option} < {source} > {sealed}.{i}; {tool.decrypt} < {sealed}.{i} | cmp - {source}")
    os.sync()

    def job(tool: Tool, i: int, verb: str, case: str) -> tuple[list[str], str]:
        words = tool.encrypt if verb == "encrypt" else tool.decrypt
        words += f" {tool.one_thread}" * (case == "one thread")
        words += f" {tool.armor}" * (case == "armored" and verb == "encrypt")
        source = "small" if case == "1 KB" else "big"
        if verb == "decrypt":
            source = f"{'armored' if case == 'armored' else source}.{i}"
        if case == "pipe to pipe":
            return ["bash", "-o", "pipefail", "-c", f"cat {source} | {words} | cat"], source
        return [*words.split(), source], source

    rows = [["work", *(tool.name for tool in tools)]]
    for case in ("one thread", "default threads", "pipe to pipe", "armored", "1 KB"):
        for verb in ("encrypt", "decrypt"):
            jobs = [job(tool, i, verb, case) for i, tool in enumerate(tools)]
            times = least_seconds(jobs, 20 * rounds if case == "1 KB" else rounds)
            cells = [f"{t * 1e3:.2f} ms" if case == "1 KB" else f"{size / t / 1e9:.2f} GB/s" for t in times]
            ratios = [""] + [f" ({t / times[0]:.1f}×)" for t in times[1:]]
            rows.append([f"{verb}, {case}", *map(str.__add__, cells, ratios)])
    print_table(rows)


def compare_memory(tool: Tool, size: int) -> None:
    rows = [["mdpc's peak memory, 2 threads", "encrypt", "decrypt"]]
    for length in (size, 10 * size):
        stages = [f"env time -f %M -o peak.{i} {words} -j 2" for i, words in enumerate((tool.encrypt, tool.decrypt))]
        if int(shell(f"head -c {length} /dev/zero | {' | '.join(stages)} | wc -c")) != length:
            sys.exit("the stream did not come back whole")
        peaks = [int(Path(f"peak.{i}").read_text()) / 1024 for i in range(2)]
        rows.append([f"{length / GIB:g} GiB", *(f"{peak:.1f} MiB" for peak in peaks)])
    print_table(rows)


def compare_agent(size: int, rounds: int) -> None:
    os.environ["MDPC_AGENT"] = os.path.abspath("agent")  # It exits when this directory goes.
    shell("cp mdpc.key locked.key; echo peer > phrase; mdpc passwd locked.key --new-passphrase-file phrase")
    shell("mdpc unlock -i locked.key --passphrase-file phrase")
    shell("for i in $(seq 19); do mdpc keygen -o - | mdpc pubkey -; done | cat - mdpc.key.pub > team.pub")
    rows = [["decrypt", "key file", "agent"]]
    for case, length, options, raw in (
        ("1 KB", 1000, "-r mdpc.key.pub", []),
        ("1 KB, last of 20 recipients", 1000, "-r team.pub", []),
        (f"{size / GIB:g} GiB", size, "-r mdpc.key.pub", []),
        ("1 KB, raw", 1000, "-r mdpc.key.pub --raw", ["--raw"]),
        (f"{size / GIB:g} GiB, raw", size, "-r mdpc.key.pub --raw", ["--raw"]),
    ):
        shell(f"head -c {length} /dev/urandom > plain; mdpc encrypt {options} -fo sealed plain")
        commands = [["mdpc", "decrypt", *raw, "-i", key, "sealed"] for key in ("mdpc.key", "locked.key")]
        shell(f"{' '.join(commands[1])} | cmp - plain")
        file, agent = least_seconds([(words, "sealed") for words in commands], rounds * (1 if length == size else 20))
        rows.append([case, f"{file * 1e3:,.1f} ms", f"{agent * 1e3:,.1f} ms ({agent / file:.2f} times as long)"])
    print_table(rows)


def compare_bike(rounds: int) -> None:
    ours: dict[tuple[str, str], float] = {}
    theirs: dict[tuple[str, str], float] = {}
    for _ in range(rounds):
        for line in shell("liboqs-bike").splitlines():
            suite, operation, microseconds = line.split()
            theirs[suite, operation] = min(float(microseconds), theirs.get((suite, operation), float("inf")))
        for result in json.loads(shell("mdpc bench kem --json -s bike-l1 -s bike-l3 -s bike-l5")):
            key = (result["suite"], result["operation"])
            ours[key] = min(result["min_us"], ours.get(key, float("inf")))
    rows = [[" ".join(key), f"{ours[key]:.1f} µs", f"{t:.1f} µs ({t / ours[key]:.2f}×)"] for key, t in theirs.items()]
    print_table([["work", "mdpc", "liboqs"], *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bytes", type=int, default=GIB, help="the size of the large file")
    parser.add_argument("--files", type=int, default=10_000, help="how many files the folder has")
    parser.add_argument("--rounds", type=int, default=5, help="how often each command runs")
    parser.add_argument("--only", choices=["files", "memory", "signing", "folders", "folder-memory", "agent", "bike"])
    arguments = parser.parse_args()
    print(shell("mdpc bench kem -s mdpc-80").splitlines()[0] + ". In brackets: mdpc's speed over the peer's.\n")
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        try:
            tools = make_keys()
            if arguments.only in (None, "files"):
                compare_files(tools, arguments.bytes, arguments.rounds)
            if arguments.only in (None, "memory"):
                compare_memory(tools[0], arguments.bytes)
            if arguments.only in (None, "signing"):
                compare_signing(tools, arguments.bytes, arguments.rounds)
            if arguments.only in (None, "folders"):
                compare_folders(tools, arguments.files, arguments.rounds)
            if arguments.only in (None, "folder-memory"):
                compare_folder_memory(20 * arguments.files)
            if arguments.only in (None, "agent"):
                compare_agent(arguments.bytes, arguments.rounds)
            if arguments.only in (None, "bike") and shutil.which("liboqs-bike"):
                compare_bike(3 * arguments.rounds)
        finally:
            shell("gpgconf --homedir gnupg --kill all || true")


if __name__ == "__main__":
    main()
