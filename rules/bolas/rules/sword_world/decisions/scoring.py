"""What Sword World's events count as in the odds, and what a side knows of those whom it fights."""

from collections.abc import Iterable

from bolas.encounter.abilities.holders import Repertoire
from bolas.encounter.authoring import Command, Effect, Event, Score, Scoring
from bolas.rules.sword_world.decisions.commands import TugOfWar
from bolas.rules.sword_world.decisions.magic.using import is_at_nobody
from bolas.rules.sword_world.facts import events
from bolas.rules.sword_world.facts.knowledge import knows
from bolas.rules.sword_world.facts.state import Fight, Fighter


class SwordWorldScoring(Scoring[Fighter]):
    commands = ("attack", "cast", "use", "use_item", "tug_of_war")
    event_cost = 3

    def scores(self, state: Fight, command: Command, event: Event) -> Iterable[Score]:
        match event:
            case events.DamageTaken():
                return [Score(event.who, "damage", event.amount)]
            case events.Healed():
                return [Score(event.who, "healed", event.amount)]
            case events.BindingAdded():
                return [Score(event.who, "bound", True)]
            case events.SpellCast() | events.SpellResolved() if is_at_nobody(state, command):
                return ()
            case events.SpellCast():
                return [Score(event.target)]
            case events.SpellResolved(result="took_hold"):
                return [Score(event.target, "hit", True)]
            case events.SpellResolved(spared="not_whole"):
                return [Score(event.target, "hit", False)]
            case events.TugOfWarResolved() if isinstance(command, TugOfWar):
                won = "victim_won" if event.victim == command.actor else "holders_won"
                return [Score(command.target, "hit", event.result == won)]
        return super().scores(state, command, event)

    def is_known(self, state: Fight, who: str, side: str) -> bool:
        return knows(state, side, state[who], "identified")

    def is_effect_known(self, state: Fight, effect: Effect, side: str) -> bool:
        """Tell whether its figures are on a sheet that the side has seen, as a GM's modifier's are not."""
        source = state.combatants.get(effect.source)
        if source is None or effect.name not in source.abilities.by_name:
            return False
        return source.side == side or self.is_known(state, source.id, side)

    def as_known_to(self, state: Fight, side: str) -> Fight:
        for each in (each for each in state.combatants.values() if each.side != side):
            # That a section is down is plain to see. Any other counts as unhurt.
            hp = {section: most if each.hp[section] > 0 else 0 for section, most in each.max_hp.items()}
            abilities = each.abilities if self.is_known(state, each.id, side) else Repertoire(())
            counters = dict.fromkeys(each.counters, 0)
            state = state.with_fields(each.id, hp=hp, mp=each.max_mp, abilities=abilities, counters=counters)
        return state

    def at_their_weakest(self, state: Fight, side: str) -> Fight:
        for each in (each for each in state.combatants.values() if each.side != side):
            state = state.with_fields(each.id, hp={section: min(1, left) for section, left in each.hp.items()})
        return state
