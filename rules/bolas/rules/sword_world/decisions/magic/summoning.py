"""Calling up one's own servants, seizing another's, a daemon's chart, and a change of form."""

from typing import Any, NamedTuple

from bolas.encounter.abilities.playing import as_summoned, has_room, rounds_of
from bolas.encounter.authoring import (
    CombatantJoined,
    Effect,
    EffectAdded,
    InPlay,
    InvalidInput,
    Refused,
    Reminded,
    TurnShared,
    add_casting,
    changed,
    leave,
    limits,
    normal_name,
    unknown,
)
from bolas.rules.sword_world.decisions.abilities.in_play import in_play, permitting
from bolas.rules.sword_world.decisions.abilities.timed_effects import end_effect
from bolas.rules.sword_world.decisions.harm.damage import change_mp
from bolas.rules.sword_world.decisions.harm.verbs import PLAYER, Act, takes_hold
from bolas.rules.sword_world.decisions.space import space_for
from bolas.rules.sword_world.decisions.turns.lookup import find_section
from bolas.rules.sword_world.decisions.turns.orders import is_on_a_chart
from bolas.rules.sword_world.facts.abilities.primitives import Become, Call, Extra, Seize
from bolas.rules.sword_world.facts.events import (
    ChartRead,
    ControlChanged,
    CooldownBegan,
    FormTaken,
    MajorActionSpent,
    TurnMoved,
)
from bolas.rules.sword_world.facts.servants import ATTACK, NOTHING, in_other_form, serving, stand_in
from bolas.rules.sword_world.facts.sheets import Character, Monster, Servant
from bolas.rules.sword_world.facts.state import Res

_SEIZED = "seized"
"""The effect that keeps someone under another's control. One with a `value` lasts for a single turn."""
_CANCEL, _REROLL = "cancel", "reroll"


class Calling(NamedTuple):
    """Whom a use will summon, the MP that they add to its cost, and the points that a mana `stone` must pay."""

    servant: Servant | None = None
    mp: int = 0
    stone: int = 0


def callable_by(scope: InPlay[Any], verb: Call) -> list[Servant]:
    """Return the servants on someone's sheet that a verb can summon, the strongest first."""
    sheet, most = scope.owner.sheet, scope.amount(verb.level)
    contracts = getattr(sheet, "contracts", None) if verb.calls == "fairy" else None
    fitting = (
        each
        for each in getattr(sheet, "servants", ())
        if each.nature == verb.calls and each.level <= most and not each.comes_along
        if not contracts or each.element in (None, *contracts)
    )
    return sorted(fitting, key=lambda each: -each.level)


def call_in(usage: Any) -> Call | None:
    return next((each for each in usage.do if isinstance(each, Call)), None)


def _called(scope: InPlay[Any], verb: Call) -> Servant:
    """Return whom a verb summons if nobody is named. Where the level is paid for anyway, no weaker one will do."""
    level = max(1, scope.amount(verb.level))
    fitting = (each for each in callable_by(scope, verb) if verb.mp_a_level or each.level == level)
    return next(fitting, None) or stand_in(verb.calls, level, scope.owner.sheet)


def plan_call(scope: InPlay[Any], named: str | None) -> Calling:
    verb, user = call_in(scope.effect), scope.owner
    if verb is None:
        if named is not None:
            raise InvalidInput("argument_not_taken", ability=scope.granted.name).at("servant")
        return Calling()
    if not has_room(scope.state, user.side, 1):
        raise Refused("too_many_summons", who=user.id, limit=limits.SUMMONS)
    servant, listed = _called(scope, verb), {each.id: each for each in getattr(user.sheet, "servants", ())}
    if named is not None:
        if named not in listed:
            raise unknown("name", named, listed).at("servant")
        if (servant := listed[named]) not in callable_by(scope, verb):
            raise Refused("cannot_call", ability=scope.granted.name, name=named)
    whole = (servant.call_mp or verb.mp_a_level * servant.level) if verb.mp_a_level else 0
    # A monster's sheet counts no stones.
    return Calling(servant, max(0, whole - scope.effect.mp), (verb.stone or 0) * isinstance(user.sheet, Character))


def stones_for(scope: InPlay[Any], calling: Calling, stones: tuple[int, ...]) -> tuple[int, ...]:
    """Return the stones that pay for a use. A summons that needs one takes the smallest that will do."""
    enough = [each for each in stones or scope.owner.mana_stones if each >= calling.stone]
    if calling.stone and not enough:
        raise Refused("needs_a_stone", who=scope.owner.id, stone=calling.stone)
    return (min(enough),) if calling.stone and not stones else stones


def summoned_by(hooks: object, scope: InPlay[Any], verb: Call, servant: Servant | None) -> list[Any]:
    """Return the sheet that a verb would bring in, settled and under an id that is free."""
    owner, servant = scope.owner, servant or _called(scope, verb)
    sheet = changed(
        serving(owner.sheet, servant),
        hidden=None,
        area="front" if owner.area == "enemy_rear" else owner.area,
        chart=(servant.chart or (ATTACK,) * 6) if verb.charted else (),
    )
    return as_summoned(hooks, scope.state, owner, sheet)


def _call(res: Res, act: Act, verb: Call, target: str) -> None:
    scope = act.on(res, target)
    servant, rounds = act.servant or _called(scope, verb), rounds_of(scope, verb)
    (sheet,) = summoned_by(res.ruleset, scope, verb, servant)
    PLAYER.bring_in(res, act, target, [sheet], rounds and rounds * act.duration_times)
    if sheet.id not in res.state.combatants:
        return
    space_for(res.state.options).bring(res, sheet.id, target)
    if servant not in getattr(res[target].sheet, "servants", ()):
        res.emit(Reminded(target, act.name, "stand_in", (sheet.id,)))
    elif verb.charted and not servant.chart:
        res.emit(Reminded(target, act.name, "no_chart", (sheet.id,)))
    if verb.waits:
        res.emit(TurnMoved(sheet.id, is_lost=True))


def _become(res: Res, act: Act, verb: Become, who: str) -> None:
    """The other form has other sections and abilities, so it joins as a combatant of its own."""
    old = res[who]
    form = getattr(old.sheet, "form", None)
    if not isinstance(old.sheet, Monster) or form is None or len(res.state.combatants) >= limits.COMBATANTS:
        res.emit(Reminded(who, act.name, "no_form", ()))
        return
    sheet = changed(in_other_form(old.sheet, form), area=old.area, position=old.position, hidden=None)
    source = verb.section if verb.section and verb.section in old.hp else find_section(old, None)
    if verb.becomes == "hurt":
        main, *others = sheet.sections
        main = changed(main, current_hp=main.hp - (old.max_hp[source] - old.hp[source]))
        sheet = changed(sheet, sections=(main, *others), current_mp=max(0, sheet.mp - (old.max_mp - old.mp)))
    (new,) = as_summoned(res.ruleset, res.state, old, sheet)
    res.emit(CombatantJoined(new.id, new.side, new.name or new.id, new))
    space_for(res.state.options).bring(res, new.id, who)
    if old.turn == "acting":
        res.emit(TurnShared(new.id))
    elif old.turn == "done":
        res.emit(TurnMoved(new.id, is_lost=True))
    res.emit(FormTaken(new.id, who))
    leave(res, who)
    for effect in old.effects if verb.becomes == "hurt" else ():
        if not effect.sections or source in effect.sections:
            add_casting(res, new.id, changed(effect, sections=()))
    spent = verb.section if verb.becomes == "whole" and verb.section in res[new.id].hp else None
    if old.turn == "acting" and (spent or {None, source} & set(old.majors_spent)) and old.major_action != "forfeited":
        section = spent or find_section(res[new.id], None)
        more = in_play(res.state, res[new.id], Extra, about=("action",))
        own = sum(each.total(each.effect.times) for each in more if each.granted.section == section)
        for _ in range(1 + own if spent else min(1 + own, sum(each in (None, source) for each in old.majors_spent))):
            res.emit(MajorActionSpent(new.id, section))
    for each in res[new.id].abilities if verb.rounds else ():
        if any(isinstance(one, Become) for one in each.ability.verbs):
            res.emit(CooldownBegan(new.id, each.name, res.state.round + (verb.rounds or 0), each.section))
    res.ruleset.on_enter(res, new.id)
    res.ruleset.on_start(res, new.id)


def _hand_over(res: Res, who: str, how: Any, side: str, owner: str | None) -> None:
    fighter = res[who]
    # Each side names the areas from its own end.
    turned = changed(fighter, sheet=changed(fighter.sheet, side=side))
    area = space_for(res.state.options).beside(res.state, turned, fighter)
    res.emit(ControlChanged(who, how, side, owner, area.area))


def _seize(res: Res, act: Act, verb: Seize, target: str) -> None:
    user, rounds = res[act.who], rounds_of(act.on(res, target), verb)
    is_theirs = res[target].sheet.owner == user.id
    if is_theirs or user.id in res.state.with_servants([target]) or not takes_hold(res, act, verb, target):
        return
    _hand_over(res, target, "seized", user.side, user.id)
    expires = rounds and res.state.round + rounds * act.duration_times
    res.emit(EffectAdded(target, Effect(_SEIZED, user.id, expires, potency=act.potency, value=verb.at_once and 1)))
    if res[target].turn == ("done" if verb.at_once else "waiting"):
        res.emit(TurnMoved(target, is_lost=not verb.at_once))


def release_the_seized(res: Res) -> None:
    for fighter in [each for each in res.state.combatants.values() if each.seized_from]:
        if fighter.turn == "done":
            end_effect(res, fighter.id, _SEIZED, "expired", lambda effect: bool(effect.value))
        if fighter.seized_from and not res[fighter.id].castings(_SEIZED) and fighter.turn != "acting":
            _hand_over(res, fighter.id, "returned", *fighter.seized_from)


def read_chart(res: Res, who: str) -> None:
    """Roll for what a summoned daemon does this turn, once for each action that its owner has added."""
    daemon = res[who]
    if not (isinstance(daemon.sheet, Monster) and daemon.sheet.chart and daemon.sheet.owner and daemon.can_act):
        return
    more = [each for each in in_play(res.state, daemon, Extra, about=("action",)) if each.owner.id != who]
    urges: tuple[str, ...] | None = ()
    for _ in range(1 + sum(each.total(each.effect.times) for each in more)):
        urges = _read_row(res, who, daemon.sheet.owner, daemon.sheet.chart, urges)


def _read_row(
    res: Res, who: str, owner: str, chart: tuple[str, ...], earlier: tuple[str, ...] | None
) -> tuple[str, ...] | None:
    def roll() -> tuple[int, ...]:
        faces = res.roll(owner, "daemon_chart", 1, hint="1D6")
        row = chart[faces[0] - 1]
        is_idle = normal_name(row) in (NOTHING, "何もしない")
        is_known = is_on_a_chart(res[who], row)
        urges = earlier if is_idle else (*earlier, row) if is_known and earlier is not None else None
        res.emit(ChartRead(who, row, urges))
        if not (is_idle or is_known):
            res.emit(Reminded(who, "daemon_chart", row, ()))
        return faces

    faces, warlock, cost = roll(), res[owner], res[who].sheet.level
    rerolls = permitting(res.state, warlock, "reroll_chart")
    options = ["obey", *[_CANCEL] * (warlock.mp >= cost), *[_REROLL] * bool(rerolls)]
    is_offered = warlock.active and len(options) > 1
    choice = res.choose(owner, "daemon_chart", options, faces=faces) if is_offered else None
    if choice == _CANCEL:
        change_mp(res, owner, -cost, ())
        res.emit(ChartRead(who, _CANCEL, earlier))
    elif choice == _REROLL:
        end_effect(res, owner, rerolls[0].granted.name, "used")
        roll()
    return res[who].urges


PLAYER.verbs |= {Call.name: _call, Seize.name: _seize, Become.name: _become}
