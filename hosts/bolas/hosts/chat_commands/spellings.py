"""What things are called, in every language at once: a line may mix them."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from typing import Any

from bolas.encounter.model.commands import Start
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.catalogue import LANGUAGES, Catalogue, package_templates
from bolas.hosts.chat_commands.words import Word, is_one_phrase, joined, plain

STATUS, ANSWER, HELP, PREVIEW = "status", "answer", "help", "preview"
TRAVELS = ("undo", "redo", "void")
OWN_VERBS = (STATUS, ANSWER, HELP, PREVIEW, *TRAVELS)
"""The verbs that are no command of any game."""

_LONGEST_VERB = 6
_SAID_LAST = ("move", "place")


@cache
def spellings_of(code: str, prefer: str | None = None) -> tuple[str, ...]:
    """Return a code's texts in every language. One text may hold several, between bars."""
    texts = (Catalogue(language, prefer=prefer).template(code) for language in LANGUAGES)
    return tuple(dict.fromkeys(each for text in texts if text for each in text.split("|")))


def is_spelled(text: str, code: str) -> bool:
    """Tell whether a text is one of a code's, in any language."""
    return plain(text) in map(plain, spellings_of(code))


def is_small_talk(word: str) -> bool:
    """Tell whether a word belongs to a sentence: "please", or a Japanese one with an ending such as かな."""
    return is_spelled(word, "say.talk.word") or word.rstrip("。!！…～").endswith(spellings_of("say.talk.ending"))


def synonyms(name: str) -> tuple[str, ...]:
    """Return the other words for an everyday thing, such as a whip. A sheet names its gear in one language only."""
    return _synonyms().get(plain(name), ())


@cache
def _synonyms() -> dict[str, tuple[str, ...]]:
    codes = (code for code in package_templates("bolas.hosts", "en") if code.startswith("synonym."))
    return {plain(each): spellings_of(code) for code in codes for each in spellings_of(code)}


def verb_names(ruleset: Ruleset[Any]) -> list[str]:
    """Return the name of each command that can be given, then the verbs that are no command."""
    return list(dict.fromkeys([*(do for do in ruleset.all_rules if do != Start.do), *OWN_VERBS]))


def verbs(ruleset: Ruleset[Any]) -> Collection[str]:
    """Return everything that a line may begin with, in every language. Some are phrases, such as `end turn`."""
    return tuple(_by_spelling(ruleset))


def verb_word(do: str, catalogue: Catalogue) -> str:
    """Return the one word to show for a verb, in a line that is meant to be typed."""
    label = catalogue.template(f"verb.{do}") or (catalogue.template(f"verb_also.{do}") or "").partition("|")[0]
    return do.replace("_", "-") if label.isascii() else label


def leading_verb(ruleset: Ruleset[Any], words: Sequence[Word]) -> tuple[str, int] | None:
    """Return the verb that some words begin with, and how many of them spell it."""
    for count in range(min(len(words), _LONGEST_VERB), 0, -1):
        span = words[:count]
        if is_one_phrase(span) and not span[0].key and (verb := _by_plain(ruleset).get(plain(joined(span)))):
            return verb, count
    return None


def with_verb_first(ruleset: Ruleset[Any], words: Sequence[Word]) -> Sequence[Word]:
    """Put a Japanese sentence such as オーガへ5m移動 in the order of a command. Any other line stays as it is."""
    if not words or words[-1].key or words[-1].is_quoted or leading_verb(ruleset, words):
        return words
    *others, last = words
    text = re.sub(f"(?:{'|'.join(spellings_of('say.board.verb_ending'))})?[。!！]*$", "", last.text)
    for spelling, do in _by_spelling(ruleset).items():
        if do in _SAID_LAST and not spelling.isascii() and text.endswith(spelling):
            head = text.removesuffix(spelling)
            return [Word(spelling, last.start + len(head)), *others, *[Word(head, last.start)] * bool(head)]
    return words


@cache
def _by_spelling(ruleset: Ruleset[Any]) -> Mapping[str, str]:
    names = verb_names(ruleset)
    found = {do.replace("_", joint): do for do in names for joint in ("-", "_", " ", "")}
    for kind in ("verb", "verb_also"):
        for do in names:
            for spelling in spellings_of(f"{kind}.{do}", ruleset.messages):
                found.setdefault(spelling.lower(), do)
    return found


@cache
def _by_plain(ruleset: Ruleset[Any]) -> Mapping[str, str]:
    # Where two spell alike, the earlier wins: a command's name before a label, and a label before a nickname.
    return {plain(spelling): do for spelling, do in reversed(list(_by_spelling(ruleset).items()))}
