"""The rules that are the same in every game: starting, turns, and the GM's commands."""

from typing import Any

from bolas.encounter import limits
from bolas.encounter.model import commands, events
from bolas.encounter.model.secrecy import HOLDS, named_in
from bolas.encounter.model.shared_machines import life_of
from bolas.encounter.model.sheet import check_unique
from bolas.encounter.model.state import C, State
from bolas.encounter.play.resolution import Hooks, Resolution
from bolas.encounter.play.rule import Rule, always_allowed
from bolas.encounter.play.space import BoardOptions
from bolas.encounter.text.errors import InvalidInput, Refused
from bolas.encounter.text.names import unknown


def check_side(state: State[C], side: str | None) -> None:
    if side is not None and side not in state.sides:
        raise unknown("side", side, state.sides)


def _check_start(state: State[C], command: commands.Start) -> None:
    if state.round:
        raise Refused("already_started")
    check_side(state, command.first)


def _start(res: Resolution[C], command: commands.Start) -> None:
    for who in res.state.combatants:
        res.ruleset.on_enter(res, who)
    first = command.first or res.ruleset.first_side(res)
    res.emit(events.OrderSet((first, *(side for side in res.state.sides if side != first))))
    res.emit(events.RoundBegan(1))
    for who in res.state.combatants:
        res.ruleset.on_start(res, who)


def end_turn(res: Resolution[C], who: str) -> None:
    """End someone's turn, with all that happens as it ends."""
    res.ruleset.end_turn(res, who)
    res.emit(events.TurnEnded(who))


def _join(res: Resolution[C], command: commands.Join) -> None:
    joining = res.ruleset.joining(res.state, command.combatant)
    for sheet in res.ruleset.space(res.state.options).placed(joining, res.state.present()):
        res.emit(events.CombatantJoined(sheet.id, sheet.side, sheet.name or sheet.id, sheet))
        res.ruleset.on_enter(res, sheet.id)
        res.ruleset.on_start(res, sheet.id)


def leave(res: Resolution[C], who: str) -> None:
    res.ruleset.on_leave(res, who)
    if res.state.actor == who or who in res.state.sharing:
        res.emit(events.TurnEnded(who))
    res.emit(events.CombatantLeft(who))


def _place(res: Resolution[C], command: commands.Place) -> None:
    before = res.state
    res.emit(events.PositionChanged(command.target, command.to, "gm"))
    res.ruleset.on_placed(res, command.target, before)


def _check_reveal(state: State[C], command: commands.Reveal) -> None:
    if not state[command.target].hidden:
        raise Refused("no_change")


def _check_hide(state: State[C], command: commands.Hide) -> None:
    target = state[command.target]
    if target.hidden:
        raise Refused("no_change")
    for other in (each for each in state.present() if each is not target):
        if other.id in named_in(target, HOLDS) or target.id in named_in(other, HOLDS):
            raise Refused("held_in_view", who=target.id, target=other.id)


def _check_end_fight(state: State[C], command: commands.EndFight) -> None:
    check_side(state, command.winner)
    if state.over:
        raise Refused("fight_over")


def _end_fight(res: Resolution[C], command: commands.EndFight) -> None:
    while res.state.actor is not None:
        res.emit(events.TurnEnded(res.state.actor))
    res.emit(events.FightEnded(command.winner, by_gm=True))


def _add_modifier(res: Resolution[C], command: commands.AddModifier) -> None:
    stat = res.ruleset.stats.refine(command.stat, [])
    # One name may change several figures, so what it does to the others is kept.
    kept = [
        modifier
        for effect in res[command.target].effects
        if effect.name == command.name
        for modifier in effect.modifiers
        if modifier.stat != stat
    ]
    expires = None if command.rounds is None else res.state.round + command.rounds
    modifiers = (*kept, events.Modifier(stat, command.value))
    effect = events.Effect(command.name, command.source or command.target, expires, modifiers)
    res.emit(events.EffectAdded(command.target, effect))


def _check_remove_modifier(state: State[C], command: commands.RemoveModifier) -> None:
    if life_of(state[command.target], command.name) == "absent":
        raise Refused("no_such_effect", who=command.target, name=command.name)


def _remove_modifier(res: Resolution[C], command: commands.RemoveModifier) -> None:
    res.emit(events.EffectEnded(command.target, command.name, "gm"))


def _check_set_posture(state: State[C], command: commands.SetPosture) -> None:
    target = state[command.target]
    if target.posture == command.posture:
        raise Refused("no_change")
    if command.posture == "standing" and not target.conscious:
        raise Refused("unconscious", who=target.id)


def _set_posture(res: Resolution[C], command: commands.SetPosture) -> None:
    if command.posture == "prone":
        res.ruleset.knock_prone(res, command.target, "gm")
    else:
        res.emit(events.StoodUp(command.target))


def shared_rules(ruleset: Hooks[C], options: type) -> list[Rule[C, Any]]:
    """Return the rules that every game has without asking."""

    def check_join(state: State[C], command: commands.Join) -> None:
        joining = ruleset.joining(state, command.combatant)
        check_unique([*state.combatants, *(each.id for each in joining)], "combatant.id")
        if len(state.combatants) + len(joining) > limits.COMBATANTS:
            raise InvalidInput("limit_combatants", limit=limits.COMBATANTS)
        ruleset.check_cast([*(each.sheet for each in state.combatants.values()), *joining])

    def check_add_modifier(state: State[C], command: commands.AddModifier) -> None:
        ruleset.stats.refine(command.stat, [])
        state.find(command.source or command.target)

    def check_board(state: State[C], command: object) -> None:
        ruleset.space(state.options).check_has_points()

    on_the_board: list[Rule[C, Any]] = [
        Rule(commands.Place, check_board, _place),
        Rule(commands.SetWalls, check_board, lambda res, command: res.emit(events.WallsSet(command.walls))),
    ]
    return [
        *(on_the_board if issubclass(options, BoardOptions) else ()),
        Rule(commands.Start, _check_start, _start),
        # The referee begins the turn, as it does for any command.
        Rule(commands.BeginTurn, always_allowed, lambda res, command: None),
        Rule(
            commands.EndTurn,
            always_allowed,
            lambda res, command: end_turn(res, command.actor),
            lambda state, who: [commands.EndTurn(who)],
        ),
        Rule(commands.Join, check_join, _join),
        Rule(commands.Leave, always_allowed, lambda res, command: leave(res, command.target)),
        Rule(commands.Reveal, _check_reveal, lambda res, command: res.reveal([command.target])),
        Rule(commands.Hide, _check_hide, lambda res, command: res.emit(events.CombatantHidden(command.target))),
        Rule(commands.EndFight, _check_end_fight, _end_fight),
        Rule(commands.AddModifier, check_add_modifier, _add_modifier),
        Rule(commands.RemoveModifier, _check_remove_modifier, _remove_modifier),
        Rule(commands.SetPosture, _check_set_posture, _set_posture),
    ]
