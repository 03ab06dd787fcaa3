"""A process for the tests to kill or starve: `writer.py ARCHIVE NAME COUNT [MOST_BYTES]`.

It adds GM modifiers to the fight `a`, and prints each one's name once it has been acknowledged.
"""

import sys

from bolas.encounter import Encounter
from bolas.encounter.text.errors import Conflict, LogError
from bolas.replay.stores.archive import open_archive


def main(path, name, count, most_bytes=None):
    archive = open_archive(path)
    fight = Encounter.open(archive.store("a"))
    if most_bytes is not None:
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (int(most_bytes), int(most_bytes)))
    print("ready", flush=True)
    sys.stdin.readline()
    done = 0
    while done < int(count):
        command = {"do": "add_modifier", "target": "mira", "name": "luck", "stat": "evasion", "value": 1}
        try:
            fight.do({**command, "reason": f"{name}{done}"})
        except Conflict:
            fight = Encounter.open(archive.store("a"))
        except LogError as error:
            print(error.code, fight.seq, flush=True)
            return
        else:
            print(f"{name}{done}", flush=True)
            done += 1


if __name__ == "__main__":
    main(*sys.argv[1:])
