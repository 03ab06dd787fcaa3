"""Seeded fuzzing of commands and result lines. BOLAS_FUZZ multiplies the number of cases."""

import os
import random
from contextlib import suppress

from bolas.encounter.text.errors import InvalidInput
from bolas.rules.sword_world.bcdice import faces_in_result, roll
from bolas.rules.sword_world.bcdice.recheck import recheck
from bolas.rules.sword_world.bcdice.results import find_results

CASES = 3000 * int(os.environ.get("BOLAS_FUZZ", "1"))
STARTS = ["K20", "k0", "HK100", "OHK5", "DBK35", "2D6", "2d", "1d", "3d6", "2D6@9", "x2 K10", "S2d", "C", "FT", "TT"]
OPTIONS = ["+3", "-2", "*2", "/2", "@9", "[8]", "$+1", "$-3", "$7", "$~+1", "#1", "#-2", "r5", "ad2", "ad-1", "gf"]
OPTIONS += ["sf3", "tf4", "sz4", "H", "H+2", "OH", "DB", ">=8", ">9", "<5", ">=?", "+1d", "+(2-5)"]
NOISE = [*"0123456789+-*/()[]@$#~<>=?DKRUFHS ,:＞→\n²٣ß", "99999999", "/0", "KeyNo.", "2D:[", "表("]


def mangled(text, dice):
    for _ in range(dice.randint(1, 3)):
        cut = dice.randint(0, len(text))
        text = text[:cut] + dice.choice(["", *NOISE]) + text[cut + dice.randint(0, 2) :]
    return text


def results(seed, *, mangle=False):
    dice = random.Random(seed)
    for _ in range(CASES):
        command = dice.choice(STARTS) + "".join(dice.sample(OPTIONS, dice.randint(0, 3)))
        with suppress(InvalidInput):
            yield roll(mangled(command, dice) if mangle else command, dice=lambda: dice.randint(1, 6))


def test_a_mangled_command_rolls_or_is_refused():
    texts = [result.text for result in results(1, mangle=True)]
    assert CASES / 100 < len(texts) < CASES
    assert all(texts)


def test_every_line_that_we_write_reads_back_as_right():
    rolled = [result for result in results(2) if result.dice]
    assert len(rolled) > CASES / 4
    for result in rolled:
        assert {recheck(found).verdict for found in find_results(result.text)} == {"ok"}, result.text
        if not any(option in result.text for option in ("gf", "sf[", "tf[")):
            assert sum(faces_in_result(result.text), ()) == result.dice


def test_a_mangled_line_gives_real_faces_or_is_refused():
    dice = random.Random(3)
    verdicts = set()
    for result in results(3):
        line = mangled(result.text, dice)
        verdicts |= {recheck(found).verdict for found in find_results(line)}
        with suppress(InvalidInput):
            assert set(sum(faces_in_result(line), ())) <= {1, 2, 3, 4, 5, 6}
    assert verdicts >= {"ok", "wrong", "unchecked"}
