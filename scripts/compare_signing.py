"""The part of compare.py that times signed files: beside gpg's, and beside mdpc's own unsigned ones."""

import os
from pathlib import Path

from comparing import Tool, least_seconds, print_table, shell


def signing_tools(tools: list[Tool]) -> list[Tool]:
    """mdpc with signatures, then without, and then gpg with them. gpg checks a signature whenever it finds one."""
    plain = tools[0]
    shell("mdpc keygen --signing -o signing.key")
    ours = Tool("mdpc, signed", f"{plain.encrypt} --sign signing.key", f"{plain.decrypt} --from signing.key.pub")
    peers = [
        Tool(f"{tool.name}, signed with Ed25519", f"{tool.encrypt} --sign", f"{tool.decrypt} --logger-file /dev/null")
        for tool in tools
        if tool.name.startswith("gpg")
    ]
    return [ours, Tool("mdpc, unsigned", plain.encrypt, plain.decrypt), *peers]


def compare_signing(all_tools: list[Tool], size: int, rounds: int) -> None:
    tools = signing_tools(all_tools)
    rows = [["work", *(tool.name for tool in tools)]]
    for case, length, repeats in ((f"{size / 2**30:g} GiB", size, rounds), ("1 KB", 1000, 60 * rounds)):
        shell(f"head -c {length} /dev/urandom > plain")
        for i, tool in enumerate(tools):
            shell(f"{tool.encrypt} < plain > signed.{i}; {tool.decrypt} < signed.{i} | cmp - plain")
        os.sync()
        for verb, jobs in (
            ("encrypt", [([*tool.encrypt.split(), "plain"], "plain") for tool in tools]),
            ("decrypt", [([*tool.decrypt.split(), f"signed.{i}"], f"signed.{i}") for i, tool in enumerate(tools)]),
        ):
            times = least_seconds(jobs, repeats)
            cells = [f"{t:.2f} s" if length == size else f"{t * 1e3:.2f} ms" for t in times]
            ratios = [""] + [f" ({t / times[0]:.2f}×)" for t in times[1:]]
            rows.append([f"{verb}, {case}", *map(str.__add__, cells, ratios)])
    print_table(rows)

    rows = [["peak memory of a signed pipe, 2 threads", "encrypt", "decrypt", "verify"]]
    sign = f"head -c {size} /dev/zero | env time -f %M -o peak.0 {tools[0].encrypt} -j 2"
    for i, words in enumerate((tools[0].decrypt, tools[0].decrypt.replace("decrypt", "verify")), 1):
        shell(f"{sign} | env time -f %M -o peak.{i} {words} -j 2 - > /dev/null")
    peaks = [int(Path(f"peak.{i}").read_text()) / 1024 for i in range(3)]
    print_table([*rows, [f"{size / 2**30:g} GiB", *(f"{peak:.1f} MiB" for peak in peaks)]])
