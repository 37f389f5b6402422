"""What the parts of compare.py share."""

import subprocess
from dataclasses import dataclass


@dataclass
class Tool:
    """Shell commands that read standard input and write standard output."""

    name: str
    encrypt: str
    decrypt: str
    armor: str = "-a"
    one_thread: str = ""


def shell(command: str) -> str:
    return subprocess.run(["bash", "-o", "pipefail", "-ec", command], check=True, capture_output=True, text=True).stdout


def print_table(rows: list[list[str]]) -> None:
    rows.insert(1, ["---"] + ["--:"] * (len(rows[0]) - 1))
    print("\n".join("| " + " | ".join(row) + " |" for row in rows), end="\n\n", flush=True)
