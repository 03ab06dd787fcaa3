"""The creatures that the rules know by name."""

import re
from typing import Literal

from bolas.encounter.names import fold_name

# Matched against a folded name, which may end in a number or a letter as tokens do.
_NAMES = {
    "immune_to_entanglement": re.compile(
        r"(blobs?|creepingcoins?|sinkerhouses?|vampireroses?\(?batform\)?|swarms?ofmuryans?|tikitikis?"
        r"|ブロブ|クリーピングコイン|シンカーハウス|ヴァンパイアローズ\(?(蝙蝠|コウモリ)形態\)?|ムリアンの群れ|ティキティキ)"
        r"(#?\d+|[a-h])?"
    ),
    "holds_breath": re.compile(r".*(lizardm[ae]n|リザードマン).*"),
}


def is_named(name: str, trait: Literal["immune_to_entanglement", "holds_breath"]) -> bool:
    """Tell whether a name is that of a creature which is known to have a trait."""
    return _NAMES[trait].fullmatch(fold_name(name)) is not None
