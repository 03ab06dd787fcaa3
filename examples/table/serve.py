"""Starts `bolas table`, by default with the examples on offer: python examples/table/serve.py [SCENARIO ...]"""

import sys
from itertools import pairwise
from pathlib import Path

from bolas.hosts.cli import main

if __name__ == "__main__":
    has_files = any(not (before.startswith("--") or word.startswith("-")) for before, word in pairwise(sys.argv))
    examples = [] if has_files else sorted(Path(__file__).resolve().parent.parent.glob("*.toml"), reverse=True)
    sys.exit(main(["table", *sys.argv[1:], *map(str, examples)]))
