"""Skilled play: gang up, take as many actions as pay, and defend as is hardest to hit."""

from functools import partial
from typing import Any

from bolas.encounter.authoring import ActorCommand, Prompted, Tactician
from bolas.rules.d6.decisions.combat.strike import mean_target_number
from bolas.rules.d6.decisions.commands import Declare
from bolas.rules.d6.facts.state import Fight, Fighter, band_between

# The odds take a defence as declined, so they make light of the die that each further action costs.
_SHARE_PAST_A_DEFENSE = 0.8


class D6Tactician(Tactician[Fighter]):
    def command(self, state: Fight, who: str) -> ActorCommand | None:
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
            (actor.id, "declared", actor.declared),
            (actor.id, "ranges", ((target, band),)),
            (target, "ranges", ((actor.id, band),)),
        )
