"""Skills that are rolled or used: a breath, a shot, a poison on a hit, or any other with a check."""

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.decisions.rolls.checks import FIXED_ROLL
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Play, Written, present
from bolas.rules.sword_world.ytsheet.skills.grammar import caught, pattern, plain
from bolas.rules.sword_world.ytsheet.skills.headings import Check, Skill
from bolas.rules.sword_world.ytsheet.skills.prose import EVERYONE, Prose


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


def read_boost(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read an action that does no more than change the monster's own figures for a time."""
    skill = written.skill
    if skill.is_passive or skill.is_declared or prose.says("others") or len(sheet.places.ids) > 1:
        return None
    use = {"action": _action(skill), "target": "self", "certain": True, **prose.take_limits()}
    when = "melee" if prose.take("for_melee") else None
    modifiers = prose.take_modifiers(unless="ongoing")
    lasting = [present({"add": value, "to": stat, "when": when}) for stat, value in modifiers.items()]
    rounds = prose.take_rounds()
    prose.take("not_cumulative")
    if not (lasting and rounds) or prose.unplayed():
        return None
    return Play(own={"use": present({**use, "duration": rounds}), "lasting": lasting}, is_chosen=True)


def ridden_by(sheet: Filling, written: Written) -> list[str]:
    """Return the monster's actions that an always-on skill speaks of, as a poison does of the bow that it is on."""
    if not (written.skill.is_passive and written.paragraphs and sheet.usable) or written.skill.is_unread:
        return []
    if not any(each.heading == written.heading and each.status != "automated" for each in sheet.fields.abilities):
        return []
    text = plain(" ".join(written.paragraphs))
    is_shot = pattern("missile").search(text)
    return [name for name in sheet.usable if name in text or (is_shot and pattern("shooting").search(name))]


def _take_blow(sheet: Filling, written: Written, prose: Prose) -> bool:
    """Claim "when the Fang hits", if every word for what hits is known to mean a section's own attack."""
    match = prose.take("on_hit")
    if match is None or prose.says("struck_itself"):
        return False
    blow = caught(match)
    if any(name.lower() in blow.lower() for name in sheet.usable) or pattern("missile").search(blow):
        return False
    blow = sheet.places.words.sub(" ", blow)
    if len(sheet.places.ids) == 1 or 0 < len(written.sections) < len(sheet.places.ids):
        blow = pattern("natural_weapon").sub(" ", blow)
    return not pattern("about_a_blow").sub("", blow)


def read_on_hit(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Read damage, a penalty or a fall that follows a hit in melee."""
    check = written.skill.check or Check()
    value = _value(sheet, check)
    is_plain = value is None or (check.resisted_by in ("fortitude", "willpower") and check.result == "neg")
    if not (written.skill.is_passive and is_plain) or check.says_more:
        return None
    needs_damage = prose.says("needs_damage")
    if not _take_blow(sheet, written, prose):
        return None
    prose.take_each("needs_damage")
    if value is not None:
        prose.take_each("failing")
    dealt = prose.take_damage()
    element, prone = prose.take_element(dealt), prose.take_prone()
    lasting, rounds = prose.take_penalties()
    if not (dealt or lasting or prone) or (
        dealt and (dealt["physical"] or not (element or dealt["physical"] is False))
    ):
        return None
    code = dealt.get("damage", "")
    trigger = {
        "at": "hit",
        # The sheet's dice are added to the harm, and it gives no `value`.
        "harm": ("value" if "d" in code else int(code)) if dealt else None,
        "element": element,
        "resisted_by": None if value is None else check.resisted_by,
        "knocks_prone": prone,
        "leaves": True if lasting else None,
        "rounds": rounds,
        "needs_damage": needs_damage or None,
        "when": "melee",
    }
    own = {"standard_value": value, "damage": code if "d" in code else None, "effects": [present(trigger)], **lasting}
    return Play(own=own, by_section=True)


def read_use(sheet: Filling, written: Written, prose: Prose) -> Play | None:
    """Give a use to a skill with a check, or to a bow, a gun or a charge, which is made with the section's Accuracy."""
    skill = written.skill
    check, value = skill.check, None if skill.check is None else _value(sheet, skill.check)
    is_shot = check is None
    if check is None:
        if skill.is_passive or not pattern("shot_or_charge").match(skill.name) or prose.says("own_check"):
            return None
        check = Check(resisted_by="evasion", result="neg")
    is_resisted = check.resisted_by is not None
    is_settled = not check.says_more and (is_resisted == (check.result is not None)) and (is_resisted or value is None)
    is_settled &= is_shot or is_resisted == (value is not None)
    is_action = not (skill.is_passive or skill.is_declared)
    terms, outcome, lasting = _take_use(prose, check, with_outcome=is_settled and is_action)
    if prose.unplayed():
        is_changed = prose.leaves("changes_it")
        prose.start_over(prose.doubtful())
        terms, outcome, lasting = _take_use(prose, check, with_outcome=is_settled and is_action and not is_changed)
    if not outcome.get("damage") and (is_shot or (value is None and not outcome)):
        return None
    is_aimed = terms["area"] or terms["shape"] == "line" or prose.says("one_target")
    if not is_aimed and (prose.leaves("some_area") or not (is_resisted or outcome)):
        terms |= {"area": EVERYONE, "radius": prose.radius_of(EVERYONE)}
    if check.resisted_by == "evasion" and terms["shape"] is None:
        is_far = terms["range"] or (terms["range"] is None and pattern("shooting").search(skill.name))
        terms["shape"] = "touch" if terms["needs_move"] else "shot" if is_far else None
    use = {
        "action": _action(skill),
        "standard_value": "accuracy" if is_shot else value,
        "certain": True if value is None and not is_shot else None,
        "resisted_by": check.resisted_by,
        "resist": (check.result or "neg") if is_resisted else "none",
        "breath": True if pattern("breath").search(skill.name) and not skill.is_passive else None,
        "hostile": None if outcome.get("damage") else True,
        **terms,
        **outcome,
    }
    return Play(own={"use": present(use), **lasting}, is_chosen=True, by_section=is_shot, falls_short=not outcome)


def _take_use(prose: Prose, check: Check, *, with_outcome: bool) -> tuple[Json, Json, Json]:
    """Return a use's cost and reach, what it does to its target, and the keys for what it leaves there."""
    terms = {**prose.take_limits(), **prose.take_reach()}
    if not with_outcome:
        return terms, {}, {}
    if check.result in ("neg", None):
        prose.take_each("failing")
    if check.resisted_by == "evasion":
        prose.take_each("if_it_hits")
    # What the body or the will resists is magic damage. Anything else might meet Defense, unless the prose says.
    is_clear = check.resisted_by in ("fortitude", "willpower") or prose.says("sort_of_damage")
    dealt = prose.take_damage() if is_clear else {}
    element, prone = prose.take_element(dealt), prose.take_prone()
    lasting, rounds = prose.take_penalties() if prose.says("duration") else ({}, None)
    outcome = {**dealt, "physical": dealt.get("physical") or None, "duration": rounds, "knocks_prone": prone}
    return terms | {"element": element}, present(outcome), lasting
