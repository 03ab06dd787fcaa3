"""Actions of any name, made of the clauses in their prose: a breath, a gaze, a roar or a boost."""

from collections.abc import Collection, Sequence
from functools import partial

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.facts.abilities.primitives import CHOSEN
from bolas.rules.sword_world.facts.abilities.usage import radius_for
from bolas.rules.sword_world.ytsheet.skills.clauses import Clause, Place, Reading, Unclear, joined
from bolas.rules.sword_world.ytsheet.skills.composing import (
    elements_in,
    on_sections,
    sections_of,
    settled,
    take_failure,
    take_lasting,
    value_of,
    verbs_of,
)
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Play, Written, present
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, named_in, pattern, plain
from bolas.rules.sword_world.ytsheet.skills.headings import Check, Skill
from bolas.rules.sword_world.ytsheet.skills.prose import EVERYONE, Prose

_SHORT_KEYS = {"harm", "dice", "element", "physical"}


def timing_of(skill: Skill) -> Json:
    """Only a skill that has the Major Action's sign, or no sign at all, takes one."""
    is_minor = skill.signs and "major" not in skill.signs
    return {
        "action": "either" if {"major", "minor"} <= skill.signs else "minor" if is_minor else None,
        "preparation": "only" if skill.signs == {"preparation"} else "also" if "preparation" in skill.signs else None,
    }


def manual_use(skill: Skill, prose: Prose) -> Json:
    """Return the keys of a skill that the GM rules. Using it spends its action, and any cost that is plainly stated."""
    prose.take_limits()
    prose.start_over(prose.doubtful())
    use = {**timing_of(skill), "certain": True, "resist": "none", **prose.take_limits()}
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


def read_use(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Give a use to an action. A bow, a gun or a charge with no check is made with the section's Accuracy."""
    skill = written.skill
    if skill.check is None and (skill.is_passive or skill.is_declared):
        return None
    is_shot = skill.check is None and bool(pattern("shot_or_charge").match(skill.name))
    if is_shot and prose.says("own_check"):
        return None
    check = skill.check or (Check(resisted_by="evasion", result="neg") if is_shot else Check())
    return settled(
        prose, partial(_use, sheet, written, prose, check, "accuracy" if is_shot else value_of(sheet, check))
    )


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
    if terms["shape"] == "around" and terms["area"] and prose.take("spares_any"):
        terms |= {"shape": None, "range": terms["radius"] or radius_for(terms["area"]), "radius": 0}
    elif terms["shape"] == "around" and is_resisted:
        prose.take_each("not_itself")
    prose.take_each("rests_after_preparing", lambda match: terms["cooldown"] == 1 and "preparation" in skill.signs)
    prose.take_each("uses_an_art", lambda match: caught(match) in skill.name)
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
        if prose.says("breakthrough"):
            outcome["do"] = [*outcome.get("do", ()), {"moves": "rush"}]
    harms = any("harm" in verb for each in clauses for verb in each.do)
    if (value == "accuracy" and not harms) or (value is None and not clauses):
        return None
    is_own = bool(clauses) and all(each.party == "self" for each in clauses)
    is_kind = bool(clauses) and all(each.is_good for each in clauses if each.party == "target")
    is_aimed = terms["area"] or terms["shape"] == "line" or "target" in terms or prose.says("one_target")
    if is_own and (is_resisted or is_aimed or terms["range"] is not None):
        raise Unclear(clauses[0].place)
    for each in (each for each in clauses if any("roll" in verb for verb in each.do)):
        # One die for all, or one each?
        if (terms["area"] or terms["shape"] == "line") and not pattern("other").search(prose.whole[each.place[0]]):
            raise Unclear(each.place)
    is_an_attack = is_own and any(pattern("strikes").search(prose.rest(at)) for at in range(len(prose.whole)))
    is_for_anyone = not (is_resisted or is_own or any(reach.values())) and any(each.effects for each in clauses)
    if is_an_attack or is_for_anyone:
        raise Unclear(clauses[0].place)
    for each in clauses if not is_aimed else ():
        prose.doubt(each.place[0], "several")
    if not is_aimed and not is_own and (prose.leaves("some_area") or not (is_resisted or clauses)):
        terms |= {"area": EVERYONE, "radius": prose.radius_of(EVERYONE)}
    if check.resisted_by == "evasion" and terms["shape"] is None:
        is_far = terms["range"] or (terms["range"] is None and pattern("shooting").search(skill.name))
        terms["shape"] = "touch" if terms["needs_move"] else "shot" if is_far else None
    prose.is_placed |= is_own
    opening = [at for at in prose.unplayed() if clauses and at <= clauses[-1].place[0]]
    if skill.check is None and value is None and any(at in prose.touched or prose.is_conditional(at) for at in opening):
        # With no check in its heading, what comes before the outcome may be the heart of it.
        return None
    use = {
        **timing_of(skill),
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
    own = {"use": present(use), "kin": reading.kin if clauses else None, **left}
    return Play(own=own, is_chosen=True, by_section=value == "accuracy", falls_short=not clauses)


def _outcome(
    sheet: Filling, written: Written, prose: Prose, check: Check, clauses: Sequence[Clause]
) -> tuple[Json, Json]:
    """Return the keys for what a use does, and the skill's for what it leaves."""
    # What the body or the will resists is magic damage. Anything else might meet Defense, unless the prose says.
    is_clear = check.resisted_by in ("fortitude", "willpower") or prose.says("sort_of_damage")
    sections = sections_of(sheet, written, prose, clauses, goes_on=True)
    is_whole = len(sheet.places.ids) == 1 or (not sections and prose.take("whole_body"))
    for each in clauses:
        harms, is_own = [verb for verb in each.do if "harm" in verb], each.party == "self"
        # A verb lands on the section that acts.
        is_astray = is_own and each.do and sheet.places.ids[1:] and (is_whole or sections not in ((), written.sections))
        if is_astray or (harms and not (all("fixed" in verb for verb in harms) if is_own else is_clear)):
            raise Unclear(each.place)
    take_failure(prose, check, clauses)
    known = elements_in(clauses)
    dealt = [verb for each in clauses for verb in each.do if "harm" in verb]
    second = [verb.pop("second_element") for verb in dealt if "second_element" in verb]
    if second and dealt[1:]:
        raise Unclear(clauses[0].place)
    elements, is_weak = prose.take_elements(known + second, 2)
    # A condition on the target that every clause has says whom it is for.
    shared = [when for when in clauses[0].when if "each." in when and all(when in each.when for each in clauses)]
    clauses = [each._replace(when=tuple(when for when in each.when if when not in shared)) for each in clauses]
    later = [each for each in clauses if each.effects or each.recurs]
    do = verbs_of([each for each in clauses if each not in later], "self")
    leaves, left = (
        take_lasting(prose, later, is_weak=is_weak, is_contested=check.resisted_by is not None) if later else ({}, {})
    )
    if leaves.get("who") and not is_whole:
        leaves |= on_sections(sheet, written, sections)
    harms = [verb for verb in do if "harm" in verb]
    if len(harms) == 1 and not elements and (match := prose.take("chosen_type")):
        harms[0]["element"], left["choices"] = CHOSEN, named_in("elements", match[0])
        known = left["choices"]
    keys: Json = {"weak": is_weak or None, "when": shared}
    keys |= dict(zip(("element", "second_element"), elements, strict=False)) if len(known) < 2 else {}
    if do and "harm" in do[0] and do[0].keys() <= _SHORT_KEYS and isinstance(do[0]["harm"], int) and len(known) < 2:
        harm = do.pop(0)
        keys |= {"damage": harm.get("dice") or str(harm["harm"]), "physical": harm.get("physical")}
    if do == [{"knocks_prone": True}]:
        keys |= do.pop()
    if leaves.keys() == {"leaves", "rounds"}:
        keys["duration"] = leaves["rounds"]
    elif leaves:
        do.append(leaves)
    return present({**keys, "do": do}), left
