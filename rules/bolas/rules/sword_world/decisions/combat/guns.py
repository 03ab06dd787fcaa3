"""Guns: the enchanted bullet that gives a shot its Power, and reloading."""

from collections.abc import Sequence

from bolas.encounter.authoring import InPlay, Refused, Rule, since
from bolas.rules.sword_world.decisions.abilities.in_play import in_play
from bolas.rules.sword_world.decisions.abilities.names import next_bullet
from bolas.rules.sword_world.decisions.abilities.timed_effects import use_up
from bolas.rules.sword_world.decisions.commands import Reload
from bolas.rules.sword_world.decisions.turns.actions import check_major_action, is_after_the_fight, spend_major_action
from bolas.rules.sword_world.decisions.turns.lookup import check_known_item
from bolas.rules.sword_world.facts.abilities.primitives import Load
from bolas.rules.sword_world.facts.basics.gear import Weapon
from bolas.rules.sword_world.facts.events import BulletsFired, Reloaded
from bolas.rules.sword_world.facts.sheets import Section
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res
from bolas.rules.sword_world.versions.corrections import GUNS_NEED_BULLETS
from bolas.rules.sword_world.versions.tallies import record


def is_gun(weapon: Weapon | Section) -> bool:
    return isinstance(weapon, Weapon) and weapon.category == "gun"


def loaded_bullet(state: Fight, fighter: Fighter, weapon: Weapon | Section) -> InPlay[Load] | None:
    """Return the spell on the bullet that this weapon would fire, if it is a gun and there is one."""
    if not is_gun(weapon):
        return None
    return next((each for each in in_play(state, fighter, Load) if each.granted.name == next_bullet(fighter)), None)


def bullet_range(state: Fight, fighter: Fighter, weapon: Weapon | Section) -> int | None:
    """Return the range that the next bullet's spell gives in place of the gun's, if it gives one."""
    bullet = loaded_bullet(state, fighter, weapon)
    use = bullet and bullet.granted.ability.use
    return use.range if use else None


@since(GUNS_NEED_BULLETS)
def check_can_fire(state: Fight, fighter: Fighter, weapons: Sequence[Weapon]) -> None:
    """Refuse shots that lack their enchanted bullets, or that a gun has too few left for."""
    guns = [each for each in weapons if is_gun(each)]
    if not guns:
        return
    enchanted = sum(fighter.uses_of(each.granted.name) for each in in_play(state, fighter, Load))
    for number, gun in enumerate(guns, 1):
        bullet = loaded_bullet(state, fighter, gun)
        if gun.capacity and fighter.fired.get(gun.item, 0) + (bullet.effect.bullets if bullet else 1) > gun.capacity:
            raise Refused("must_reload", weapon=gun.item)
        if not gun.power and enchanted < number:
            raise Refused("needs_bullet", who=fighter.id, weapon=gun.id)


def spend_bullets(res: Res, who: str, weapon: Weapon | Section, bullet: InPlay[Load] | None) -> None:
    """Hit or miss, a shot uses up its bullets and their spell."""
    if weapon.capacity:
        item = weapon.item if isinstance(weapon, Weapon) else weapon.id
        record(res, BulletsFired(who, item, bullet.effect.bullets if bullet else 1))
    if bullet is not None:
        use_up(res, who, bullet.granted)


def _check_reload(state: Fight, command: Reload) -> None:
    fighter = state[command.actor]
    check_known_item(state, fighter, command.weapon, "weapon")
    if not fighter.fired.get(command.weapon):
        raise Refused("no_change")
    if command.weapon in fighter.items and command.weapon not in fighter.holding:
        raise Refused("not_holding", who=fighter.id, item=command.weapon)
    if fighter.is_bound("weapon", command.weapon):
        raise Refused("item_bound", who=fighter.id, item=command.weapon)
    check_major_action(state, fighter, _section_of(fighter, command))


def _section_of(fighter: Fighter, command: Reload) -> str | None:
    """A monster's section that is a gun reloads itself."""
    return command.weapon if command.weapon in fighter.hp and command.weapon not in fighter.items else None


def _reload(res: Res, command: Reload) -> None:
    spend_major_action(res, command.actor, _section_of(res[command.actor], command))
    record(res, Reloaded(command.actor, command.weapon))


def _reloads(state: Fight, who: str) -> list[Reload]:
    guns = (*(each.id for each in state[who].sheet.weapons), *state[who].hp)
    return [Reload(who, each) for each in guns if state[who].fired.get(each)]


RULES = (Rule(Reload, _check_reload, _reload, _reloads, off_turn=is_after_the_fight),)
