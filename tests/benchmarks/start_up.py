"""Times the command line against a bare import of its dependencies, taking the least CPU time of some runs of each.

python -m tests.benchmarks.start_up
"""

import os
import resource
import subprocess
import sys

from tests.cast import EXAMPLES

RUNS = 15
BOLAS = ["-m", "bolas.hosts"]
COMMANDS = {
    "Importing the dependencies": ["-c", "import attrs, cattrs, transitions, typer"],
    "bolas --help": [*BOLAS, "--help"],
    "bolas roll": [*BOLAS, "roll", "K20+5@10"],
    "bolas run": [*BOLAS, "run", EXAMPLES / "ford-ambush.toml"],
}


def seconds(arguments):
    began = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    compiling = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, env=compiling, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - began


if __name__ == "__main__":
    quickest = [min(each) for each in zip(*(list(map(seconds, COMMANDS.values())) for _ in range(RUNS)), strict=True)]
    for name, taken in zip(COMMANDS, quickest, strict=True):
        print(f"{name:<30}{taken:6.2f} s{taken / quickest[0]:6.2f} times")
