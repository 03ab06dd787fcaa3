"""A game with nothing in it but the language of abilities: 10 HP each, a sleep, and a board if it is asked for.

Ada and Al hold the fort, 1 m apart, against Bo and Cy, who stand 5 and 20 m from Ada.
"""

import tomllib
from typing import ClassVar

import pytest

from bolas.encounter import BolasError
from bolas.encounter.abilities.definitions import Add
from bolas.encounter.abilities.holders import Condition
from bolas.encounter.abilities.playing import Chain
from bolas.encounter.abilities.ruleset import AbilityOptions
from bolas.encounter.authoring import (
    AbilityRuleset,
    AbilitySheet,
    Event,
    Holder,
    Language,
    Machine,
    Moment,
    Player,
    Reducers,
    Vocabulary,
    frozen,
    frozen_keywords,
    total_of,
)
from bolas.encounter.model.geometry import Walls
from bolas.encounter.play.space import NOWHERE, Plane
from bolas.hosts.testing import given


@frozen_keywords
class Options(AbilityOptions):
    distances: bool | None = None
    walls: Walls = ()


@frozen_keywords
class Kid(Holder):
    STOPPING = frozenset({"asleep"})
    hp: int = 10

    @property
    def conscious(self):
        return self.hp > 0

    @property
    def is_alive(self):
        return self.hp > -10


class Words(Language):
    figures: ClassVar = {"hp": lambda scope, who: who.hp, "dealt": lambda scope, who: scope.moment.figure("dealt")}
    circumstances: ClassVar = {"melee": ()}
    moments = ("damaged",)
    stores = ("hp",)
    states = (
        Condition(
            Machine("sleep", ["awake", "asleep"], [("doze", "awake", "asleep"), ("wake", "asleep", "awake")]),
            (Add(add=(-4,), to=("guard",)),),
        ),
    )

    def space(self, options):
        return Plane() if options.distances else NOWHERE


@frozen
class HpChanged(Event):
    type = "hp_changed"
    who: str
    amount: int
    by: str


REDUCERS = Reducers()


@REDUCERS.on
def hp_changed(state, event: HpChanged):
    return state.with_fields(event.who, hp=state[event.who].hp + event.amount)


def harm(res, deed, verb, target):
    dealt = total_of(deed.roll(res, verb, target))
    res.emit(HpChanged(target, -dealt, deed.who))
    moment = Moment(opponent=res[deed.who]).with_also(dealt=dealt)
    PLAYER.fire(res, target, "damaged" if res[target].conscious else "fallen", moment, deed.chain or Chain())


def heal(res, deed, verb, target):
    res.emit(HpChanged(target, total_of(deed.roll(res, verb, target)), deed.who))


WORDS = Words()
PLAYER = Player(WORDS, {"harm": harm, "heal": heal})


class Bare(AbilityRuleset):
    id = "bare"
    messages = "bolas.encounter"
    sheets = (AbilitySheet,)
    options = Options
    combatant = Kid
    player = PLAYER
    stats = Vocabulary("stat", {"aim": (), "guard": ()})
    reducers = REDUCERS
    rules = ()

    def __init__(self):
        """Stay out of the list of installed games."""


GAME = Bare()
PLACES = {"ada": ("fort", 0), "al": ("fort", -1), "bo": ("hedge", 5), "cy": ("hedge", 20)}


def yard(gift, *, library=None, distances=False, **sheets):
    """Begin a fight in which Ada has the ability Gift, written in TOML. A keyword adds to someone's sheet."""
    sheets = {"ada": {"abilities": ["Gift"]}, **sheets}
    cast = [
        {"id": who, "side": side, **({"position": [x, 0]} if distances else {}), **sheets.get(who, {})}
        for who, (side, x) in PLACES.items()
    ]
    written = {"Gift": gift, **(library or {})}
    return given(
        GAME, *cast, library={name: tomllib.loads(each) for name, each in written.items()}, distances=distances
    )


def use(scene, who="ada", **arguments):
    return scene.when("use", who, **{"ability": "Gift", **arguments})


def hp_changes(scene):
    return [(each.who, each.amount) for each in scene.events("hp_changed")]


def added(scene, stat="aim", **moment):
    """Return all that is added to a figure, for each who has any."""
    state = scene.encounter.state
    terms = {who: WORDS.added(state, state[who], stat, moment=Moment(**moment)) for who in state.combatants}
    return {who: total_of(each) for who, each in terms.items() if each}


def failure(act, *arguments, **keywords):
    """Return the code, the place and the details of the error that a call raises."""
    with pytest.raises(BolasError) as raised:
        act(*arguments, **keywords)
    error = raised.value
    return error.code, error.place, {key: each for key, each in error.details.items() if each is not None}


def failed_use(scene, who="ada", **arguments):
    return failure(scene.encounter.do, {"do": "use", "actor": who, "ability": "Gift", **arguments})
