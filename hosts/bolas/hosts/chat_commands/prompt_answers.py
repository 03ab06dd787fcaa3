"""Reads an answer to a prompt: die faces, a pasted dice-bot result, or one of a choice's options."""

import re
from collections.abc import Sequence

from bolas.encounter.model.events import Choice, Prompted
from bolas.encounter.text.errors import InvalidInput
from bolas.hosts.chat_commands.spellings import spellings_of
from bolas.hosts.chat_commands.words import Fit, fit, narrow, number_in, plain
from bolas.replay.story.narration import Narrator

Faces = tuple[int, ...]

_FACES = re.compile(r"[\[(]?[0-9][0-9\s,、]*[\])]?")
_RESULT_MARK = re.compile("[＞→>]")


def is_pasted(line: str) -> bool:
    """Tell whether a line has the mark of a dice bot's result."""
    return _RESULT_MARK.search(line) is not None


def rolls_in(line: str) -> list[Faces] | None:
    """Return the rolls in `3 4`, `3,4`, `34` or a BCDice result, or None if the line is none of these."""
    if _FACES.fullmatch(narrow(line)):
        return [tuple(int(face) for face in re.findall("[0-9]", narrow(line)))]
    if is_pasted(line):
        from bolas.rules.sword_world.bcdice import faces_in_result

        return faces_in_result(line)
    return None


def may_be_a_total(line: str, dice: int) -> bool:
    """Tell whether a line is one number that several dice could add up to, as `11` is for two."""
    digits = narrow(line).strip("[]()")
    return dice > 1 and re.fullmatch("[0-9]{1,4}", digits) is not None and dice <= int(digits) <= 6 * dice


def given_rolls(prompt: Prompted, text: str) -> list[Faces]:
    """Return the rolls with which a text answers a prompt for dice."""
    rolls = rolls_in(text)
    if rolls is None:
        raise InvalidInput("say_bad_answer", name=text[:100])
    if len(rolls[0]) != prompt.dice:
        raise InvalidInput("play_dice_count", count=prompt.dice, given=len(rolls[0]))
    return rolls


def chosen(prompt: Prompted, text: str, narrators: Sequence[Narrator]) -> Choice:
    """Return the option that a text names. A number is an option's place, unless the options are numbers."""
    number = number_in(text) or 0
    if 1 <= number <= len(prompt.options) and not any(type(each) is int for each in prompt.options):
        return prompt.options[number - 1]
    named = options_named(prompt, text, narrators, Fit.PART)
    if len(named) != 1:
        raise InvalidInput("say_bad_answer", name=text[:100])
    return named[0]


def yes_or_no(text: str) -> bool | None:
    """Return what a word answers to a plain question, if it is yes or no."""
    return next((each for each in (True, False) if plain(text) in map(plain, _words_for(each))), None)


def options_named(prompt: Prompted, text: str, narrators: Sequence[Narrator], worst: Fit = Fit.EXACT) -> list[Choice]:
    """Return the options of a choice that a text spells best, if it does so well enough."""
    fits = [
        (
            fit(
                text, (str(option), *_words_for(option), *(each.catalogue.word("option", option) for each in narrators))
            ),
            option,
        )
        for option in prompt.options
    ]
    best = min([worst, *(how for how, _ in fits if how is not None)])
    return [option for how, option in fits if how == best]


def _words_for(option: Choice) -> tuple[str, ...]:
    return spellings_of(f"say.word.{'yes' if option else 'no'}") if isinstance(option, bool) else ()
