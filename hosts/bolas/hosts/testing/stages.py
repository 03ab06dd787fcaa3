"""Makes up a fight in which some abilities can act: a bearer, an ally, and foes of the kinds that they name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar

import attrs

from bolas.encounter.abilities.definitions import Gain
from bolas.encounter.codec.as_written import as_written
from bolas.encounter.model.annotations import fields_of
from bolas.encounter.model.sheet import Sheet
from bolas.encounter.model.values import Json, changed
from bolas.encounter.play.carrying import sheet_table
from bolas.encounter.text.names import normal_name
from bolas.hosts.scenarios.scenario import Scenario, read_scenario

_ROLES = {"bearer": "party", "foe": "foes", "ally": "party", "other-foe": "foes"}
_MOST_FEEDERS = 4
_SHARE_OF_WORDS = 0.7  # Less than all, since a condition may want a word to be false.


class Stager:
    """Stages any game, from a scenario's cast or the numbers on its sheet. A subclass knows its game's words."""

    sparring: ClassVar[frozenset[str]] = frozenset()
    """The commands that the cast gives often, for the sake of what an ability may answer."""

    def __init__(self, source: Scenario) -> None:
        self.source, self.ruleset = source, source.ruleset
        self.library: Mapping[str, Any] = getattr(source.options, "library", None) or {}
        self.language: Any = getattr(self.ruleset, "language", None)
        self._definers: dict[str, list[str]] = defaultdict(list)
        self._feeders: dict[str, list[str]] = defaultdict(list)
        for name, ability in self.library.items():
            own = filter(self.is_own_name, ability.defines)
            for word in {*map(normal_name, (name, *ability.spellings, *own))}:
                self._definers[word].append(name)
            for counter in {normal_name(verb.of) for verb in ability.verbs if isinstance(verb, Gain)} - {"mp"}:
                self._feeders[counter].append(name)

    def is_own_name(self, name: str) -> bool:
        """Tell whether a name is a library's or a sheet's, and not the game's."""
        return bool(self.language.names.find(name, is_test=True)[0] == "own")

    def words_in(self, ability: Any) -> set[str]:
        """Return each name in the expressions of an ability, and each of its keys and texts."""
        read = {name.rpartition(".")[2] for name in self.language.reads(ability)}
        return read | set(_texts(as_written(ability)))

    def feeders(self, name: str) -> list[str]:
        """Return the abilities that change a counter which this one names."""
        words = sorted(map(normal_name, self.words_in(self.library[name])))
        return list(dict.fromkeys(each for word in words for each in self._feeders.get(word, ())))

    def related(self, names: Sequence[str], random: Random) -> list[str]:
        """Return some abilities with those that they name or that define their names, and a few of their feeders."""
        found = list(names)
        for name in found:
            if name in names or len(found) < _MOST_FEEDERS:
                feeders = [each for each in self.feeders(name) if each not in found]
                found += random.sample(feeders, min(len(feeders), _MOST_FEEDERS if name in names else 1))
            for word in sorted(map(normal_name, self.words_in(self.library[name]))):
                if (definers := self._definers.get(word)) and set(found).isdisjoint(definers):
                    found.append(random.choice(definers))
        return found

    def stage(self, names: Sequence[str], random: Random, rounds: int, counts: bool = False) -> Scenario:
        """Return a cast whose first has these abilities, and who can mostly last so many rounds.

        Once an ability is known to change its own counters, as it `counts`, they may start well on.
        """
        library = {name: self.library[name] for name in self.related(names, random)}
        words = sorted({word for each in library.values() for word in self.words_in(each)})
        numbers = [int(each) for word in words for each in re.findall(r"\b[0-9]{1,4}\b", word)]
        cast, starts = [], {}
        for id, side in list(_ROLES.items())[: random.choice((3, 4) if rounds > 4 else (3, 3, 4))]:
            own = [each for each in words if random.random() < _SHARE_OF_WORDS]
            random.shuffle(own)
            had = [each for each in library if id == "bearer" or (each not in names and random.random() < 0.5)]
            sheet = self.sheet(Wishes(random, own, numbers, rounds), {name: library[name] for name in had})
            # A state that it is to meet is there from the start, for a while.
            for state in [each for each in own if each in self.states and random.random() < 0.6][:1]:
                starts[f"Starts {state}"] = _starting(state)
                sheet["abilities"] = [*sheet.get("abilities", ()), f"Starts {state}"]
            cast.append({**sheet, "id": id, "side": side})
        if counters := self._fed_already(() if counts else names, library, Wishes(random, words, numbers, rounds)):
            cast[0]["counters"] = counters
        if "servants" in words or "own_servant" in words or "servant" in words:
            cast[2]["owner"] = "bearer"
        elif "owner" in words:
            cast[0]["owner"] = "ally"
        options = as_written(changed(self.source.options, library=library) if library else self.source.options)
        options |= {"library": options["library"] | starts} if starts else {}
        self.arrange(options, cast, Wishes(random, words, numbers, rounds), library)
        first = random.choice(("party", "foes", None))
        return read_scenario({"ruleset": self.ruleset.id, "first": first, "options": options, "combatant": cast})

    def _fed_already(self, names: Sequence[str], library: Mapping[str, Any], wishes: "Wishes") -> dict[str, int]:
        """Return a start for each counter that other abilities change. Whether they do is for their own trial."""
        mosts = defaultdict(list)
        for name, counter in (pair for each in library.values() for pair in (each.counters or {}).items()):
            if set(self._feeders.get(normal_name(name), ())) - set(names) and wishes.random.random() < _SHARE_OF_WORDS:
                mosts[name].append(counter.max)
        return {
            name: min([max(wishes.number(1, 9), wishes.number(1, 9)), *(each for each in listed if each is not None)])
            for name, listed in mosts.items()
            if not any(isinstance(each, str) for each in listed)
        }

    @property
    def states(self) -> list[str]:
        imposed = (*(each.state for each in self.language.states), *self.language.imposable) if self.language else ()
        return [*imposed, *["prone"] * bool(imposed)]

    def sheet(self, wishes: "Wishes", abilities: Mapping[str, Any]) -> Json:
        """Return a sheet that has some abilities, and of which the wished words hold where they can."""
        if self.source.sheets:
            table = sheet_table(self.ruleset, wishes.random.choice(self.source.sheets))
            table = {key: each for key, each in table.items() if key not in ("abilities", "counters", "owner", "name")}
        else:
            shared = {each.name for each in fields_of(Sheet)}
            own = (each for each in fields_of(self.ruleset.sheets[0]) if each.name not in shared)
            table = {each.name: value for each in own if (value := _made_up(each, wishes)) is not None}
        return table | ({"abilities": list(abilities)} if abilities else {})

    def arrange(self, options: Json, cast: list[Json], wishes: "Wishes", library: Mapping[str, Any]) -> None:
        """Change the options and the whole cast to suit."""
        has_metres = any(each.name == "distances" for each in fields_of(self.ruleset.options))
        if (
            has_metres
            and not self.source.sheets
            and wishes.random.random() < (0.6 if wishes.any_of(_OF_METRES) else 0.2)
        ):
            options["distances"] = True
            for place, sheet in enumerate(cast):
                sheet["position"] = [wishes.random.choice((0, 1, 1, wishes.number(2, 12))), place / 2]

    def out_of_reach(self, *parts: Any) -> list[str]:
        """Return what some parts wait for that no stage brings about. Their ability is then not called idle."""
        return []


_OF_METRES = ("distance", "moved", "speed", "moves", "wall", "zone", "range", "beside")


@attrs.frozen
class Wishes:
    """For one sheet: the `words` to make true, the `numbers` that conditions name, and the `rounds` to last."""

    random: Random
    words: Sequence[str]
    numbers: Sequence[int]
    rounds: int

    def any_of(self, names: Iterable[str]) -> str | None:
        """Return one of some names that is wished for, if any is."""
        return next((each for each in self.words if each in names), None)

    def number(self, low: int, high: int, most: int = 10_000) -> int:
        """Return a number in a usual range, or else one next to a number that a condition names."""
        if self.numbers and self.random.random() < 0.5:
            return max(low, min(self.random.choice(self.numbers) + self.random.choice((-1, 0, 1)), most))
        return self.random.randint(low, high)


def _made_up(field: Any, wishes: Wishes) -> object:
    kind = getattr(field.type, "__origin__", field.type)
    if kind is int:
        return wishes.number(1, 6) if field.default in (attrs.NOTHING, 0) else None
    return wishes.random.random() < 0.5 if kind is bool else None


def _starting(state: str) -> Json:
    if state == "prone":
        return {"effects": [{"at": "fight_start", "do": [{"knocks_prone": True}]}]}
    return {"effects": [{"at": "fight_start", "do": [{"leaves": True, "rounds": 2}]}], "lasting": [{"impose": state}]}


def _texts(written: object) -> Iterator[str]:
    if isinstance(written, Mapping):
        yield from _texts([*written, *written.values()])
    elif isinstance(written, list | tuple):
        yield from (text for each in written for text in _texts(each))
    elif isinstance(written, str):
        yield written


class D6Stager(Stager):
    sparring = frozenset({"cast"})

    def sheet(self, wishes: Wishes, abilities: Mapping[str, Any]) -> Json:
        random, wished = wishes.random, wishes.any_of
        read = (each for ability in self.library.values() for _, each in self.language.expressions_in(ability))
        counters = {normal_name(name) for each in self.library.values() for name in each.counters or ()}
        skills = {name for each in read for name in each.own if normal_name(name) not in counters}
        skills |= {"dodge", "block", "melee", "ranged", "brawling", "wrestling", "stamina"}.intersection(wishes.words)
        is_ranged = bool(wished(["ranged"]))
        weapon = {"id": "bow" if is_ranged else "club", "ranged": is_ranged, "fire": bool(wished(["fire"]))}
        weapon["damage"] = "+7D" if wished(["fallen"]) else random.choice(("+0D", "+2D"))
        weapon |= {"skill": skill} if (skill := wished(skills - {"dodge", "block", "stamina"})) else {}
        spell = {"id": "sparring bolt", "damage": "2D", "fire": weapon["fire"]}
        return {
            **{key: f"{wishes.number(2, 4, 8)}D" for key in ("brawn", "finesse")},
            "skills": {name: f"{wishes.number(2, 5, 8)}D" for name in sorted(skills)},
            "size": random.choice(("small", "normal", "large", "huge", "colossal")) if wished(["size"]) else "normal",
            "armor": random.choice((0, wishes.number(1, 6), wishes.rounds)),
            "shield": random.choice((0, wishes.number(1, 4))),
            "wound": wished(("wounded", "severely_wounded")) or random.choice((None, None, "wounded")),
            "surprised": bool(wished(["surprised"])),
            "weapons": [] if wished(("unarmed", "brawling")) else [weapon],
            "spells": [spell] if wished(("spell", "cast", "verbal", "somatic")) else [],
            "abilities": list(abilities),
        }

    def arrange(self, options: Json, cast: list[Json], wishes: Wishes, library: Mapping[str, Any]) -> None:
        super().arrange(options, cast, wishes, library)
        # A scenario's own sides are not on the stage.
        options.pop("players", None)

    def out_of_reach(self, *parts: Any) -> list[str]:
        seldom = {"mounted", "climbing", "lower_hand", "upper_hand", "weakpoint", "arms", "legs", "actions"}
        seldom |= {"frozen_stage", "dead", "mortally_wounded", "incapacitated", "burn", "shove", "block", "stamina"}
        return sorted(seldom.intersection(word for part in parts for word in self.words_in(part)))
