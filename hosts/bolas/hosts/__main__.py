"""Runs the command line as `python -m bolas.hosts`."""

import sys

from bolas.hosts.cli import main

if __name__ == "__main__":
    sys.exit(main())
