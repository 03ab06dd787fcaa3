"""Zero HP: falling unconscious, Death Checks and waking."""

from collections.abc import Sequence

from bolas.encounter.authoring import Term
from bolas.rules.sword_world.decisions.abilities.in_play import added, may, permitting
from bolas.rules.sword_world.decisions.abilities.timed_effects import end_effects_at
from bolas.rules.sword_world.decisions.rolls.checks import try_target_number
from bolas.rules.sword_world.decisions.tangling.bindings import drop_item, let_go_of_all
from bolas.rules.sword_world.facts.events import Died, FellUnconscious, Healed, Triggered, Woke
from bolas.rules.sword_world.facts.sheets import Character, Monster
from bolas.rules.sword_world.facts.state import Fighter, Res


def after_losing_hp(res: Res, who: str, section: str, death: Sequence[Term] = ()) -> None:
    end_effects_at(res, who, "loss")
    fighter = res[who]
    if fighter.hp[section] > 0:
        return
    falls = fighter.conscious and is_down(fighter)
    may_stay_up = falls and may(res.state, fighter, "stay_up")
    if falls and not may_stay_up:
        knock_out(res, who)
    if isinstance(fighter.sheet, Character) or may_stay_up:
        terms = [Term("fortitude", fighter.sheet.fortitude, who), *added(res.state, fighter, "death"), *death]
        if not try_target_number(res, who, "death", terms, -fighter.hp[section]):
            if may_stay_up:
                knock_out(res, who)
            res.emit(Died(who))
        elif may_stay_up:
            res.emit(Triggered(who, permitting(res.state, fighter, "stay_up")[0].granted.name))
    elif section not in fighter.items:
        drop_item(res, who, section, "holder_down")


def knock_out(res: Res, who: str) -> None:
    res.emit(FellUnconscious(who))
    res.ruleset.knock_prone(res, who, "unconscious")
    let_go_of_all(res, who, "holder_down")


def wake(res: Res, who: str) -> None:
    """Bring someone round, still prone, raising to 1 whatever HP would keep them down."""
    fighter = res[who]
    for section in vital_sections(fighter) if is_down(fighter) else ():
        lacking = 1 - fighter.hp[section]
        if lacking > 0:
            res.emit(Healed(who, section, (Term("waking", lacking, who),), lacking, 1))
    res.emit(Woke(who))


def vital_sections(fighter: Fighter) -> list[str]:
    cores = [each.id for each in fighter.sheet.sections if each.core] if isinstance(fighter.sheet, Monster) else []
    return cores or list(fighter.hp)


def is_down(fighter: Fighter) -> bool:
    sheet = fighter.sheet
    one_is_enough = isinstance(sheet, Monster) and sheet.cores == "any" and any(each.core for each in sheet.sections)
    fallen = [fighter.hp[section] <= 0 for section in vital_sections(fighter)]
    return any(fallen) if one_is_enough else all(fallen)
