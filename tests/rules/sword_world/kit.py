"""Short ways to set up Sword World fights and read their sums, and the checks that a whole fight must pass.

The figures are those of `tests.cast`. The Power Table rows that the tests use, for the rolls 3 to 12:

    Power 0:  0 0 0 1  2  2  3  3  4  4
    Power 10: 1 1 2 3  3  4  5  5  6  7
    Power 20: 1 2 3 4  5  6  7  8  9 10
    Power 30: 2 4 4 6  7  8  9 10 10 10
    Power 50: 4 6 8 10 10 12 12 13 15 15
"""

import json
import re
from collections import defaultdict, deque

import pytest

from bolas.encounter import Encounter, InvalidInput, Refused
from bolas.encounter.model.events import total_of
from bolas.hosts import read_scenario
from bolas.hosts.testing.scene import Scene
from bolas.replay import MemoryStore, Narrator, View, audit, narrate
from tests.cast import fight, hero, ogre, section, sword

SHIELD = {"id": "buckler", "hand": "left", "evasion": 1, "defense": 2}
SURE_HIT = {"accuracy": [6, 5], "damage": [1, 2]}
"""19 before penalties. Against the ogre's Defense both the whip and the sword then deal 1 + 7 - 4 = 4."""


def rival(id="rook", **changes):
    """A character on the ogre's side, with a sword and a shield."""
    return hero(id, **{"side": "foes", "weapons": [sword()], "shield": SHIELD, **changes})


def hydra(**changes):
    """A monster with a core body of 30 HP, a biting head of 20 and a tail of 10."""
    sections = [
        section("trunk", core=True, hp=30),
        section("head", uses="head", hp=20, accuracy=9, evasion=6, defense=2),
        section("tail", uses="tail", hp=10),
    ]
    return ogre("hydra", **{"sections": sections, "parts": ["tail"], **changes})


def bolt(**changes):
    return {"id": "bolt", "mp": 5, "power": 20, "magic_power": 6, **changes}


def gm(scene, do, target, **arguments):
    return scene.when(do, target=target, reason="a ruling", **arguments)


def bind(scene, target, location, holder=None, weapon="whip", **arguments):
    """Have the GM put a binding on, so that no attack need be rolled."""
    line = {"holder": holder, "weapon": weapon} if holder else {}
    return gm(scene, "add_binding", target, location=location, **line, **arguments)


def lash(scene, aim, actor="mira", target="ogre", **arguments):
    """Land an aimed hit with the whip on a monster."""
    return scene.when("attack", actor, target=target, weapon="whip", aim=aim, dice=SURE_HIT, **arguments)


def spelled(terms, owner):
    """Write terms as `code(label) value`, with `@someone` on each that is not the owner's."""
    return ", ".join(
        f"{term.code}{f'({term.label})' if term.label else ''} {term.value}"
        + ("" if term.owner == owner else f" @{term.owner}")
        for term in terms
    )


def checks(scene, purpose):
    """Return the last step's checks for one purpose, spelled out."""
    made = [event for event in scene.events("check_made") if event.purpose == purpose]
    assert all(event.total == total_of(event.terms) for event in made)
    return [spelled(event.terms, event.who) for event in made]


def check(scene, purpose):
    (only,) = checks(scene, purpose)
    return only


def damage(scene):
    """Return the last step's one sum of damage, spelled out from its source's side."""
    (event,) = scene.events("damage_taken")
    assert event.amount == max(0, total_of(event.terms))
    assert event.hp == scene.status(event.who)["sections"][event.section]
    return f"{spelled(event.terms, event.source or '')} = {event.amount}"


def rolls(scene):
    """Return who rolled for what in the last step, in order."""
    return [f"{event.who} {event.purpose}" for event in scene.events("dice_rolled")]


def _error(kind, scene, do, actor, arguments):
    before = scene.encounter.seq
    with pytest.raises(kind) as raised:
        scene.encounter.do({"do": do, **({"actor": actor} if actor else {}), **arguments}, dice={})
    assert scene.encounter.seq == before
    assert raised.value.code not in str(raised.value) or raised.value.code == "empty", "it has no message"
    return raised.value


def refusal(scene, do, actor=None, **arguments):
    """Return the code and details that a command is refused with."""
    error = _error(Refused, scene, do, actor, arguments)
    return error.code, error.details


def mistake(scene, do, actor=None, **arguments):
    """Return the code, place and details of a command that makes no sense."""
    error = _error(InvalidInput, scene, do, actor, arguments)
    return error.code, error.place, {key: value for key, value in error.details.items() if value is not None}


LEVELS = (5, 6, 10, 11)
SLASH = {"target": "ogre", "weapon": "sword"}
TWO_SIDES = ("mira", "ogre")


def by_level(name, at_5, at_6_and_10, at_11):
    """Run a test at levels 5, 6, 10 and 11 with the option on and off. With it off, all are as at level 5."""
    on = zip(LEVELS, [True] * 4, (at_5, at_6_and_10, at_6_and_10, at_11), strict=True)
    return pytest.mark.parametrize(("level", "improved", name), [*on, *((level, False, at_5) for level in LEVELS)])


def duel(race, level=5, improved=True, *others, foe=None, first="party", **sheet):
    """Begin a fight of Mira, of this race, and any others against the ogre."""
    mira = hero(race=race, level=level, **sheet)
    return fight(mira, *others, foe or ogre(), first=first, improved_racial_traits=improved)


def offered(scene, who, *commands):
    """Return the legal actions of these kinds."""
    return [each for each in scene.encounter.legal_actions(who) if each.do in commands]


EDITIONS = ["2.0", "2.5"]
HIT = {"accuracy": [4, 4], "damage": [3, 4]}
"""Accuracy 16. Power 20 gives 5, so a sword deals 5 + 7 - 4 = 8 to an ogre; Power 10 gives 3, so a fist deals 6."""
MISS = {"accuracy": [1, 2]}
STRUCK = {"evasion": [1, 2], "damage": [3, 4]}
"""Evasion 10. An ogre deals 7 + 6 - 4 = 9."""
EVADED = {"evasion": [5, 6]}

AXE = sword(id="axe", category="axe", hand="both")
BOW = sword(id="bow", category="bow", hand="both")
DAGGER = sword(id="dagger", hand="left")
FIST = sword(id="fist", category="wrestling", power=10, critical=12)
KICK = FIST | {"id": "kick", "hand": "none"}

_HIDDEN = re.compile(r"\? \(hidden\)|\?（非公開）")
_RAW = re.compile(r"[?？{}]|[a-z]_[a-z]|[a-z]\.[a-z]|None")


def mira(*feats, weapons=None, **changes):
    return hero(feats=["Weapon Proficiency/Tangling", *feats], weapons=weapons or [sword()], **changes)


def beast(*abilities, **changes):
    return ogre(abilities=list(abilities), **changes)


def drake(*abilities, **changes):
    """The ogre, with a core head, a body and a wing."""
    sections = [section("head", core=True, uses="head"), section("body"), section("wing", uses="wings", hp=10)]
    return beast(*abilities, **{"sections": sections, "parts": ["wings"], **changes})


def named(scene, purpose=None):
    """Return what abilities gave to the last step's checks for a purpose, or else to its damage."""
    events = [each for each in scene.events("check_made") if each.purpose == purpose]
    terms = [term for each in (events if purpose else scene.events("damage_taken")) for term in each.terms]
    return [(term.ability or term.label, term.value) for term in terms if term.code == "effect" or term.ability]


def legal(scene, who, do):
    return scene.encounter.legal_actions(who, do)


def warned(*combatants, **options):
    scenario = read_scenario({"ruleset": "sw2.0", "options": options, "combatant": list(combatants)})
    return [
        (each.code, each.details.get("ability")) for each in scenario.warnings if each.details.get("name") != "shadow"
    ]


def all_seen_by(scene, side):
    """Return everything that a side is shown of the fight so far, as one text."""
    encounter = scene.encounter
    view = View.of(encounter, side)
    shown = [view.head(encounter.head), view.statuses(encounter.state), *map(view.event, encounter.events())]
    return json.dumps(shown, ensure_ascii=False) + narrate(encounter, viewer=side)


SCHOOLS = ("sorcerer", "conjurer", "priest", "artificer", "fairy_tamer")
BEATS, TIES, SEVEN = [4, 5], [4, 4], [3, 4]
"""With Magic Power 6, the first beats the ogre's Willpower of 14 and the second ties it."""
_begun = []


def mage(id="sol", **changes):
    """A hero with 40 MP who knows every shipped spell at Magic Power 6."""
    return hero(id, **{"mp": 40, "magic": {each: {"level": 6, "power": 6} for each in SCHOOLS}, **changes})


def gun(**changes):
    return sword(id="gun", category="gun", hand="both", power=0, extra_damage=0) | changes


def small_drake(**changes):
    """An ogre's figures, in a core head of 30 HP and a body of 60."""
    return ogre("drake", **{"sections": [section("head", core=True, uses="head", hp=30), section()], **changes})


class _Recorded(Scene):
    def __init__(self, encounter):
        super().__init__(encounter)
        self.opening, self.steps = encounter.state, []

    def when(self, do, actor=None, /, **step):
        __tracebackhide__ = True
        super().when(do, actor, **step)
        command = {key: each for key, each in step.items() if key not in ("dice", "choose", "refused", "expect")}
        if self.events():
            self.steps.append(({"do": do, **command, **({"actor": actor} if actor else {})}, self.events()))
        return self

    def cast(self, spell, target=None, actor="sol", *, dice=None, **arguments):
        """Cast at one target or a list, by default with a roll that beats the ogre."""
        __tracebackhide__ = True
        aim = {} if target is None else {"targets" if isinstance(target, list) else "target": target}
        dice = {key: faces for key, faces in {"casting": BEATS, **(dice or {})}.items() if faces}
        return self.when("cast", actor, spell=spell, dice=dice, **aim, **arguments)

    def strike(self, actor="mira", target="ogre", weapon="sword", *, dice=None, **arguments):
        """Attack with 15 Accuracy and a 7 for damage. The sword then deals 5 + 7, less Defense."""
        __tracebackhide__ = True
        dice = {key: faces for key, faces in {"accuracy": SEVEN, "damage": SEVEN, **(dice or {})}.items() if faces}
        return self.when("attack", actor, target=target, weapon=weapon, dice=dice, **arguments)

    def bite(self, target="mira", actor="ogre", **arguments):
        """Have a monster hit for 7 + 6, less Defense."""
        __tracebackhide__ = True
        return self.when("attack", actor, target=target, dice={"evasion": [1, 2], "damage": SEVEN}, **arguments)

    def until(self, who, rounds=0):
        """End turns until someone may act, at least so many rounds on."""
        encounter, due = self.encounter, self.encounter.state.round + rounds
        while encounter.state.round < due or who not in encounter.next_actors():
            self.end_turns(encounter.next_actors()[0])
        return self

    def win(self):
        """Have the GM fell every foe."""
        for who in [each.id for each in self.encounter.state.present() if each.side == "foes"]:
            self.when("set_vitality", target=who, vitality="unconscious", reason="a ruling")
        return self

    def sums(self, type="damage_taken"):
        """Return each of the last step's sums as its terms' values, those of abilities with their names."""
        return [
            " ".join(f"{term.value}" + (f"({term.label})" if term.code == "effect" else "") for term in each.terms)
            for each in self.events(type)
        ]

    def hurt(self):
        """Return who lost how much in the last step."""
        return [(each.who, each.amount) for each in self.events("damage_taken")]


def checked_fight(*combatants, typed_dice=True, **settings):
    """Begin a fight as `fight` does, which `check_fights` will hold to what is true of all of them.

    Pass `typed_dice=False` if a step makes a choice, or goes round the scene: it could not be played again by hand.
    """
    scene = _Recorded(fight(*combatants, **settings).encounter)
    _begun.append((scene, typed_dice))
    return scene


def check_fights():
    """Each fight begun since the last call must read well, keep its secrets, audit clean and undo step by step."""
    begun, _begun[:] = list(_begun), []
    for scene, typed_dice in begun:
        _check_words(scene)
        _check_secrets(scene)
        if typed_dice:
            _check_typed_dice(scene)
        _check_log(scene)


def _check_words(scene):
    encounter = scene.encounter
    shipped = encounter.ruleset.words("ja")
    defined = [name for sheet in encounter.sheets for name in sheet.definitions if name.isascii()]
    for language in ("en", "ja"):
        story = [narrate(encounter, viewer=each, language=language) for each in ("gm", *encounter.state.sides)]
        assert language == "en" or not [name for name in defined if any(name in each for each in story)]
        narrator = Narrator(View.of(encounter), language)
        for who in encounter.next_actors()[:1]:
            actions = encounter.actions(who)
            story += (narrator.command(each.command) for each in actions if each.command.do != "remove_binding")
            story += (each.refusal.text(narrator.catalogue) for each in actions if each.refusal)
        for line in _HIDDEN.sub("", "\n".join(story)).splitlines():
            assert not _RAW.search(line), line
        text = story[0] if language == "ja" else ""
        met = [name for code in shipped if (name := code.removeprefix("effect.")) in text]
        assert not [name for name in met if re.search(rf"\b{re.escape(name)}\b", text, re.ASCII)], text


def _check_secrets(scene):
    """As a fight opens, no side can find the name of anything that the other has."""
    for side in scene.opening.sides:
        view = View.of(scene.encounter, side)
        seen = json.dumps([view.head(scene.encounter.head), view.statuses(scene.opening)], ensure_ascii=False)
        sheets = {own: set() for own in (True, False)}
        for each in scene.opening.combatants.values():
            sheets[each.side == side] |= {*each.sheet.definitions, *(spell.id for spell in each.sheet.spells)}
        assert not [name for name in sheets[False] - sheets[True] if json.dumps(name) in seen]


def _check_typed_dice(scene):
    head, opening = scene.encounter.head, scene.opening
    table = Encounter.start(head.ruleset, head.sheets, first=opening.side, options=head.options, manual=True)
    for command, events in scene.steps:
        faces = defaultdict(deque)
        for each in (each for each in events if each.type == "dice_rolled"):
            faces[each.who, each.purpose].append(list(each.faces))
        try:
            table.do(command)
        except (Refused, InvalidInput):
            assert not faces
        while prompt := table.prompt:
            table.answer(prompt, faces[prompt.who, prompt.purpose].popleft() if prompt.dice else False)
        assert not any(faces.values())
    assert table.state.combatants == scene.encounter.state.combatants


def _check_log(scene):
    encounter = scene.encounter
    actions = [each for each in encounter.events() if each.type == "action_began"]
    _check_saved(encounter)
    for began in reversed(actions[1:]):
        encounter.undo()
        assert encounter.state == encounter.state_at(began.seq - 1)
    assert encounter.state.combatants == scene.opening.combatants
    _check_saved(encounter)


def _check_saved(encounter):
    encounter.save(store := MemoryStore())
    assert audit(store).findings == ()
    assert Encounter.open(store).state == encounter.state
