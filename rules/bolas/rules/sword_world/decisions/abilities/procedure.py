"""The places where an ability that needs code can step in. The rules call every procedure there, and name none."""

from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar, Literal

from bolas.encounter.authoring import ANY_MOMENT, Command, InPlay, Moment, Refused, Rule, Term, frozen
from bolas.rules.sword_world.decisions.abilities.in_play import in_play
from bolas.rules.sword_world.facts.abilities.definition import procedure_names
from bolas.rules.sword_world.facts.abilities.primitives import Runs
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.state import Fight, Fighter, Res


@frozen
class TwoDice:
    """The faces as they finally lie, and a `bonus` on them with the code of its term."""

    faces: tuple[int, ...]
    bonus: int = 0
    bonus_code: str = ""

    def terms(self, who: str) -> list[Term]:
        bonus = [Term(self.bonus_code, self.bonus, who)] if self.bonus else []
        return [Term("dice", sum(self.faces), who, faces=self.faces), *bonus]

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus


class Procedure:
    """An ability that needs code. Subclass it in a file of its own under `procedures`, and grant it by its `name`."""

    name: ClassVar[str]
    rules: ClassVar[Sequence[Rule[Fighter, Any]]] = ()
    """The commands that it brings."""
    names_ally: ClassVar[bool] = False
    """Whether declaring it takes an ally as its target."""
    is_used_by_name: ClassVar[bool] = False
    """Whether `use` with the ability's name stands for its first command."""

    def __init_subclass__(cls) -> None:
        PROCEDURES[cls.name] = cls()
        stepping_in.cache_clear()

    def after_two_dice(self, res: Res, who: str, dice: TwoDice, purpose: str, topic: str | None) -> TwoDice:
        """Return 2d as they count, before anything follows from them."""
        return dice

    def stand_in(self, res: Res, attacker: str, target: str) -> str | None:
        """Return who takes an attack in the target's place, if anyone does."""
        return None

    def meet_attack(self, res: Res, who: str, moment: Moment, accuracy: int) -> Literal["won", "lost"] | None:
        """Meet an attack some other way than by Evasion, given its Accuracy's rank, and say how that went."""
        return None

    def declared(self, res: Res, who: str, granted: Granted) -> None:
        """Act as an ability that runs this procedure is declared."""

    def turn_began(self, res: Res, who: str) -> None:
        """Act as someone's turn begins."""

    def fell(self, res: Res, who: str) -> None:
        """Act as someone is knocked down or out."""

    def before_time_passes(self, res: Res, who: str, rounds: int) -> None:
        """Act on rounds that go by outside the turn order. The round after them begins like a turn."""

    def after_action(self, res: Res, command: Command) -> None:
        """Bring whatever follows from the state up to date."""


PROCEDURES: dict[str, Procedure] = {}


@cache
def stepping_in(hook: str) -> list[Procedure]:
    """Return the procedures that do anything at one of the hooks, for those that are called at every blow or turn."""
    return [each for each in PROCEDURES.values() if getattr(type(each), hook) is not getattr(Procedure, hook)]


def procedures_of(granted: Granted) -> list[Procedure]:
    """Return the procedures that an ability may run."""
    return [PROCEDURES[name] for name in procedure_names(granted.ability)]


def runs(state: Fight, fighter: Fighter, procedure: str, moment: Moment = ANY_MOMENT) -> list[InPlay[Runs]]:
    """Return each effect that gives a combatant a procedure."""
    return in_play(state, fighter, Runs, moment, (procedure,))


def uses_left(state: Fight, fighter: Fighter, procedure: str) -> int:
    found = runs(state, fighter, procedure)
    return max(0, sum(each.effect.daily or 0 for each in found) - fighter.uses_spent.get(procedure, 0)) if found else 0


def is_minor(state: Fight, fighter: Fighter, procedure: str) -> bool:
    return [each.effect.action for each in runs(state, fighter, procedure) if each.effect.action][-1:] == ["minor"]


def check_has(state: Fight, who: str, procedure: str) -> None:
    if not runs(state, state[who], procedure):
        raise Refused("no_such_trait", who=who, ability=procedure)


def check_use_left(state: Fight, who: str, procedure: str) -> None:
    check_has(state, who, procedure)
    if not uses_left(state, state[who], procedure):
        raise Refused("no_uses_left", who=who, ability=procedure)
