"""Times `bolas import chat` on a made-up CCFOLIA log of 100,000 rolls, taking the quickest of three runs.

python -m tests.benchmarks.chat_speed
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.start_up import BOLAS, seconds
from tests.replay.chat import logs
from tests.replay.chat.evening import evening

ROLLS = 100_000

if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        log = Path(folder) / "log.html"
        log.write_text(logs.three_spans(evening(ROLLS, only_rolls=True)), encoding="utf-8")
        print(f"{ROLLS:,} rolls: {min(seconds([*BOLAS, 'import', 'chat', log]) for _ in range(3)):.1f} s")
