"""The losses of HP that set abilities off: on being damaged, and on falling."""

from collections.abc import Sequence

from bolas.encounter.abilities.playing import Chain
from bolas.encounter.authoring import ANY_MOMENT, Moment, Term, player_of
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE, in_play_anywhere
from bolas.rules.sword_world.decisions.harm.damage import inflict
from bolas.rules.sword_world.decisions.harm.kinds import Harm
from bolas.rules.sword_world.decisions.harm.vitality import after_losing_hp
from bolas.rules.sword_world.decisions.rolls.damage_rolls import Rolled
from bolas.rules.sword_world.decisions.rolls.fumbles import NO_FUMBLE, Fumble
from bolas.rules.sword_world.decisions.turns.lookup import find_section
from bolas.rules.sword_world.facts.abilities.primitives import Trigger
from bolas.rules.sword_world.facts.events import DamageTaken
from bolas.rules.sword_world.facts.state import Fighter, Res


def fire(res: Res, who: str, at: str, moment: Moment = ANY_MOMENT, chain: Chain | None = None) -> None:
    player_of(res).fire(res, who, at, moment, chain)


def hurt(
    res: Res,
    who: str,
    section: str,
    rolled: Rolled,
    harm: Harm,
    increases: Sequence[Term] = (),
    fumble: Fumble = NO_FUMBLE,
    chain: Chain | None = None,
) -> int:
    """Deal damage, let the target's abilities answer it, and return how much got through."""
    before = res[who]
    amount, passed = inflict(res, who, section, rolled, harm, increases, fumble)
    if amount and (in_play_anywhere(res.state, res[who], Trigger) or res[who].hp[section] <= 0):
        moment, chain = harm.as_met(res.state, section).with_also(damage_dealt=amount), chain or Chain()
        fire(res, who, "damaged", moment, chain)
        fire_if_fallen(res, before, moment, chain)
    for share in (each for each in passed if res[each.owner].is_alive):
        hurt(res, share.owner, find_section(res[share.owner], None), Rolled((share,)), Harm(kind="direct"), chain=chain)
    return amount


def give_up_hp(res: Res, who: str, section: str, term: Term) -> Fighter:
    """Take HP that nothing lessens, and return who gave it as they were. `after_giving_up` must follow."""
    before = res[who]
    res.emit(DamageTaken(who, section, "direct", (term,), term.value, before.hp[section] - term.value))
    return before


def after_giving_up(res: Res, before: Fighter, section: str) -> None:
    after_losing_hp(res, before.id, section)
    fire_if_fallen(res, before, Moment(section=section))


def fire_if_fallen(res: Res, before: Fighter, moment: Moment = ANY_MOMENT, chain: Chain | None = None) -> None:
    """Set off what follows if someone, or the moment's section of them, has fallen since."""
    now, section = res[before.id], moment.section
    if before.conscious and (not now.conscious or (section is not None and now.hp[section] <= 0 < before.hp[section])):
        fire(res, before.id, "fallen", moment, chain or Chain())
    if before.conscious and not now.conscious and "ally_fallen" in LANGUAGE.cast_of(res.state).moments:
        for ally in [each.id for each in res.state.present() if each.side == now.side and each.conscious]:
            fire(res, ally, "ally_fallen", Moment(opponent=before), chain or Chain())
