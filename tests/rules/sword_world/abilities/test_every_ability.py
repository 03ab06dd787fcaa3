"""Every shipped ability is played from the menu, in a setting that its own data asks for, and the log is audited.

Those that ask for the same setting share a fight, and each use is undone before the next.
"""

import re
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import pytest

from bolas.encounter import Encounter
from bolas.encounter.play.referee import Lister
from bolas.replay import MemoryStore, audit, narrate
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.abilities.primitives import DISPELLED, Add, Cure, Trigger
from bolas.rules.sword_world.facts.basics.names import CLASSES, CLASSIFICATIONS, ELEMENTS, STATES
from tests.cast import hero, ogre, section, sword

pytestmark = pytest.mark.slow
PLENTY = 999
TRIES = 3
"""Double 1s spoil any use, so one that leaves no trace is rolled again."""
NO_TRACE = {
    *("action_began", "turn_began", "turn_shared", "turn_ended", "side_called", "round_began", "major_action_spent"),
    *("spell_cast", "spell_resolved", "dice_rolled", "check_made", "xp_gained", "use_spent", "cooldown_began"),
    *("item_consumed", "target_limited", "use_delayed", "prompted", "choice_made", "picked"),
}
"""What any use logs, whether or not it does anything."""
COMMANDS = {"spell": ("cast", "spell"), "item": ("use_item", "item")}
OF_THE_CAST = {
    *CLASSIFICATIONS.names,
    *("mounted", "mount", "mount_mp", "own_servant", "daemon_level", "charted"),
    *("prone", "unconscious", "alternate"),
}
AILMENTS = {
    f"Blight {kind}": {
        "kind": kind if kind in DISPELLED else "spell",
        "use": {"action": "minor", "certain": True, "standard_value": 0, "duration": 9, "resist": "none"}
        | ({"element": kind} if kind in ELEMENTS.names else {}),
        "lasting": [{"impose": kind} if kind in STATES.names else {"add": -1, "to": "evasion"}],
    }
    for kind in (*ELEMENTS.names, *STATES.names, *DISPELLED)
}


def read_by(*parts):
    """Return the names that the conditions of some parts of an ability want to hold."""
    conditions = (each for part in parts for each in (*part.when, *part.when_any, *getattr(part, "works_when", ())))
    return {name for each in conditions for name in re.findall(r"\w+", re.sub(r"not (\(.*\)|\S+)", "", each))}


class Setting(NamedTuple):
    """What a use needs of the fight."""

    kind: str
    school: str | None
    god: str | None
    level: int
    words: frozenset
    counters: tuple
    ailment: str | None
    alone: str | None


@cache
def full_counters():
    """Return each shipped counter, with as much as it holds."""
    kept = (each for ability in shipped().having("counters").values() for each in ability.counters.items())
    return {counter: each.max if isinstance(each.max, int) else 4 if each.max else 9 for counter, each in kept}


def setting_for(name, ability, level):
    use = ability.use
    cures = [kind for verb in use.do if isinstance(verb, Cure) for kind in verb.cures]
    words = read_by(use, *use.do) & OF_THE_CAST
    counters = {each: most for each, most in full_counters().items() if each in (*read_by(use), *(use.cost or ()))}
    words |= {each for each in ("needs_move", "wakes") if getattr(use, each)}
    words |= {"over"} if use.action == "ten_minutes" else set()
    words |= {"gun"} if any(verb.name == "reloads" for verb in use.do) else set()
    second = next(name for name, each in shipped().index.items() if each.kind == "god" and each.second_sword)
    god = ability.gods[0] if ability.gods else second if ability.second_sword else None
    ailment = (f"Blight {cures[0]}" if f"Blight {cures[0]}" in AILMENTS else "Blight spell") if cures else None
    alone = name if ability.replaces or ability.effects or ability.comes_with or is_a_monsters(name) else None
    return Setting(ability.kind, ability.school, god, level, frozenset(words), tuple(counters.items()), ailment, alone)


def openers(name):
    """Return the uses that must come before one: the lower steps of its sequence, or what it follows from."""
    known, ability = shipped().abilities, shipped().abilities[name]
    if (use := ability.use) is None:
        return []
    if use.step and use.step > 1:
        lower = (each for each in shipped().of_kind(ability.kind) if known[each].use.step == use.step - 1)
        before = next(
            each for each in lower if known[each].use.sequence in (None, use.sequence or known[each].use.sequence)
        )
        return [*openers(before), before]
    under = [each.removeprefix("under_") for each in read_by(use) if each.startswith("under_")]
    # What is used only to set off a lasting trigger does nothing until it is lent.
    is_bare = not (ability.long_form().verbs or ability.manual or ability.utility)
    lenders = [each for each in known if name in known[each].lent(())] if is_bare else []
    return [*(shipped().find(each.replace("_", " ")) for each in under), *lenders]


def is_a_monsters(name):
    """Tell whether a name on a character's sheet would mean a stunt or a trait of the same name."""
    return any(f"{name} ({kind})" in shipped().index for kind in ("stunt", "trait"))


def entry(name):
    needs = shipped().abilities[name].needs
    given = {"value": 5, "element": "fire", "section": "body", "guard": "arm"}
    return {"name": name, **{key: given[key] for key in needs}}


def character(id, names, level=15, **changes):
    """Someone of every class, with these abilities."""
    abilities = shipped().abilities
    scores = ("dexterity", "agility", "vitality", "intelligence", "spirit")
    keys = {
        "abilities": [entry(each) for each in names if abilities[each].kind not in ("item", "god")],
        "items": {each: 1 for each in names if abilities[each].kind == "item"},
        "god": next((each for each in names if abilities[each].kind == "god"), None),
        "weapons": [sword(accuracy=30, category="sword", hand="both")],
    }
    figures = {"level": level, "hp": PLENTY, "current_hp": 500, "mp": PLENTY, "current_mp": 500, "feats": []}
    own = figures | keys | {f"{each}_bonus": 3 for each in scores} | changes
    return hero(id, **{key: each for key, each in own.items() if each is not None})


def monster(id, accuracy=30, **changes):
    """One that fails to resist or evade, and hits."""
    body = section(accuracy=accuracy, evasion=-20, hp=PLENTY, current_hp=99)
    return ogre(id, **{"level": 1, "mp": 50, "fortitude": -20, "willpower": -20, "sections": [body], **changes})


def servant(id, **changes):
    return {key: each for key, each in monster(id, joins=True, **changes).items() if key not in ("side", "kind")}


def stage(setting, names):
    """Return a fight in which Mira may use these abilities, with a hurt friend and whomever else they speak of."""
    words, kinds = setting.words, sorted(setting.words & CLASSIFICATIONS.names.keys())
    servants = [servant(each, classification=each) for each in kinds if "own_servant" in words]
    if words & {"mounted", "mount", "mount_mp"}:
        servants.append(servant("horse", mount=True))
    if words & {"daemon_level", "charted"}:
        servants.append(servant("imp", classification="daemon", chart=["attack"] * 6))
    names = list(dict.fromkeys(each for name in names for each in (*openers(name), name)))
    # A school's spells are not listed, so that each must come by the school, the level and the god.
    known = shipped().abilities
    listed = [each for each in names if not setting.school or known[each].comes_with]
    # A counter is on the sheet of whoever has its ability.
    counters = dict(setting.counters)
    keepers = (name for name, each in shipped().having("counters").items() if each.counters.keys() & counters)
    listed += [each for each in keepers if not known[each].school and each not in listed]
    lent = [each for name in names for each in known[name].lent(()) if not known[name].choices]
    listed = [each for each in listed if each not in lent or not openers(each)]
    mira = character(
        "mira",
        [*listed, *["Beast Form"] * ("alternate" in words)],
        setting.level,
        god=setting.god,
        magic={setting.school: {"level": 15, "power": 20}} if setting.school else None,
        classes=dict.fromkeys(CLASSES.names, setting.level),
        counters=counters,
        servants=servants,
        mana_stones=[5, 20],
        **({"weapons": [sword(category="gun", capacity=3)]} if "gun" in words else {}),
    )
    if setting.kind == "skill" and any(map(is_a_monsters, listed)):
        mira = monster("mira", side="party", fortitude=20, abilities=mira["abilities"])
    friends = [character("bren", [], abilities=[setting.ailment] if setting.ailment else [], willpower=-20)]
    friends += [character("kit", [], current_hp=0)] * ("wakes" in words)
    friends += (monster(f"our-{each}", side="party", classification=each) for each in kinds)
    foes = [monster("ogre"), *(monster(each, classification=each) for each in kinds)]
    foes += [character("rook", [], side="foes", current_hp=0, willpower=-20)] * ("unconscious" in words)
    library = {setting.ailment: AILMENTS[setting.ailment]} if setting.ailment else {}
    fight = begin([mira, *friends, *foes], library=library)
    if setting.ailment:
        for who in ("ogre", *["mira"] * (setting.ailment.split()[1] not in STATES.names), "bren"):
            do(fight, "use", "bren", ability=setting.ailment, target=who)
        if fight.state.actor:
            do(fight, "end_turn", "bren")
    if "prone" in words:
        do(fight, "set_posture", target="ogre", posture="prone", reason="the setting")
    if "over" in words:
        do(fight, "end_fight", reason="the setting")
    if "needs_move" in words:
        do(fight, "move", "mira", pace="normal")
    if "alternate" in words:
        do(fight, "use", "mira", ability="Beast Form")
        next_round(fight)
    if "gun" in words:
        do(fight, "attack", "mira", target="ogre")
        next_round(fight)
    return fight


def begin(cast, **options):
    return Encounter.start("sw2.0", cast, first="party", seed=1, options={"edition": "2.5", **options})


def do(fight, command, actor=None, **keys):
    if isinstance(command, str):
        command = {"do": command, **({"actor": actor} if actor else {}), **keys}
    seq = fight.seq
    fight.do(command)
    while fight.prompt:
        fight.answer(fight.prompt, fight.prompt.options[0])
    return fight.events(seq)


def next_round(fight):
    due = fight.state.round + 1
    while fight.state.round < due and not fight.state.over:
        do(fight, "end_turn", fight.next_actors()[0])


def offered(fight, name):
    command, key = COMMANDS.get(shipped().abilities[name].kind, ("use", "ability"))
    if getattr(shipped().abilities[name].use, "preparation", None) == "only":
        command, key = "prepare", "ability"
    lister, rule = Lister(fight.ruleset, fight.state, "mira"), fight.ruleset.all_rules[command]
    if rule.ways:
        ways = (each for each in rule.ways(lister.state, "mira") if each.ability == name)
        return [command for each in ways for command in each.commands() if lister.allows(command)]
    return list(lister(command, lambda each: getattr(each, key) == name))


def traces(events, ability):
    """Return what a use did, beyond being paid for and rolled."""
    found = [each for each in events if each.type not in NO_TRACE]
    for _ in (ability.use.cost or {}) if found else ():
        paid = next((each for each in found if getattr(each, "who", None) == "mira" and is_payment(each)), None)
        found = [each for each in found if each is not paid]
    return found


def is_payment(event):
    return event.type == "damage_taken" or (event.type in ("mp_changed", "counter_changed") and event.amount < 0)


def play(fight, name, ability):
    """Use an ability in each way on offer until one does something, and return what went wrong, if anything."""
    start = fight.undoable
    try:
        for each in openers(name):
            do(fight, max(offered(fight, each), key=lambda command: command.target == "ogre"))
            if ability.use.step or ability.use.action != "minor":
                next_round(fight)
        ready, commands = fight.undoable, offered(fight, name)
        for command in commands * TRIES:
            events = do(fight, command)
            if ability.use.delayed:
                events += do(fight, "end_turn", "mira")
            if traces(events, ability):
                bear(fight, ability)
                return None
            take_back(fight, ready)
        refusals = {
            each.refusal.code for each in fight.actions("mira") if each.refusal and name in vars(each.command).values()
        }
        return "leaves no trace" if commands else f"is refused: {refusals}"
    finally:
        take_back(fight, start)


def bear(fight, ability):
    """Take what lasts through a blow from the foe, and into the next round."""
    if any(isinstance(each, Trigger) for each in ability.lasting) and not fight.state.over:
        due = fight.state.round + 1
        while fight.state.round < due and not fight.state.over:
            who = fight.next_actors()[0]
            for blow in fight.legal_actions(who, "attack")[:1] if who in ("mira", "ogre") else ():
                do(fight, blow)
            if who in fight.next_actors():
                do(fight, "end_turn", who)


def take_back(fight, action):
    while fight.undoable != action:
        fight.undo()


def check_log(fight):
    fight.save(store := MemoryStore())
    assert audit(store).findings == ()
    for language in ("en", "ja"):
        assert "{" not in narrate(fight, language=language)


def at_each_level(ability):
    """Yield the levels at which an ability has another use, with it as it then is."""
    uses = {5: ability.use, 10: ability.use_at_6, 15: ability.use_at_11}
    for level in [each for each in uses if uses[each]] if ability.use_at_6 or ability.use_at_11 else [15]:
        played = ability.at_level(level).long_form()
        if played.use:
            yield 10 if level == 15 and "trait_level" in read_by(played.use) else level, played


@pytest.mark.parametrize("are_spells", [True, False], ids=["spells", "the rest"])
def test_each_use_is_on_the_menu_and_does_something(are_spells):
    fights = defaultdict(dict)
    for name, ability in shipped().abilities.items():
        for level, played in at_each_level(ability) if (ability.kind == "spell") == are_spells else ():
            fights[setting_for(name, played, level)][name] = played
    faults = {}
    for setting, abilities in fights.items():
        fight = stage(setting, abilities)
        faults |= {name: fault for name, each in abilities.items() if (fault := play(fight, name, each))}
        check_log(fight)
    assert not faults, "\n".join(f"{name} {fault}" for name, fault in faults.items())
    assert sum(map(len, fights.values())) > 250


AT_A_BLOW = {"accuracy", "damage", "physical_damage", "evasion", "defense"}
"""The figures that an exchange of blows asks for."""
BEARERS = 20


def must_show(ability):
    """Tell whether something that is not used has a part that nothing keeps out of an exchange of blows."""
    outright = [each for each in ability.effects if not each.is_conditional and each.who in (None, "self")]
    adds = (each for each in outright if isinstance(each, Add) and all(isinstance(one, int) for one in each.add))
    return ability.declared or (ability.manual and ability.effects) or any(AT_A_BLOW & {*each.to} for each in adds)


def bearer(id, name):
    ability = shipped().abilities[name]
    if ability.kind != "skill":
        return character(id, [name], classes=dict.fromkeys(("fighter", "rider"), 15), mp=PLENTY)
    sections = [section(accuracy=30), section("arm")]
    return monster(id, side="party", abilities=[entry(name)], sections=sections, submerged=name == "Water Only")


def test_what_is_not_used_is_borne_through_a_blow_each_way():
    known = shipped().abilities
    names = [name for name, each in known.items() if not list(at_each_level(each))]
    faults, shown = {}, 0
    for start in range(0, len(names), BEARERS):
        bearers = {f"p{number}": name for number, name in enumerate(names[start : start + BEARERS])}
        fight = begin([*map(bearer, bearers, bearers.values()), *(monster(f"{who}-foe") for who in bearers)])
        for who, name in bearers.items():
            if known[name].under("2.5").declared:
                declarations = [each for each in fight.legal_actions(who, "declare_feat") if each.feat == name]
                if declarations:
                    do(fight, declarations[0])
            do(fight, "attack", who, target=f"{who}-foe")
            do(fight, "end_turn", who)
        for who in bearers:
            if f"{who}-foe" in fight.next_actors():
                do(fight, "attack", f"{who}-foe", target=who)
                do(fight, "end_turn", f"{who}-foe")
        log = "".join(map(repr, fight.events()))
        for who, name in bearers.items():
            if name not in fight.state[who].abilities.by_name:
                faults[name] = "is not on its bearer"
            elif must_show(known[name].under("2.5").long_form()):
                shown += 1
                faults |= {} if repr(name) in log else {name: "leaves no trace"}
        check_log(fight)
    assert not faults, "\n".join(f"{name} {fault}" for name, fault in faults.items())
    assert shown > 50
