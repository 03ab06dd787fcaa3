"""Reads prose as clauses: at some moment, on some conditions, an outcome comes to someone.

The phrases are in `clauses.toml`. Whatever cannot be placed for certain raises `Unclear`, and is then left unclaimed.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.facts.basics.names import SCORES
from bolas.rules.sword_world.ytsheet.skills.filling import present
from bolas.rules.sword_world.ytsheet.skills.grammar import compiled, cue_of, grammar, named_in, number_of, pattern
from bolas.rules.sword_world.ytsheet.skills.prose import Prose, damage_in

Party = Literal["self", "target"]
Place = tuple[int, int]
"""A sentence's number, and a position in it."""

_POINTS_A_BONUS = 6


class Phrase(NamedTuple):
    place: Place
    end: int
    says: Json


class Unclear(Exception):
    """The phrase at this place cannot be played for certain."""

    def __init__(self, place: Place) -> None:
        self.place = place


class Clause(NamedTuple):
    """Verbs to `do` or `effects` for a `party`, after an `event` or as time `recurs`, `when` some conditions hold."""

    place: Place
    do: Sequence[Json]
    effects: Sequence[Json]
    party: Party
    is_good: bool
    event: Phrase | None
    recurs: Phrase | None
    when: tuple[str, ...]


def _values(match: re.Match[str]) -> Json:
    """Return what a phrase's keys may name. A group's name may end in `_`, to occur twice."""
    said = {name.rstrip("_"): each for name, each in match.groupdict().items() if each}
    elements = named_in("elements", said.get("elements") or said.get("element", ""))
    kinds, code = named_in("kinds_of_creature", said.get("kinds", "")), said.get("code", "").replace(" ", "").lower()
    return {
        "n": number_of(said.get("n", "0")),
        "m": number_of(said.get("m") or said.get("n", "0")),
        "elements": " or ".join(elements),
        "listed": elements,
        "element": " or ".join(elements),
        "kinds": " or ".join(f"each.{each}" for each in kinds),
        "opponents": " or ".join(f"opponent.{each}" for each in kinds),
        "sort": "".join(named_in("kinds_of_damage", said.get("sort", ""))),
        "dice": code if "d" in code else None,
        "flat": int(code) if code.isdecimal() else 0,
        "deeds": said.get("deeds"),
    }


def _filled(template: Any, values: Json) -> Any:
    if isinstance(template, list):
        return [_filled(each, values) for each in template]
    if isinstance(template, dict):
        return present({key: _filled(each, values) for key, each in template.items() if key not in ("en", "ja")})
    if isinstance(template, str) and "{" in template:
        return values[template[1:-1]] if template[1:-1] in values else template.format_map(values)
    return template


def _forbidding(deeds: str) -> list[Json]:
    blows = [each for each in ("melee", "ranged") if pattern(each).search(deeds)]
    only = {"attack": {"when": blows[0]}} if len(blows) == 1 else {}
    return [
        {"impose": each} if each == "silenced" else {"forbid": each, **only.get(each, {})}
        for each in named_in("deeds", deeds)
    ]


class Reading:
    """Claims the phrases of some prose, but for those that are `banned`, and puts them together.

    A skill that `is_hostile` is resisted, and one that `is_aimed` has a reach. A monster with one section `is_lone`.
    """

    def __init__(
        self,
        prose: Prose,
        banned: Collection[Place],
        *,
        is_lone: bool,
        is_passive: bool,
        is_hostile: bool,
        is_aimed: bool = False,
    ) -> None:
        self._is_aimed, self._rolls = is_aimed, False
        self.prose, self._banned = prose, banned
        self._is_lone, self._is_passive, self._is_hostile = is_lone, is_passive, is_hostile
        self._language = "ja" if prose.says("japanese") else "en"
        self._text = prose.text.lower()
        self.moments: list[Phrase] = []
        self._conditions: list[Phrase] = []
        self.kin: list[str] = []
        self.gates: list[str] = []
        """The conditions on the whole skill."""

    def _take(self, entries: Sequence[Json], *, is_outcome: bool = False) -> list[Phrase]:
        found = []
        unmet = {"lone": not self._is_lone, "resisted": self._is_passive or not self._is_hostile}
        for entry in (each for each in entries if not any(map(unmet.get, each))):
            for source in (each for each in entry[self._language] if cue_of(each) in self._text):
                for at, match in list(self.prose.find(compiled(source))):
                    is_excepted = "unless" in entry and compiled(entry["unless"]).search(match[0])
                    if (at, match.start()) not in self._banned and not is_excepted and self._knows_kin(match, entry):
                        self.prose.claim(at, match, is_outcome=is_outcome)
                        found.append(Phrase((at, match.start()), match.end(), _filled(entry, _values(match))))
        return found

    def _knows_kin(self, match: re.Match[str], entry: Json) -> bool:
        """Tell whether any kin that a phrase names are a species, and note its name."""
        said, name = match.groupdict().get("kin") or match.groupdict().get("ja_kin"), self.prose.monster
        if said is None:
            return True
        word = pattern("plural").sub(lambda end: {"men": "man", "ves": "f"}.get(end[0], ""), said)
        word = name if word == "monster" else word
        is_species = word and not (pattern("no_species").search(word) or named_in("classifications", word))
        if not is_species or self.kin not in ([], [word]) or ("own_kin" in entry and word not in name):
            return False
        self.kin = [word]
        return True

    def take_moments(self) -> None:
        self.moments += self._take([each for each in grammar()["moments_of"] if self._is_passive or "recurs" in each])

    def clauses(self) -> list[Clause]:
        """Claim the outcomes and all that bears on them."""
        listed = sorted(grammar()["outcomes"], key=lambda each: ("late" in each) - ("early" in each))
        outcomes = self._take(listed, is_outcome=True)
        self._rolls = any("roll" in verb for each in outcomes for verb in each.says.get("do", ()))
        outcomes += self._damage()
        self._conditions = self._take(grammar()["conditions"])
        for each in (each for each in self._conditions if "on" not in each.says):
            # How the monster stands might, after any word of another, be said of them.
            if pattern("other").search(self.prose.whole[each.place[0]], 0, each.place[1]):
                raise Unclear(each.place)
        outcomes += self._modifiers()
        outcomes.sort(key=lambda each: each.place)
        stated = {each.place[0] for each in outcomes}
        self._take_gates(stated)
        found = self._once_each([self._clause(each, outcomes) for each in outcomes])
        for each in self._conditions:
            if each.place[0] not in stated:
                raise Unclear(each.place)
        for each in self.moments:
            if not any(each in (clause.event, clause.recurs) for clause in found):
                raise Unclear(each.place)
        _check_rolls(found)
        keys = {key for each in self.moments for key in (*each.says, *each.says.get("at", ()))}
        if found:
            self._take([each for each in grammar()["asides"] if each.get("needs") in (None, *keys)])
        return found

    def _once_each(self, clauses: Sequence[Clause]) -> list[Clause]:
        """Drop what the heading repeats. Other second figures for one thing may be a restatement, or an alternative."""
        kept: dict[object, Clause] = {}
        for each in clauses:
            is_more = pattern("further").search(self.prose.whole[each.place[0]]) and each.do
            what = [(next(iter(part)), part.get("to"), part.get("when")) for part in (*each.do, *each.effects)]
            is_figure = what[0][0] in ("add", "harm", "heal") and not is_more
            terms = (each.party, each.event and each.event.place, each.recurs and each.recurs.place, each.when)
            first = kept.setdefault((*what, *terms) if is_figure else each.place, each)
            is_repeat = (first.do, first.effects) == (each.do, each.effects) and self.prose.whole[each.place[0]][
                0
            ] == "="
            if first is not each and not is_repeat:
                raise Unclear(each.place)
        return list(kept.values())

    def _damage(self) -> Iterator[Phrase]:
        prose = self.prose
        for at, match in [] if prose.says("menu") and not self._rolls else list(prose.find("damage")):
            if (at, match.start()) in self._banned or (harm := damage_in(match)) is None:
                continue
            if "second_element" in harm and self._is_passive:
                continue
            prose.claim(at, match, is_outcome=True)
            rest = prose.rest(at)
            stores = pattern("stores").match(rest, match.end()) or pattern("stores_before").search(
                rest, 0, match.start()
            )
            if stores:
                prose.claim(at, stores)
                named = [each for each in ("hp", "mp") if each in stores[0].lower()]
                harm |= {"of": named if named[1:] else "mp"} if "mp" in named else {}
            if prose.take("unreducible"):
                harm["fixed"] = True
            yield Phrase((at, match.start()), match.end(), {"do": [harm]})

    def _modifiers(self) -> Iterator[Phrase]:
        for at, match, stats, value in self.prose.modifiers():
            is_rounded = value % _POINTS_A_BONUS and not set(stats).isdisjoint(SCORES.names)
            # Less "damage" may be less dealt, or less taken.
            is_vague = value < 0 and not pattern("dealt").search(self.prose.whole[at])
            is_taken = "damage" in stats and (is_vague or pattern("taken").search(self.prose.rest(at), 0, match.end()))
            if (at, match.start()) in self._banned or is_rounded or is_taken or not value:
                continue
            self.prose.claim(at, match, is_outcome=True)
            effects = [{"add": value, "to": each} for each in stats]
            if "actions" in stats and (but := pattern("but_evasion").search(self.prose.rest(at))):
                self.prose.claim(at, but)
                effects.append({"add": -value, "to": "evasion"})
            yield Phrase((at, match.start()), match.end(), {"effects": effects, "good": value > 0})

    def _take_gates(self, stated: Collection[int]) -> None:
        """Make the conditions in a sentence that has no outcome those of the whole skill."""
        for gate in self._take([each for each in grammar()["gates"] if self._is_passive or "passive" not in each]):
            at, bars = gate.place[0], "bars" in gate.says
            own = [each for each in self._conditions if each.place[0] == at]
            if at in stated or not own or any(each.says.get("on") == "blow" for each in own):
                raise Unclear(gate.place)
            for _, match in [each for each in self.prose.find("either") if bars and each[0] == at]:
                self.prose.claim(at, match)
            self._conditions = [each for each in self._conditions if each not in own]
            self.gates += [f"not ({each.says['when']})" if bars else each.says["when"] for each in own]

    def _clause(self, outcome: Phrase, outcomes: Sequence[Phrase]) -> Clause:
        at, says = outcome.place[0], outcome.says
        beside = [each for each in outcomes if each.place[0] == at]
        events = [each for each in self.moments if "at" in each.says and each.place[0] <= at]
        event = max(events, key=lambda each: each.place, default=None)
        times = [each for each in self.moments if "recurs" in each.says and self._bears_on(each, outcome, beside)]
        effects = [
            one
            for each in says.get("effects", ())
            for one in (_forbidding(each["deeds"]) if "deeds" in each else [each])
        ]
        own = [each for each in self._conditions if each.place[0] == at]
        bearing = [each for each in own if self._bears_on(each, outcome, beside)]
        blows = [each.says["when"] for each in bearing if each.says.get("on") == "blow"]
        # A sentence may go on with the condition of the one before, and may not.
        earlier = (each for each in self._conditions if each.place[0] < at and each.says.get("on") != "blow")
        if times[1:] or (blows and not effects) or (not own and any(earlier)):
            raise Unclear(outcome.place)
        if blows:
            effects = [each | {"when": joined([*filter(None, [each.get("when")]), *blows])} for each in effects]
        when = tuple(each.says["when"] for each in bearing if each.says.get("on") != "blow")
        is_good = bool(says.get("good") or says.get("own"))
        party = "self" if "own" in says else self._party(outcome, event, is_good=is_good)
        if not any("harm" in each for each in says.get("do", ())):
            names = ("of_another", *["some_blow"] * bool(effects), *["more_than_filler"] * (party == "self" or is_good))
            for name in names:
                self.prose.doubt(at, name)
        return Clause(outcome.place, says.get("do", ()), effects, party, is_good, event, next(iter(times), None), when)

    def _bears_on(self, phrase: Phrase, outcome: Phrase, beside: Sequence[Phrase]) -> bool:
        """A phrase bears on the outcomes after it in its sentence. If it follows them all, it does on the last."""
        if phrase.place[0] != outcome.place[0]:
            return False
        before = [each for each in beside if each.place < phrase.place]
        if not before or (self._language == "ja" and len(before) < len(beside)):
            return outcome not in before
        is_trailing = (
            before[-1].end + 2 >= phrase.place[1]
            and "," not in self.prose.whole[phrase.place[0]][before[-1].end : phrase.place[1]]
        )
        if len(before) < len(beside) and not is_trailing:
            return outcome not in before
        # "A and B if C" may mean either.
        if before[1:] and "recurs" not in phrase.says and not all("effects" in each.says for each in before):
            raise Unclear(phrase.place)
        return outcome in (before[-1:] if "recurs" in phrase.says else before)

    def _parties(self, at: int) -> str:
        """Return a sentence in which each claimed term, moment or condition is only the party that it brings up."""
        text = self.prose.whole[at]
        others = [
            each.place[1]
            for each in (*self.moments, *self._conditions)
            if each.place[0] == at
            and "target" in (each.says.get("on"), each.says.get("party"))
            and each.says.get("at") != ["hit"]
        ]
        for match in pattern("claimed").finditer(self.prose.rest(at)):
            start, end = match.span()
            is_other = any(start <= each < end for each in others) or pattern("other").search(text, start, end)
            text = text[:start] + (" 敵 " if is_other else "").ljust(end - start)[: end - start] + text[end:]
        return text

    def _party(self, outcome: Phrase, event: Phrase | None, *, is_good: bool) -> Party:
        """Return whom an outcome is for: the one named last before it, where that makes sense."""
        (at, start), text = outcome.place, self._parties(outcome.place[0])
        # An English verb may be the outcome's own first word.
        leads = (text[:start], text[: start + len(text[start:].partition(" ")[0]) * (self._language == "en")])
        own, other, pronoun = (
            max((match.end() for each in leads for match in pattern(name).finditer(each)), default=0)
            for name in ("own", "other", "pronoun")
        )
        is_it = bool(pronoun) and not pattern("they").search(leads[1])
        has_foe = self._is_hostile or (event is not None and event.says["party"] == "target")
        has_target = has_foe or self._is_aimed
        if pattern("dealt_to_itself").search(text[outcome.end :]):
            return "self"
        if any("harm" in each for each in outcome.says.get("do", ())):
            if not pattern("received").search(text, 0, outcome.end + len("を受け")):
                return "target"
            is_own = own > other if own or other else not has_target
            is_unclear = not (own or other) and has_target and (is_it or not self._is_hostile)
        elif pattern("dealt_to_other").search(text[outcome.end :]) or (
            own <= other and "させ" in text[start : outcome.end]
        ):
            is_own, is_unclear = False, False
        elif own or other:
            is_own, is_unclear = own > other, bool(pattern("after_dealing").search(text, max(own, other), start))
        else:
            was_other = any(pattern("other").search(self._parties(each)) for each in range(at))
            is_own = (is_good and has_foe) or not (has_target or (was_other and not is_it))
            is_unclear = not is_own and (is_it or not has_target)
        if is_unclear or (is_good and has_foe and not is_own):
            raise Unclear(outcome.place)
        return "self" if is_own else "target"


def _check_rolls(clauses: Sequence[Clause]) -> None:
    """A die and the rows that ask for it come together, the die first, and nothing else hangs on it unsaid."""
    rolls = [each for each in clauses if any("roll" in verb for verb in each.do)]
    rows = [each for each in clauses if any("roll" in when for when in each.when)]
    if (rolls or rows) and not (len(rolls) == 1 and rows and rows == list(clauses[clauses.index(rolls[0]) + 1 :])):
        raise Unclear((*rolls, *rows)[0].place)


def joined(conditions: Sequence[str]) -> str | None:
    """Return the condition that all of some hold."""
    each = list(dict.fromkeys(conditions))
    return (
        " and ".join(f"({one})" if " or " in one and each[1:] and not one.startswith("not (") else one for one in each)
        or None
    )
