"""Skills of any name that are always on, made of the clauses in their prose."""

from collections.abc import Collection, Sequence
from functools import partial

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.facts.abilities.library import shipped
from bolas.rules.sword_world.facts.abilities.usage import radius_for
from bolas.rules.sword_world.facts.basics.names import SCORES
from bolas.rules.sword_world.ytsheet.skills.clauses import Clause, Phrase, Place, Reading, Unclear, joined
from bolas.rules.sword_world.ytsheet.skills.composing import (
    elements_in,
    is_of_attacks,
    on_sections,
    sections_of,
    settled,
    take_failure,
    take_lasting,
    value_of,
    verbs_of,
)
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Play, Written, present
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, number_of, pattern
from bolas.rules.sword_world.ytsheet.skills.headings import Check
from bolas.rules.sword_world.ytsheet.skills.known import is_known
from bolas.rules.sword_world.ytsheet.skills.prose import EVERYONE, Prose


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
    prose.is_placed = True
    is_included = clause.is_good and not prose.take("not_itself")
    within = reach["radius"] or radius_for(EVERYONE)
    sides = [who for who in ("allies", "foes") if prose.says(who)]
    sides = ["side"] if sides == ["allies"] and is_included else sides
    return [{"who": who, "within": within} for who in sides or (["everyone"] if is_included else ["allies", "foes"])]


def read_passive(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read a skill that is always on: standing effects, auras, and what follows a blow or comes with time."""
    check = written.skill.check or Check()
    value = value_of(sheet, check)
    is_plain = value is None or (check.resisted_by in ("fortitude", "willpower") and check.result in ("neg", "half"))
    if not (written.skill.is_passive and written.paragraphs and is_plain) or check.says_more:
        return None
    return settled(prose, partial(_passive, sheet, written, prose, check if value is not None else Check(), value))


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
    prose.take_each("gm_says_who_fell")
    barred = _take_barred(sheet, prose, banned) if plays else {}
    reading.take_moments()
    if not any("at" in each.says for each in reading.moments):
        reading.moments += (each for each in _take_blow(sheet, written, prose) if each.place not in banned)
    clauses = reading.clauses() if plays else []
    if not clauses:
        return None
    is_one_case = all((each.event, each.party, each.when) == (None, "self", clauses[0].when) for each in clauses)
    for place in barred:
        is_beside = any(each.place[0] == place[0] for each in clauses) or pattern("goes_on").match(
            prose.whole[place[0]]
        )
        if not (is_one_case and clauses[0].when and is_beside) or reading.gates:
            raise Unclear(place)
    figures = [each for clause in clauses for part in (*clause.do, *clause.effects) for each in part.values()]
    prose.take_each("bare_value", lambda match: number_of(caught(match)) in figures)
    prose.is_placed = all(each.event and each.event.says["party"] == "target" for each in clauses)
    take_failure(prose, check, clauses)
    element = next(iter(prose.take_elements(elements_in(clauses), 1)[0]), None)
    contest = {
        "element": element,
        "resisted_by": check.resisted_by,
        "resist": "half" if check.result == "half" else None,
    }
    sections = sections_of(sheet, written, prose, clauses, goes_on=False)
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
                verb |= on_sections(sheet, written, sections)
            effects += triggers
    if value is not None and not any("resisted_by" in each for each in (*effects, *left.get("lasting", ()))):
        return None
    if not sections and len(written.sections) in (0, len(sheet.places.ids)):
        prose.take_each("whole_body")
    by_section = any(is_of_attacks(each) or (each.event and each.event.says["at"] == ["hit"]) for each in clauses)
    bars = {name: joined(clauses[0].when) or "" for names in barred.values() for name in names}
    own_keys = {"standard_value": value, "kin": reading.kin, "effects": effects, **left}
    return Play(own=own_keys, by_section=by_section, bars=bars)


def _take_barred(sheet: Filling, prose: Prose, banned: Collection[Place]) -> dict[Place, list[str]]:
    """Claim "it cannot use [Regeneration]", of always-on skills that the monster has."""
    found = {}
    for at, match in list(prose.find("bars_skills")):
        names = [each.strip() for each in pattern("a_barred_skill").findall(caught(match))]
        is_plain = all(each in sheet.standing and (shipped().find(each) or not is_known(each)) for each in names)
        if names and is_plain and (at, match.start()) not in banned:
            prose.claim(at, match, is_outcome=True)
            found[at, match.start()] = names
    return found


def _standing(prose: Prose, clause: Clause, gates: Sequence[str], crowd: Sequence[Json], contest: Json) -> list[Json]:
    """Return the effects of a clause that waits for no event: it always holds, or comes with time."""
    is_own, when = clause.party == "self", [*gates, *clause.when]
    if any("roll" in each for each in (*when, *clause.do)):
        raise Unclear(clause.place)
    is_about_others = any("each." in each for each in when)
    is_settled = any(each.get("to") in SCORES.names for each in clause.effects)
    is_astray = is_about_others if is_own else any("gain" in each for each in clause.do)
    if bool(clause.recurs) == bool(clause.effects) or is_settled or is_astray:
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
    return [present({**trigger, **whom, "do": verbs_of([clause._replace(when=())], None)}) for whom in reached]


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
    do, left = verbs_of([each for each in clauses if each not in later], "self", "damage_dealt" * is_hit), {}
    if not is_hit and later == clauses[:1] == list(clauses) and later[0].recurs and not prose.says("duration"):
        # An attacker meets it once, as their turn ends, however often they have struck.
        if later[0].recurs.says["recurs"] != "turn_end" or later[0].party == "self" or later[0].when:
            raise Unclear(later[0].place)
        lasting = {"at": "turn_end", **contest, "do": [*verbs_of(later, None), {"spends": 1}]}
        do, left, contest = [{"leaves": True}], {"lasting": [present(lasting)]}, {}
    elif later:
        leaves, left = take_lasting(prose, later, is_contested=bool(contest["resisted_by"]))
        do.append(leaves)
    if contest.get("resisted_by") and any(each.get("who") == "self" for each in do):
        # What the monster gains does not wait on the victim's check.
        raise Unclear(next(each.place for each in clauses if each.party == "self"))
    when = joined([*filter(None, [event.says.get("when")]), *gates])
    triggers = [present({"at": at, **whom, "when": when, **contest, "do": do}) for at in moments for whom in reached]
    return triggers, left
