"""The cast of these tests, and the checks that every one of their fights must pass.

The Power Table rows that they use, for the rolls 3 to 12:

    Power 0:  0 0 0 1  2  2  3  3  4  4
    Power 10: 1 1 2 3  3  4  5  5  6  7
    Power 20: 1 2 3 4  5  6  7  8  9 10
    Power 30: 2 4 4 6  7  8  9 10 10 10
    Power 50: 4 6 8 10 10 12 12 13 15 15
"""

import json
import re
from collections import defaultdict, deque

from bolas.encounter import Encounter, InvalidInput, Refused
from bolas.hosts.testing.scene import Scene
from bolas.replay.audit import audit
from bolas.replay.stores.memory import MemoryStore
from bolas.replay.story.narration import Narrator, narrate
from bolas.replay.story.views import View
from tests import cast
from tests.cast import hero, ogre, section, sword

SCHOOLS = ("sorcerer", "conjurer", "priest", "artificer", "fairy_tamer")
BEATS, TIES, SEVEN = [4, 5], [4, 4], [3, 4]
"""With Magic Power 6, the first beats the ogre's Willpower of 14 and the second ties it."""
_RAW_CODE = re.compile(r"[?？](?! ?[(（](hidden|非公開))|[{}]|[a-z][_.][a-z]|None")
_begun = []


def mage(id="sol", **changes):
    """A hero with 40 MP who knows every shipped spell at Magic Power 6."""
    return hero(id, **{"mp": 40, "magic": {each: {"level": 6, "power": 6} for each in SCHOOLS}, **changes})


def gun(**changes):
    return sword(id="gun", category="gun", hand="both", power=0, extra_damage=0) | changes


def drake(**changes):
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


def fight(*combatants, **settings):
    """Begin a fight with no seed, so that a step must give just the dice that are rolled."""
    _begun.append(_Recorded(cast.fight(*combatants, **settings).encounter))
    return _begun[-1]


def check_fights():
    """Hold each fight begun since the last call to what is true of all of them."""
    scenes, _begun[:] = list(_begun), []
    for scene in scenes:
        for check in (_check_words, _check_secrets, _check_typed_dice, _check_undo_and_audit):
            check(scene)


def _check_words(scene):
    encounter = scene.encounter
    shipped = encounter.ruleset.words("ja")
    for language in ("en", "ja"):
        story = [narrate(encounter, viewer=each, language=language) for each in ("gm", *encounter.state.sides)]
        narrator = Narrator(View.of(encounter), language)
        for who in encounter.next_actors()[:1]:
            actions = encounter.actions(who)
            story += (narrator.command(each.command) for each in actions if each.command.do != "remove_binding")
            story += (each.refusal.text(narrator.catalogue) for each in actions if each.refusal)
        for line in "\n".join(story).splitlines():
            assert not _RAW_CODE.search(line), line
        text = story[0] if language == "ja" else ""
        assert not [code for code in shipped if re.search(rf"\b{code.removeprefix('effect.')}\b", text, re.ASCII)], text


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


def _check_undo_and_audit(scene):
    encounter = scene.encounter
    for _ in range(sum(each.type == "action_began" for each in encounter.events()) - 1):
        encounter.undo()
    assert encounter.state.combatants == scene.opening.combatants
    encounter.save(store := MemoryStore())
    assert audit(store).findings == ()
