"""Skills that are rolled or used: a breath, a shot, a poison on a hit, or any other with a check."""

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.decisions.rolls.checks import FIXED_ROLL
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Written, present
from bolas.rules.sword_world.ytsheet.skills.grammar import pattern
from bolas.rules.sword_world.ytsheet.skills.headings import Check, Skill
from bolas.rules.sword_world.ytsheet.skills.prose import EVERYONE, Prose

_WITHOUT_LIMIT = 99


def read_checked(sheet: Filling, written: Written) -> bool:
    check = written.skill.check
    if check is None:
        return False
    # A number that stands alone in a heading is the fixed value.
    is_alone = check.fixed is None and check.standard is not None
    value = (check.standard or 0) - FIXED_ROLL if is_alone else sheet.standard_value(check.standard, check.fixed)
    if not (written.skill.is_passive and _read_on_hit(sheet, written, check, value)):
        _read_use(sheet, written, check, value)
    return True


def read_shot(sheet: Filling, written: Written) -> bool:
    """Read a bow, a gun or a charge whose heading gives no check. It is made with the section's Accuracy."""
    skill, prose = written.skill, written.prose()
    if skill.is_passive or not pattern("shot").match(skill.name) or prose.says("own_check") or not prose.take_damage():
        return False
    _read_use(sheet, written, Check(resisted_by="evasion", result="neg"), "accuracy")
    return True


def read_boost(sheet: Filling, written: Written) -> bool:
    """Read an action that does no more than change the monster's own figures for a time."""
    skill, prose = written.skill, written.prose()
    if skill.is_passive or skill.is_declared or prose.says("others"):
        return False
    use = {"action": _action(skill), "target": "self", "certain": True, **prose.take_limits()}
    when = "melee" if prose.take("for_melee") else None
    lasting = [present({"add": value, "to": stat, "when": when}) for stat, value in prose.take_modifiers().items()]
    rounds = prose.take_rounds()
    if not (lasting and rounds and prose.is_understood and len(sheet.places.ids) == 1):
        return False
    sheet.spell_out(written, "automated", use=present({**use, "duration": rounds}), lasting=lasting)
    return True


def _action(skill: Skill) -> str | None:
    """Only a skill that has the Major Action's sign, or no sign at all, takes one."""
    return "minor" if skill.signs and "major" not in skill.signs else None


def _take_lasting(prose: Prose) -> tuple[Json, int | None]:
    """Return the penalties that a skill leaves with how they add up, and their rounds: None if they are for good."""
    before = prose.rest
    modifiers = prose.take_modifiers()
    rounds = prose.take_rounds()
    if not modifiers or max(modifiers.values()) > 0 or not (rounds or prose.take("for_good")):
        prose.rest = before
        return {}, None
    lasting = [{"add": value, "to": stat} for stat, value in modifiers.items()]
    return {"lasting": lasting, "stacks": _WITHOUT_LIMIT if prose.take("cumulative") else None}, rounds


def _read_on_hit(sheet: Filling, written: Written, check: Check, value: int | None) -> bool:
    prose = written.prose()
    is_plain = value is None or (check.resisted_by in ("fortitude", "willpower") and check.result == "neg")
    if not is_plain or prose.says("struck_itself") or not prose.take("on_hit"):
        return False
    dealt = prose.take_damage()
    stated = prose.take_element()
    lasting, rounds = _take_lasting(prose)
    prose.take("besides")
    if not (dealt or lasting) or dealt.get("physical") or not prose.is_understood:
        return False
    code = dealt.get("damage", "")
    trigger = {
        "at": "hit",
        "harm": (0 if "d" in code else int(code)) if dealt else None,
        "element": dealt.get("element") or stated,
        "resisted_by": None if value is None else check.resisted_by,
        "leaves": True if lasting else None,
        "rounds": rounds,
        "needs_damage": True if prose.says("needs_damage") else None,
        "when": "melee",
    }
    sections = sheet.sections_of(written, by_prose=True)
    dice = code if "d" in code else None
    sheet.spell_out(
        written, "automated", sections, standard_value=value, damage=dice, effects=[present(trigger)], **lasting
    )
    return True


def _read_use(sheet: Filling, written: Written, check: Check, value: int | str | None) -> None:
    """Give a skill a use. It is automated if all its prose is understood, and else deals only its plain damage."""
    skill, prose = written.skill, written.prose()
    is_resisted = check.resisted_by is not None
    use: Json = {
        "action": _action(skill),
        "standard_value": value,
        "certain": True if value is None else None,
        "resisted_by": check.resisted_by,
        "resist": (check.result or "neg") if is_resisted else "none",
        "breath": True if pattern("breath").search(skill.name) and not skill.is_passive else None,
        **prose.take_limits(),
        **prose.take_reach(),
    }
    is_vague = use["area"] is None and use["shape"] != "line" and prose.says_still("some_area")
    is_settled = value is None or (is_resisted and check.result is not None)
    dealt = prose.take_damage() if is_settled else {}
    stated = prose.take_element()
    element = dealt.get("element") or stated
    prose.take("failing")
    if check.resisted_by == "evasion":
        use["shape"] = use["shape"] or ("touch" if use["needs_move"] else "shot" if use["range"] else None)
    # What the body or the will resists is magic damage. Anything else might meet Defense, unless the prose says.
    if dealt and dealt["physical"] is None and element is None and check.resisted_by in (None, "evasion"):
        dealt, is_settled = {}, False
    use |= {**dealt, "physical": dealt.get("physical") or None, "element": element}
    lasting, rounds = _take_lasting(prose)
    prone = True if prose.take("prone") else None
    prose.take("besides")
    is_whole = is_settled and prose.is_understood and not (is_vague or skill.is_passive or skill.is_declared)
    if is_whole and (dealt or lasting or prone) and bool(lasting) == bool(rounds):
        use |= {"duration": rounds, "knocks_prone": prone, "hostile": None if dealt else True}
        sheet.spell_out(written, "automated", sheet.sections_of(written, each=True), use=present(use), **lasting)
    elif value is None and not dealt:
        sheet.leave_to_gm(written)
    else:
        is_open = is_vague or (use["area"] is None and not is_resisted and not dealt)
        use |= {"hostile": None if dealt else True, "area": EVERYONE if is_open else use["area"]}
        sheet.spell_out(written, "partly", sheet.sections_of(written, each=True), use=present(use))
