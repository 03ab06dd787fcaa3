"""What D6's events count as in the odds, and how a simulator plays.

Nothing reveals a sheet, so a side has no odds against an opponent. Skilled play gangs up, takes as many actions as
pay, defends well, heals and summons.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any, cast

from bolas.encounter.abilities.definitions import Summon
from bolas.encounter.abilities.using import find_granted, is_healing, plan_use
from bolas.encounter.authoring import (
    AbilityHints,
    AbilityScoring,
    ActorCommand,
    Command,
    Event,
    Json,
    Legal,
    Prompted,
    Refused,
    Score,
    Tactician,
    Use,
    changed,
)
from bolas.rules.d6.decisions.combat.movement import advance
from bolas.rules.d6.decisions.combat.strike import mean_target_number
from bolas.rules.d6.decisions.commands import Declare
from bolas.rules.d6.decisions.language import LANGUAGE
from bolas.rules.d6.decisions.space import band_between, space_of
from bolas.rules.d6.decisions.turns import players_side
from bolas.rules.d6.facts import events
from bolas.rules.d6.facts.events import SensesChanged
from bolas.rules.d6.facts.machines import WOUND
from bolas.rules.d6.facts.names import WOUNDS
from bolas.rules.d6.facts.state import Fight, Fighter


class D6Scoring(AbilityScoring[Fighter]):
    commands = (
        *("attack", "cast", "shove", "pull", "grapple", "climb", "sweep", "throw", "use_as_cover", "silence"),
        *("disarm", "restrain", "reverse", "escape", "shake_off", "slam", "use"),
    )

    def scores(self, state: Fight, command: Command, event: Event) -> Iterable[Score]:
        match event:
            case events.WoundChanged():
                was = state[event.who].wound
                levels = WOUNDS.index(WOUND.after(was, event.trigger, event.who)) - WOUNDS.index(was)
                return [Score(event.who, "damage" if levels > 0 else "healed", abs(levels))]
            case events.GrappleBegan() | events.GrappleReversed():
                return [Score(event.target, "bound", True)]
            case events.Attempted(attempt="casting"):
                named = (getattr(command, "target", None), *getattr(command, "targets", ()), event.who)
                return [Score(next(filter(None, named)), "hit", event.won)]
            case events.Attempted(target=str(target)) if event.who == getattr(command, "actor", None):
                return [Score(target, "hit", event.won)]
        return super().scores(state, command, event)


# The odds take a defence as declined, so they make light of the die that each further action costs.
_SHARE_PAST_A_DEFENSE = 0.8


def _is_needed(state: Fight, use: Use) -> bool:
    """Tell whether a legal use would heal a badly hurt friend, or summon a servant for someone who has none up."""
    plan, side = plan_use(LANGUAGE, state, use), state[use.actor].side
    if is_healing(plan.scope.effect):
        return any(state[who].side == side and state[who].wound in WOUNDS[3:] for who in plan.targets)
    has_a_servant = any(each.active and each.sheet.owner == use.actor for each in state.combatants.values())
    return not has_a_servant and any(
        isinstance(each, Summon) and plan.scope.holds(each) for each in plan.scope.effect.do
    )


def _catches_a_friend(state: Fight, use: Use) -> bool:
    usage = find_granted(state[use.actor], use.ability).ability.use
    try:
        caught = plan_use(LANGUAGE, state, use).targets if usage and usage.radius else []
    except Refused:
        return False
    return any(state[who].side == state[use.actor].side for who in caught)


class D6Tactician(Tactician[Fighter]):
    def command(self, state: Fight, who: str) -> ActorCommand | None:
        for use in self.candidates(state, who, Use.do):
            if self.allows(state, use) and _is_needed(state, use):
                return cast(Use, use)
        worth, best = self.best_of(state, self.blows(state, who))
        for command in self.candidates(state, who, Declare.do) if best is not None else ():
            if after := self.after(state, command):
                each = self.best_of(after, self.blows(after, who))[0] * _SHARE_PAST_A_DEFENSE ** (command.actions - 1)
                if each * command.actions > worth:
                    worth, best = each * command.actions, command
        return best

    def answer(self, state: Fight, prompt: Prompted) -> str:
        return max(map(str, prompt.options), key=partial(mean_target_number, state, prompt.who, prompt.about or ""))

    def particulars(self, state: Fight, command: ActorCommand) -> tuple[tuple[str, str, Any], ...]:
        actor, target = state[command.actor], getattr(command, "target", None) or command.actor
        band = band_between(state, actor.id, target)
        return (
            *super().particulars(state, command),
            (actor.id, "wound", actor.wound),
            (actor.id, "counters", tuple(actor.counters.items())),
            (actor.id, "declared", actor.declared),
            *space_of(state).at_band(actor.id, target, band),
        )

    def typical_options(self, options: Any) -> Any:
        return changed(options, walls=())


class D6Hints(AbilityHints[Fighter]):
    openers = ("stand_up",)
    blows = ("attack", "cast", "use")
    fallbacks = ("reverse", "escape", "pick_up", "reload")
    tactician = D6Tactician

    def is_blow(self, state: Fight, who: str, command: Command) -> bool:
        is_plain = getattr(command, "aim", None) is None and super().is_blow(state, who, command)
        return is_plain and not (isinstance(command, Use) and _catches_a_friend(state, command))

    def advance(self, state: Fight, who: str, legal: Legal) -> Command | None:
        return advance(state, who)

    def players_side(self, state: Fight) -> str:
        return players_side(state)

    def health(self, combatant: Fighter) -> float:
        return 1 - WOUNDS.index(combatant.wound) / WOUNDS.index("mortally_wounded") if combatant.conscious else 0

    def harm(self, fields: Json) -> int:
        is_blow = fields["type"] == events.DamageAbsorbed.type and fields["result"] in WOUNDS
        return WOUNDS.index(fields["result"]) if is_blow else 0

    def falls(self, events: Iterable[Event]) -> list[str]:
        return [each.who for each in events if type(each) is SensesChanged and each.trigger == "pass_out"]
