"""A Hypothesis strategy for a group's own abilities, written in the long form with every part of the language.

Each ability grows from one drawn seed, which is far cheaper than drawing its hundred choices. Names are too short to
be taken for English in a Japanese line.
"""

from random import Random
from typing import Any, get_args

from hypothesis import strategies as st

from bolas.encounter.abilities.definitions import MOMENTS, Selector
from bolas.encounter.model.values import Json
from bolas.rules.sword_world.facts.basics.names import STATES

SCHOOL, CLASS = "s1", "k1"
_COUNTERS = ("c1", "c2")
_SELECTORS = get_args(Selector)
_AT_LARGE = [each for each in _SELECTORS if each not in ("opponent", "targets")]
_BLOWS = ("hit", "miss", "evaded", "damaged", "fallen")
_FIGURES = ("level", "hp / 8", "max_hp / 9", "mp / 4", "max_mp / 5", "round", "sage", CLASS, *_COUNTERS)
_WORDS = ("prone", "asleep", "human", "silenced", "flying")
_STATS = ("accuracy", "evasion", "defense", "damage", "willpower", "fortitude", "actions", "spell_damage", "casting")
_HARM_KEYS = ({"of": ["hp", "mp"]}, {"drains": "hp"}, {"fixed": True}, {"plus": "inflicted + roll"}, {"death": -5})
_LASTING = (
    *({"soften": each} for each in ("absorb", "reflect", "ward", "heal", "halve_applied")),
    *({"add": amount, "to": each} for amount in (6, -12) for each in ("vitality", "spirit", "intelligence")),
    *({"at": each, "do": [{"harm": 2}, {"spends": 1}]} for each in ("expiry", "source_turn_end", "struck", "used")),
    {"automatic": "success", "to": ["evasion", "willpower"], "on": 4},
    {"lends": "X0"},
    {"passes_on": 3},
    {"add": 2, "to": "evasion", "best_of": "flight"},
    {"grant": "pay_with_charges"},
    *({"fixes": 8, "rolls": each} for each in ("damage", "checks")),
)
_SECTION = {"id": "body", "accuracy": 8, "damage": "2d+2", "evasion": 2, "defense": 1, "hp": 7}


class _Writer(Random):
    """Writes one ability. Its servants may have any of `names`."""

    names: list[str]

    def perhaps(self, one_in: int = 3, /, **keys: Any) -> Json:
        return keys if self.randrange(one_in) == 0 else {}

    def party(self) -> str:
        return self.choice(("", "", "", "each.", "opponent."))

    def figure(self) -> str:
        return self.party() + self.choice(_FIGURES)

    def amount(self) -> int | str:
        forms = ("{}", "half({})", "{} - {}", "min({}, {})", "max(1, {})", "2 + {} / 2", "{} * 2", "-{}")
        return self.choice((self.randint(1, 9), self.choice(forms).format(self.figure(), self.figure())))

    def test(self) -> str:
        one = self.party()
        return self.choice(
            (
                f"{one}hp * 2 < {one}max_hp",
                f"{one}hp == {one}max_hp",
                f"{self.figure()} {self.choice(('<', '<=', '==', '!=', '>=', '>'))} {self.randint(0, 4)}",
                f"{one}{self.choice(_COUNTERS)} >= 1",
                f"not {one}{self.choice(_WORDS)}",
                self.choice(("melee", "spell", "resisted", "fire", SCHOOL, one + self.choice(_WORDS))),
            )
        )

    def when(self, one_in: int = 3) -> Json:
        test = self.choice(("{}", "{}", "{} or {}", "{} and {}")).format(self.test(), self.test())
        return self.perhaps(one_in, **{self.choice(("when", "when", "unless")): test})

    def who(self, selectors: Any, one_in: int = 2) -> Json:
        within = self.perhaps(within=self.choice((0, 5, 10, "level * 2")))
        return self.perhaps(one_in, who=self.choice(selectors), **within)

    def servant(self) -> Json:
        sections = [_SECTION, *[_SECTION | {"id": "coil"}] * (self.random() < 0.2)]
        sheet = {"id": "w1", "kind": "monster", "level": 2, "fortitude": 3, "willpower": 3, "sections": sections}
        return sheet | self.perhaps(2, abilities=[self.choice(self.names)]) | self.perhaps(5, copies=2)

    def verb(self, selectors: Any) -> Json:
        dice = self.perhaps(**self.choice(({"dice": "1d"}, {"dice": "2d+1"}, {"power": 10})))
        harm = {"harm": self.amount(), **dice, **self.perhaps(element="fire"), **self.perhaps(5, physical=True)}
        harm |= self.perhaps(2, **self.choice(_HARM_KEYS))
        rounds = self.perhaps(2, rounds=self.choice((1, 2, self.figure())))
        verbs: list[Json] = [
            *[harm] * 3,
            *[{"heal": self.amount(), **dice}] * 2,
            *[{"gain": self.choice((1, 2, -1, self.amount())), "of": self.choice((*_COUNTERS, "mp"))}] * 2,
            *[{"leaves": True, **rounds}] * 2,
            {"summon": self.servant(), **rounds},
            {"moves": self.choice(("away", "closer", "teleport", "swap")), "metres": 10},
            self.choice(({"knocks_prone": True}, {"wakes": True}, {"cures": self.state()}, {"remind": "R1"})),
            self.choice(({"roll": "1d"}, {"fells": "down"}, {"cures": "any", "one": True, "outright": True})),
        ]
        return self.choice(verbs) | self.who(selectors, 4) | self.when(5)

    def verbs(self, selectors: Any) -> list[Json]:
        return [self.verb(selectors) for _ in range(self.choice((1, 1, 2, 3)))]

    def state(self) -> str:
        return self.choice(list(STATES.names))

    def effect(self) -> Json:
        kind = self.choice(("add", "add", "add", "impose", "forbid", "trigger", "trigger", "trigger"))
        if kind == "trigger":
            at = self.choice((*MOMENTS, *_BLOWS))
            selectors = _SELECTORS if at in _BLOWS else _AT_LARGE
            resisted = self.perhaps(5, resisted_by="willpower")
            return {"at": at, "do": self.verbs(selectors), **self.who(selectors), **self.when(), **resisted}
        if kind == "add":
            return {"add": self.amount(), "to": self.choice(_STATS), **self.who(_SELECTORS), **self.when(2)}
        subject = self.state() if kind == "impose" else self.choice(("cast", "move", "full_move", "attack"))
        return {kind: subject, **self.who(_SELECTORS), **self.when(1)}

    def use(self) -> Json:
        cost = {self.choice(("mp", "hp", *_COUNTERS)): self.choice((1, 2, f"max(0, {self.figure()})"))}
        return {
            "do": self.verbs(_SELECTORS),
            **self.who(_SELECTORS),
            **self.when(5),
            **self.perhaps(2, cost=cost),
            **self.perhaps(2, certain=True),
            **self.perhaps(2, resist=self.choice(("neg", "none", "temporary"))),
            **self.perhaps(6, area=3),
            **self.perhaps(8, action="minor", once_a_turn=True),
            **self.perhaps(8, spend=[1, 2], cost={"mp": "value"}, group="trick", step=self.choice((1, 2))),
            **self.perhaps(8, who="everyone", at_random=self.choice((1, 2)), delayed=self.choice((True, False))),
        }

    def ability(self) -> Json:
        ability: Json = {"effects": [self.effect() for _ in range(self.choice((0, 1, 1, 2)))]}
        ability |= self.perhaps(2 if ability["effects"] else 1, use=self.use())
        if "use" in ability:
            ability |= self.perhaps(4, kind="spell", school=SCHOOL, level=1)
        if "'leaves'" in str(ability):
            plain = self.choice(({"impose": self.state()}, {"add": self.amount(), "to": self.choice(_STATS)}))
            ability["lasting"] = self.choice(([plain], [self.effect()], [plain, self.effect()]))
            ability |= self.perhaps(5, stacks=2)
            if self.randrange(3) == 0:
                ability["lasting"] += [self.choice(_LASTING)]
                ability |= {"charges": self.choice((1, 9)), **self.perhaps(ends=["damage", "evasion"])}
        counter = {"start": self.choice((0, 1, 2)), **self.perhaps(2, max=self.choice((2, 3, "level")))}
        return ability | {"counters": {name: counter for name in _COUNTERS if name in str(ability)}}


def _library(seeds: list[int]) -> Json:
    names, library = [f"X{number}" for number in range(len(seeds))], {}
    for name, seed in zip(names, seeds, strict=True):
        writer = _Writer(seed)
        writer.names = names
        library[name] = writer.ability()
    # This one makes a school and a class of their names, whether or not another has them.
    blessing = {"certain": True, "who": "side", "do": [{"heal": CLASS}]}
    return library | {"Y": {"kind": "spell", "school": SCHOOL, "level": 2, "classes": [CLASS], "use": blessing}}


def libraries() -> st.SearchStrategy[Json]:
    """Draw a library of a few abilities: auras, triggers, counters, costs, summons, states, a school and a class."""
    return st.lists(st.integers(0, 2**32), min_size=2, max_size=5).map(_library)
