"""Skills of any name, made of the clauses in their prose: actions to use, and those that are always on."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.decisions.rolls.checks import FIXED_ROLL
from bolas.rules.sword_world.facts.abilities.usage import radius_for
from bolas.rules.sword_world.facts.basics.names import SCORES
from bolas.rules.sword_world.ytsheet.skills.clauses import Clause, Phrase, Place, Reading, Unclear, joined
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Play, Written, present
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, number_of, pattern, plain
from bolas.rules.sword_world.ytsheet.skills.headings import Check, Skill
from bolas.rules.sword_world.ytsheet.skills.prose import EVERYONE, Prose

_MOST_TRIES = 24
_SHORT_KEYS = {"harm", "dice", "element", "physical"}
_ON_ITS_TURN = ("hit", "fallen")


def _value(sheet: Filling, check: Check) -> int | None:
    # A number that stands alone in a heading is the fixed value.
    if check.fixed is None and check.standard is not None:
        return check.standard - FIXED_ROLL
    return sheet.standard_value(check.standard, check.fixed)


def _action(skill: Skill) -> str | None:
    """Only a skill that has the Major Action's sign, or no sign at all, takes one."""
    if {"major", "minor"} <= skill.signs:
        return "either"
    return "minor" if skill.signs and "major" not in skill.signs else None


def manual_use(skill: Skill, prose: Prose) -> Json:
    """Return the keys of a skill that the GM rules. Using it spends its action, and any cost that is plainly stated."""
    prose.take_limits()
    prose.start_over(prose.doubtful())
    use = {"action": _action(skill), "certain": True, "resist": "none", **prose.take_limits()}
    return present({"declared": skill.is_declared or None, "use": present(use)})


def ridden_by(sheet: Filling, written: Written) -> list[str]:
    """Return the monster's actions that an always-on skill speaks of, as a poison does of the bow that it is on."""
    if not (written.skill.is_passive and written.paragraphs and sheet.usable) or written.skill.is_unread:
        return []
    if not any(each.heading == written.heading and each.status != "automated" for each in sheet.fields.abilities):
        return []
    text = plain(" ".join(written.paragraphs))
    is_shot = pattern("missile").search(text)
    return [name for name in sheet.usable if name in text or (is_shot and pattern("shooting").search(name))]


def _settled(prose: Prose, read: Callable[[Collection[Place], bool], Play | None]) -> Play | None:
    """Read again and again, without the phrases that are unclear and the sentences that are in doubt, until none is.

    `read` takes the phrases to leave, and whether it may play any outcome.
    """
    banned: set[Place] = set()
    aside: set[int] = set()
    is_changed = False
    for _ in range(_MOST_TRIES):
        prose.start_over(frozenset(aside))
        try:
            play = read(banned, not is_changed)
        except Unclear as error:
            banned.add(error.place)
            continue
        unplayed = prose.unplayed()
        # What follows a condition that is not played may hang on it.
        opening = [
            at for at in unplayed if prose.is_conditional(at) and not pattern("on_its_use").search(prose.whole[at])
        ]
        doubtful = {*prose.doubtful(), *(at for at in prose.with_outcomes if opening and at > opening[0])} - aside
        if not doubtful and (is_changed or not prose.leaves("changes_it")):
            return play
        is_changed = is_changed or prose.leaves("changes_it")
        aside |= doubtful
    return None


def _sections_of(sheet: Filling, prose: Prose, clauses: Sequence[Clause], *, goes_on: bool) -> tuple[str, ...]:
    """Return the sections that the monster's own clauses name. A later one that `goes_on` may name none."""
    own = [each for each in clauses if each.party == "self"]
    named = [sheet.named_by(prose.whole[each.place[0]], by_attack=_is_of_attacks(each)) for each in own]
    for each, sections in zip(own, named, strict=True):
        if sections != named[0] and (sections or not goes_on):
            raise Unclear(each.place)
    return named[0] if named else ()


def _on_sections(sheet: Filling, written: Written, named: Sequence[str]) -> Json:
    """Return the key that keeps what a monster leaves on itself to the sections named, or to the skill's own."""
    is_own = 0 < len(written.sections) < len(sheet.places.ids) and tuple(named) in ((), written.sections)
    return present({"in_sections": ["own"] if is_own else list(named)})


def _is_of_attacks(clause: Clause) -> bool:
    return any(each.keys() & {"imbue", "pierce"} for each in clause.effects)


def _verbs(clauses: Sequence[Clause], who: str | None, dealt: str = "") -> list[Json]:
    """Return the verbs of some clauses, with `who` on the monster's own. A drain takes the harm before, or `dealt`."""
    verbs: list[Json] = []
    for clause in clauses:
        for verb in clause.do:
            harms = [each for each in verbs if "harm" in each and "who" not in each]
            if "drains" in verb and (clause.when or not (harms or dealt)):
                raise Unclear(clause.place)
            if "drains" in verb and harms:
                harms[-1] |= verb
                continue
            whose = who if clause.party == "self" else "targets" if "gain" in verb and not clause.recurs else None
            verb = {"heal": dealt} if "drains" in verb else verb
            verbs.append(present({**verb, "who": whose, "when": joined(clause.when)}))
    return [{key: each for key, each in verb.items() if each is not False} for verb in verbs]


def _take_lasting(prose: Prose, clauses: Sequence[Clause], *, is_weak: bool = False) -> tuple[Json, Json]:
    """Return the verb that leaves some clauses on someone, and the skill's keys for them. All share their terms."""
    first = clauses[0]
    for each in clauses:
        if (each.party, each.event, each.when) != (first.party, first.event, first.when) or (
            each.recurs and each.effects
        ):
            raise Unclear(each.place)
    lasting = [effect for each in clauses for effect in each.effects]
    lasting += (
        {"at": each.recurs.says["recurs"], "do": _verbs([each._replace(when=())], None)}
        for each in clauses
        if each.recurs
    )
    is_own_turn = first.event is None or first.event.says["at"][0] in _ON_ITS_TURN
    rounds = prose.take_rounds() or (1 if is_own_turn and first.party == "self" and prose.take("next_turn") else None)
    sleeps = {"impose": "asleep"} in lasting
    if not rounds and not is_own_turn and first.party == "self" and prose.take("through_next_turn"):
        lasting.append({"at": "turn_end", "do": [{"spends": 1}]})
    elif not (rounds or prose.take("for_good") or (sleeps and is_weak)):
        raise Unclear(first.place)
    stacks = prose.take_stacks(max(abs(each.get("add", 0)) for each in lasting))
    leaves = {"leaves": True, "rounds": rounds, "who": "self" if first.party == "self" else None}
    waking = {"ends": ["loss"], "woken_by": "major"} if sleeps and is_weak else {}
    return present({**leaves, "when": joined(first.when)}), {"lasting": lasting, "stacks": stacks, **waking}


def _take_failure(prose: Prose, check: Check, clauses: Sequence[Clause]) -> None:
    """Claim "if it fails to resist", unless damage follows that resisting would only halve."""
    halved = [each.place for each in clauses if check.result != "neg" and any("harm" in verb for verb in each.do)]
    names = ("failing", *["if_it_hits"] * (check.resisted_by == "evasion"))
    for name in names if check.result in ("neg", "half") else ():
        for at, match in list(prose.find(name)):
            if not any(place > (at, match.start()) for place in halved):
                prose.claim(at, match)


def _elements_in(clauses: Sequence[Clause]) -> list[str]:
    return list(dict.fromkeys(verb["element"] for each in clauses for verb in each.do if "element" in verb))


# Always on


def _take_blow(sheet: Filling, written: Written, prose: Prose) -> list[Phrase]:
    """Claim "when the Fang hits", if every word for what hits is known to mean a section's own attack."""
    at, match = next(prose.find("on_hit"), (0, None))
    if match is None or prose.says("struck_itself"):
        return []
    blow = caught(match)
    if any(name.lower() in blow.lower() for name in sheet.usable) or pattern("missile").search(blow):
        return []
    blow = sheet.places.words.sub(" ", blow)
    if len(sheet.places.ids) == 1 or 0 < len(written.sections) < len(sheet.places.ids):
        blow = pattern("natural_weapon").sub(" ", blow)
    if pattern("about_a_blow").sub("", blow):
        return []
    when = "melee and damage_dealt" if prose.says("needs_damage") else "melee"
    prose.claim(at, match)
    prose.take_each("needs_damage")
    return [Phrase((at, match.start()), match.end(), {"at": ["hit"], "when": when, "party": "target"})]


def _take_crowd(prose: Prose, clause: Clause) -> list[Json]:
    """Return whom an always-on clause reaches about the monster. The harmful spare the monster itself."""
    reach = prose.take_reach()
    if reach["area"] != EVERYONE or reach["shape"] != "around" or reach["range"]:
        raise Unclear(clause.place)
    is_included = clause.is_good and not prose.take("not_itself")
    within = reach["radius"] or radius_for(EVERYONE)
    sides = [who for who in ("allies", "foes") if prose.says(who)]
    sides = ["side"] if sides == ["allies"] and is_included else sides
    return [{"who": who, "within": within} for who in sides or (["everyone"] if is_included else ["allies", "foes"])]


def read_passive(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read a skill that is always on: standing effects, auras, and what follows a blow or comes with time."""
    check = written.skill.check or Check()
    value = _value(sheet, check)
    is_plain = value is None or (check.resisted_by in ("fortitude", "willpower") and check.result in ("neg", "half"))
    if not (written.skill.is_passive and written.paragraphs and is_plain) or check.says_more:
        return None
    return _settled(prose, partial(_passive, sheet, written, prose, check if value is not None else Check(), value))


def _passive(
    sheet: Filling,
    written: Written,
    prose: Prose,
    check: Check,
    value: int | None,
    banned: Collection[Place],
    plays: bool,
) -> Play | None:
    is_lone = len(sheet.places.ids) == 1
    reading = Reading(prose, banned, is_lone=is_lone, is_passive=True, is_hostile=value is not None)
    reading.take_moments()
    if not any("at" in each.says for each in reading.moments):
        reading.moments += (each for each in _take_blow(sheet, written, prose) if each.place not in banned)
    clauses = reading.clauses() if plays else []
    if not clauses:
        return None
    figures = [each for clause in clauses for part in (*clause.do, *clause.effects) for each in part.values()]
    prose.take_each("bare_value", lambda match: number_of(caught(match)) in figures)
    prose.is_placed = all(each.event and each.event.says["party"] == "target" for each in clauses)
    _take_failure(prose, check, clauses)
    element = next(iter(prose.take_elements(_elements_in(clauses), 1)[0]), None)
    contest = {
        "element": element,
        "resisted_by": check.resisted_by,
        "resist": "half" if check.result == "half" else None,
    }
    sections = _sections_of(sheet, prose, clauses, goes_on=False)
    effects: list[Json] = []
    left: Json = {}
    crowd: list[Json] = []
    for event in dict.fromkeys(each.event and each.event.place for each in clauses):
        own = [each for each in clauses if (each.event and each.event.place) == event]
        others = [each for each in own if each.party == "target"]
        is_met = own[0].event is not None and own[0].event.says["at"] != ["fallen"]
        if others and not is_met:
            crowd = crowd or _take_crowd(prose, others[0])
        if event is None:
            effects += (part for each in own for part in _standing(prose, each, reading.gates, crowd, contest))
        elif left or (sections and any(each.party == "self" for each in own) and sections != written.sections):
            raise Unclear(own[0].place)
        else:
            triggers, left = _answers(prose, own, reading.gates, [{}] if is_met else crowd or [{}], contest)
            for verb in (verb for each in triggers for verb in each["do"] if "leaves" in verb and "who" in verb):
                verb |= _on_sections(sheet, written, sections)
            effects += triggers
    if value is not None and not any("resisted_by" in each for each in (*effects, *left.get("lasting", ()))):
        return None
    prose.take_each(
        "whole_body",
        lambda match: not (sections or written.sections[: len(sheet.places.ids) - 1] == written.sections != ()),
    )
    is_of_attacks = any(_is_of_attacks(each) or (each.event and each.event.says["at"] == ["hit"]) for each in clauses)
    return Play(own={"standard_value": value, "effects": effects, **left}, by_section=is_of_attacks)


def _standing(prose: Prose, clause: Clause, gates: Sequence[str], crowd: Sequence[Json], contest: Json) -> list[Json]:
    """Return the effects of a clause that waits for no event: it always holds, or comes with time."""
    is_own, when = clause.party == "self", [*gates, *clause.when]
    is_about_others = any("each." in each for each in when)
    is_settled = any(each.get("to") in SCORES.names for each in clause.effects)
    if bool(clause.recurs) == bool(clause.effects) or is_settled or (is_own and is_about_others):
        raise Unclear(clause.place)
    prose.doubt(clause.place[0], "more_than_filler")
    reached = [{}] if is_own else crowd
    if clause.recurs is None:
        if contest["resisted_by"]:
            raise Unclear(clause.place)
        return [
            present({**each, **whom, "when": joined([*filter(None, [each.get("when")]), *when])})
            for each in clause.effects
            for whom in reached
        ]
    at = clause.recurs.says["recurs"]
    # Others' turns are no moment of the monster's.
    if not is_own and at not in ("source_turn_end", "round_end") and not prose.says("its_own_turn"):
        raise Unclear(clause.place)
    trigger = {"at": at.removeprefix("source_"), "when": joined(when), **({} if is_own else contest)}
    return [present({**trigger, **whom, "do": _verbs([clause._replace(when=())], None)}) for whom in reached]


def _answers(
    prose: Prose, clauses: Sequence[Clause], gates: Sequence[str], reached: Sequence[Json], contest: Json
) -> tuple[list[Json], Json]:
    """Return the triggers for the clauses of one event, and the skill's keys for what they leave."""
    event = clauses[0].event
    assert event is not None
    moments, is_hit = event.says["at"], event.says["at"] == ["hit"]
    for each in clauses:
        # Damage of no stated kind, or physical, may be meant as part of the blow.
        is_vague = any(
            "harm" in verb and verb.get("physical", not verb.keys() & {"element", "fixed"}) for verb in each.do
        )
        if (is_vague and not (contest["element"] and each.recurs) and (is_hit or not contest["resisted_by"])) or (
            contest["resisted_by"] and each.party == "self" and not each.is_good
        ):
            raise Unclear(each.place)
    later = [each for each in clauses if each.effects or each.recurs]
    do, left = _verbs([each for each in clauses if each not in later], "self", "damage_dealt" * is_hit), {}
    if not is_hit and later == clauses[:1] == list(clauses) and later[0].recurs and not prose.says("duration"):
        # An attacker meets it once, as their turn ends, however often they have struck.
        if later[0].recurs.says["recurs"] != "turn_end" or later[0].party == "self" or later[0].when:
            raise Unclear(later[0].place)
        lasting = {"at": "turn_end", **contest, "do": [*_verbs(later, None), {"spends": 1}]}
        do, left, contest = [{"leaves": True}], {"lasting": [present(lasting)]}, {}
    elif later:
        leaves, left = _take_lasting(prose, later)
        do.append(leaves)
    if contest.get("resisted_by") and any(each.get("who") == "self" for each in do):
        # What the monster gains does not wait on the victim's check.
        raise Unclear(next(each.place for each in clauses if each.party == "self"))
    when = joined([*filter(None, [event.says.get("when")]), *gates])
    triggers = [present({"at": at, **whom, "when": when, **contest, "do": do}) for at in moments for whom in reached]
    return triggers, left


# Actions


def read_use(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Give a use to an action. A bow, a gun or a charge with no check is made with the section's Accuracy."""
    skill = written.skill
    if skill.check is None and (skill.is_passive or skill.is_declared):
        return None
    is_shot = skill.check is None and bool(pattern("shot_or_charge").match(skill.name))
    if is_shot and prose.says("own_check"):
        return None
    check = skill.check or (Check(resisted_by="evasion", result="neg") if is_shot else Check())
    return _settled(prose, partial(_use, sheet, written, prose, check, "accuracy" if is_shot else _value(sheet, check)))


def _use(
    sheet: Filling,
    written: Written,
    prose: Prose,
    check: Check,
    value: int | str | None,
    banned: Collection[Place],
    plays: bool,
) -> Play | None:
    skill, is_resisted = written.skill, check.resisted_by is not None
    is_settled = not check.says_more and is_resisted == (check.result is not None) == (value is not None)
    terms = prose.take_limits() | (reach := prose.take_reach())
    reading = Reading(
        prose,
        banned,
        is_lone=len(sheet.places.ids) == 1,
        is_passive=False,
        is_hostile=is_resisted,
        is_aimed=any(reach.values()),
    )
    outcome: Json = {}
    left: Json = {}
    clauses: list[Clause] = []
    if plays and is_settled and not (skill.is_passive or skill.is_declared):
        reading.take_moments()
        clauses = reading.clauses()
    if clauses:
        outcome, left = _outcome(sheet, written, prose, check, clauses)
    harms = any("harm" in verb for each in clauses for verb in each.do)
    if (value == "accuracy" and not harms) or (value is None and not clauses):
        return None
    is_own = bool(clauses) and all(each.party == "self" for each in clauses)
    is_kind = bool(clauses) and all(each.is_good for each in clauses if each.party == "target")
    is_aimed = terms["area"] or terms["shape"] == "line" or "target" in terms or prose.says("one_target")
    if is_own and (is_resisted or is_aimed or terms["range"] is not None):
        raise Unclear(clauses[0].place)
    for each in clauses if not is_aimed else ():
        prose.doubt(each.place[0], "several")
    if not is_aimed and not is_own and (prose.leaves("some_area") or not (is_resisted or clauses)):
        terms |= {"area": EVERYONE, "radius": prose.radius_of(EVERYONE)}
    if check.resisted_by == "evasion" and terms["shape"] is None:
        is_far = terms["range"] or (terms["range"] is None and pattern("shooting").search(skill.name))
        terms["shape"] = "touch" if terms["needs_move"] else "shot" if is_far else None
    is_opened = any(at <= clauses[-1].place[0] for at in prose.unplayed()) if clauses else False
    if skill.check is None and value is None and is_opened:
        # With no check in its heading, what comes before the outcome may be the heart of it.
        return None
    use = {
        "action": _action(skill),
        "standard_value": value,
        "certain": True if value is None else None,
        "resisted_by": check.resisted_by,
        "resist": (check.result or "neg") if is_resisted else None if is_own else "none",
        "breath": True if pattern("breath").search(skill.name) and not skill.is_passive else None,
        "hostile": None if is_kind or "damage" in outcome else True,
        **terms,
        **({"target": "self", "shape": None} if is_own else {}),
        **outcome,
        "when": joined([*reading.gates, *outcome.get("when", ())]),
    }
    own = {"use": present(use), **left}
    return Play(own=own, is_chosen=True, by_section=value == "accuracy", falls_short=not clauses)


def _outcome(
    sheet: Filling, written: Written, prose: Prose, check: Check, clauses: Sequence[Clause]
) -> tuple[Json, Json]:
    """Return the keys for what a use does, and the skill's for what it leaves."""
    # What the body or the will resists is magic damage. Anything else might meet Defense, unless the prose says.
    is_clear = check.resisted_by in ("fortitude", "willpower") or prose.says("sort_of_damage")
    sections = _sections_of(sheet, prose, clauses, goes_on=True)
    is_whole = len(sheet.places.ids) == 1 or (not sections and prose.take("whole_body"))
    for each in clauses:
        harms, is_own = [verb for verb in each.do if "harm" in verb], each.party == "self"
        # A verb lands on the section that acts.
        is_astray = is_own and each.do and sheet.places.ids[1:] and (is_whole or sections not in ((), written.sections))
        if is_astray or (harms and not (all("fixed" in verb for verb in harms) if is_own else is_clear)):
            raise Unclear(each.place)
    _take_failure(prose, check, clauses)
    known = _elements_in(clauses)
    elements, is_weak = prose.take_elements(known, 2)
    # A condition on the target that every clause has says whom it is for.
    shared = [when for when in clauses[0].when if "each." in when and all(when in each.when for each in clauses)]
    clauses = [each._replace(when=tuple(when for when in each.when if when not in shared)) for each in clauses]
    later = [each for each in clauses if each.effects or each.recurs]
    do = _verbs([each for each in clauses if each not in later], "self")
    leaves, left = _take_lasting(prose, later, is_weak=is_weak) if later else ({}, {})
    if leaves.get("who") and not is_whole:
        leaves |= _on_sections(sheet, written, sections)
    keys: Json = {"weak": is_weak or None, "when": shared}
    keys |= dict(zip(("element", "second_element"), elements, strict=False)) if len(known) < 2 else {}
    if do and "harm" in do[0] and do[0].keys() <= _SHORT_KEYS and len(known) < 2:
        harm = do.pop(0)
        keys |= {"damage": harm.get("dice") or str(harm["harm"]), "physical": harm.get("physical")}
    if do == [{"knocks_prone": True}]:
        keys |= do.pop()
    if leaves.keys() == {"leaves", "rounds"}:
        keys["duration"] = leaves["rounds"]
    elif leaves:
        do.append(leaves)
    return present({**keys, "do": do}), left
