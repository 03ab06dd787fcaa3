"""A combatant's sheet as they now stand, for the next fight."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

from bolas.encounter.abilities.definitions import Summon
from bolas.encounter.authoring import as_written, changed, normal_name
from bolas.rules.sword_world.decisions.abilities.settling import UNKNOWN
from bolas.rules.sword_world.decisions.harm.vitality import is_down
from bolas.rules.sword_world.facts.abilities.definition import Ability
from bolas.rules.sword_world.facts.abilities.library import DAILY_USES, shipped
from bolas.rules.sword_world.facts.sheets import BODY, Character, Monster, Section
from bolas.rules.sword_world.facts.state import Fight, Fighter

Body = TypeVar("Body", Character, Section)
_LOOT = Ability(kind="item", manual=True)


def carried(state: Fight, fighter: Fighter) -> Character | Monster:
    """Return the sheet with HP, MP, supplies and daily uses as they are."""
    side, owner = fighter.seized_from or (fighter.side, fighter.sheet.owner)
    sheet = changed(fighter.sheet, side=side, owner=owner, weapons=fighter.own_weapons)
    # What is shipped is looked up afresh. A group's own goes along, so that the next fight needs no library for it.
    known = shipped().abilities
    had = {each.name: each.definition for each in fighter.abilities if each.ability.kind == "item"}
    own = {
        name: state.options.abilities.abilities.get(name, ability)
        for name, ability in {**had, **(sheet.definitions or {})}.items()
        if name not in known
        and all(feat.name != name for feat in sheet.declared_feats)
        and (ability != UNKNOWN or name in state.options.abilities.abilities)
    }
    library = state.options.abilities
    supplies: Counter[str] = Counter()
    for name, count in fighter.supplies.items():
        supplies[library.find(name) or name] += count
    # Loot is defined as a plain item, so that the next scenario does not take its name for a slip.
    own |= {name: library.abilities.get(name, _LOOT) for name in supplies if name not in (*known, *own)}
    # What they may have only once a day is named on their sheet, even if they had it from another.
    own |= {name: library.abilities[name] for name in fighter.uses_spent if name in library.index and name not in known}
    # The counters of a lent ability stay behind with it.
    kept = fighter.kept_counters or {}
    is_known = {*known, *own, *DAILY_USES.names, *(each.id for each in sheet.spells)}.__contains__
    sheet = changed(
        sheet,
        definitions={name: _with_servants(each, library.abilities) for name, each in own.items()} or None,
        counters={name: count for name, count in kept.items() if name in (sheet.counters or ())} or None,
        current_mp=None if fighter.mp >= sheet.mp else fighter.mp,
        vitality=fighter.vitality if fighter.conscious == is_down(fighter) else None,
    )
    if isinstance(sheet, Monster):
        return changed(sheet, sections=tuple(_as_hurt(each, fighter.hp[each.id]) for each in sheet.sections))
    return changed(
        _as_hurt(sheet, fighter.hp[BODY]),
        items=dict(supplies) or None,
        mana_stones=fighter.mana_stones,
        cards=fighter.cards,
        uses_spent={name: count for name, count in fighter.uses_spent.items() if is_known(name)},
        work_skills=fighter.work_skills,
        rides=None,
        servant_losses=_losses(state, fighter.id) or None,
        earned_xp=(sheet.earned_xp or 0) + fighter.xp or None,
    )


def _losses(state: Fight, owner: str) -> dict[str, int]:
    """Return what the servants who came with someone lack of their HP and MP."""
    lost: dict[str, int] = {}
    for each in state.combatants.values():
        name = getattr(each.sheet, "listed_as", None)
        if name and (each.seized_from or ("", each.sheet.owner))[1] == owner:
            hp = each.hp if each.is_alive else dict.fromkeys(each.hp, 0)
            lost |= {f"{name}/{section}": most - hp[section] for section, most in each.max_hp.items()}
            lost[f"{name}/mp"] = each.sheet.mp - each.mp
    return {key: amount for key, amount in lost.items() if amount > 0}


def _with_servants(part: Any, known: Mapping[str, Ability]) -> Any:
    """Return a definition whose summoned sheets bring the group's own abilities along, as the owner's does."""
    if isinstance(part, Summon):
        text = normal_name(str(part.summon))
        own = {name: known[name] for name in known if name not in shipped().index}
        listed = {
            name: as_written(each)
            for name, each in own.items()
            if any(normal_name(one) in text for one in (name, *each.spellings))
        }
        return changed(part, summon={"definitions": listed, **part.summon}) if listed else part
    if isinstance(part, tuple):
        return tuple(_with_servants(each, known) for each in part)
    keys = [key for key in ("effects", "lasting", "use", "do") if getattr(part, key, None)]
    return changed(part, **{key: _with_servants(getattr(part, key), known) for key in keys}) if keys else part


def _as_hurt(figures: Body, hp: int) -> Body:
    return changed(figures, current_hp=None if hp >= figures.hp else hp)
