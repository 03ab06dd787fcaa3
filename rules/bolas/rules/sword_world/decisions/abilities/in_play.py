"""Sword World's side of the language: sections, declarations, holds, held hands and the imposed states."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from bolas.encounter.abilities.language import E
from bolas.encounter.authoring import (
    ANY_MOMENT,
    Condition,
    Effect,
    InPlay,
    Language,
    Moment,
    Refused,
    Term,
    by_identity,
    changed,
    limits,
    normal_name,
    since,
    total_of,
)
from bolas.rules.sword_world.decisions.abilities.names import ALIASES, CONDITIONS, FIGURES, is_guarded
from bolas.rules.sword_world.decisions.space import space_of
from bolas.rules.sword_world.facts.abilities.definition import Ability
from bolas.rules.sword_world.facts.abilities.primitives import (
    AS_IT_BEGINS,
    CHOSE,
    CHOSEN,
    UNDER,
    Add,
    Base,
    Conditional,
    Forbid,
    Grant,
    Hold,
    Multiply,
    Permission,
    Spread,
    Trigger,
)
from bolas.rules.sword_world.facts.abilities.usage import WIDEST
from bolas.rules.sword_world.facts.basics.names import CIRCUMSTANCES, CLASSES, CLASSIFICATIONS, FIRST_RACES, STATES
from bolas.rules.sword_world.facts.events import AwarenessChanged
from bolas.rules.sword_world.facts.granting import Granted, grant
from bolas.rules.sword_world.facts.machines import AWARENESS, IMPOSED
from bolas.rules.sword_world.facts.sheet_parts import Listed
from bolas.rules.sword_world.facts.sheets import Character
from bolas.rules.sword_world.facts.state import HAND, HOLD, Fight, Fighter, stunt_lacking
from bolas.rules.sword_world.versions.abilities import is_spared
from bolas.rules.sword_world.versions.corrections import BASES_FOR_EVERY_CHECK, CASTINGS_APART, ONE_TERM_FOR_AN_EFFECT

_AIMING = ("aim_into_skirmish", "aim_past_skirmish", "converge", "spare_bystanders")
NO_METAMAGIC = "no_metamagic"
_HELPLESS = (Add(add=(-4,), to=("evasion",)),)
_EFFECTS_OF = {
    "paralysed": _HELPLESS,
    "petrified": _HELPLESS,
    "silenced": (Forbid(forbid="cast", refusal="silenced"),),
    "unseen": (Add(add=(-4,), to=("accuracy_against",), known=True),),
    "blinded": (Add(add=(-4,), to=("accuracy", "evasion")),),
    "rooted": (Forbid(forbid="move"),),
}


def _magic_power(scope: InPlay[Any], who: Fighter) -> int:
    power: int = FIGURES["magic_power"](scope, who)
    # A bonus to Magic Power is worked out from the sheet's, so that it cannot turn on itself.
    if "magic_power" in getattr(scope.effect, "to", ()):
        return power
    bonus = total_of(added(scope.state, who, "magic_power", moment=scope.moment))
    return max(0, power + bonus) if bonus else power


def _distance(scope: InPlay[Any], who: Fighter) -> int:
    metres = LANGUAGE.metres_between(scope.state, scope.holder, who)
    return int(min(metres, limits.NUMBER))


def _is_airborne(scope: InPlay[Any], who: Fighter) -> bool:
    if who.mount and _is_airborne(scope, scope.state[who.mount]):
        return True
    is_up = CONDITIONS["flying"](scope, who) or (
        may(scope.state, who, "fly") and who.posture != "prone" and not CONDITIONS["wing_down"](scope, who)
    )
    return bool(is_up) and not in_play(scope.state, who, Forbid, about=("fly",))


class SwordWorldLanguage(Language[Fighter]):
    figures = {**FIGURES, "magic_power": _magic_power, "distance": _distance}  # noqa: RUF012
    conditions, aliases = {**CONDITIONS, "airborne": _is_airborne}, ALIASES
    circumstances = CIRCUMSTANCES.names
    spellings = {**CLASSES.names, **CLASSIFICATIONS.names, **FIRST_RACES, **STATES.names}  # noqa: RUF012
    classes = CLASSES.names
    stores = ("mp", "hp")
    states = (
        Condition(AWARENESS, event=AwarenessChanged),
        *(Condition(each, _EFFECTS_OF[each.states[1]]) for each in IMPOSED),
    )

    def own(self, scope: InPlay[Any], who: Fighter, name: str, is_test: bool) -> int:
        """Return a counter, or what a group's own class, school, element or race means here."""
        if name in who.abilities.counters:
            return super().own(scope, who, name, is_test)
        if scope.left is not None and scope.left.choice and name == normal_name(CHOSE + scope.left.choice):
            return True
        if is_test and any(name == normal_name(UNDER + each.name) for each in who.effects):
            return True
        sheet = who.sheet
        levels = {normal_name(key): each for key, each in (getattr(sheet, "classes", None) or {}).items()}
        if not is_test or (name in levels and name not in map(normal_name, sheet.magic or ())):
            return int(levels.get(name, 0))
        race = [sheet.race] if isinstance(sheet, Character) else []
        return name in map(normal_name, (*scope.moment.circumstances, *race))

    def as_ability(self, state: str) -> Granted:
        return grant(Listed(name=state), Ability())

    def metres_between(self, state: Fight, one: Fighter, other: Fighter) -> float:
        return space_of(state).metres_between(state, one, other)

    def is_in_force(self, state: Fight, holder: Fighter, granted: Granted, effect: Any, section: str | None) -> bool:
        own, ability = granted.entry.section, granted.ability
        if holder.sheet.owner and stunt_lacking(state, holder, granted):
            return False
        if granted.entry.guards and is_lost(holder, granted):
            return False
        if own is not None and not ((ability.whole_body or section in (None, own)) and holder.stands_by(own)):
            return isinstance(effect, Trigger) and effect.at == "fallen"
        # After the fight there is no turn to declare in, and a spell may take several targets without.
        if not ability.declared or (state.over and isinstance(effect, Spread)):
            return True
        return any(
            (each.feat, each.state) == (granted.name, "declared")
            and each.section in (None, own or section or each.section)
            for each in holder.declared
        )

    def left_on(
        self, state: Fight, holder: Fighter, section: str | None = None
    ) -> list[tuple[Fighter, Any, list[Effect]]]:
        left = super().left_on(state, holder, section)
        # Several holds of one kind do not add up.
        for name, who in {each.detail: each.owner for each in holder.bindings if each.location == HOLD}.items():
            if granted := state[who or ""].abilities.by_name.get(name or ""):
                left.append((state[who or ""], granted, [Effect(granted.name, who or "")]))
        return left

    def lasting_on(
        self, state: Fight, holder: Fighter, question: tuple[type[E], tuple[str, ...]], moment: Moment
    ) -> Iterator[InPlay[E]]:
        section = moment.section
        for owner, granted, left in self.left_on(state, holder, section):
            lasting = owner.abilities.lasting[granted.name][question]
            if not lasting or is_spared(holder, granted.name, section):
                continue
            # What a section declares is on that section alone.
            own = [link.detail for link in owner.linked(granted.name) if link.detail] if owner.id == holder.id else []
            if own and section not in (None, *own):
                continue
            is_tallied = granted.ability.stacks and not state.has(CASTINGS_APART)
            stacks = holder.uses_of(granted.name) if is_tallied else len(left)
            for _, effect in lasting:
                if not own and is_modifier(effect, granted):
                    continue
                if any(each.choice for each in left) and turns_on_the_choice(effect):
                    for choice in dict.fromkeys(each.choice for each in left):
                        like = [each for each in left if each.choice == choice]
                        yield InPlay(
                            self.names, state, moment, effect, granted, owner, holder, None, like[-1], len(like)
                        )
                else:
                    stacks = 1 if granted.ability.apart else stacks
                    yield InPlay(self.names, state, moment, effect, granted, owner, holder, None, left[-1], stacks)

    def from_another(
        self, state: Fight, owner: Fighter, holder: Fighter, question: tuple[type[E], tuple[str, ...]], moment: Moment
    ) -> list[InPlay[E]]:
        found = super().from_another(state, owner, holder, question, moment)
        if owner.links and any(link.kind == HAND and link.other == holder.id for link in owner.links):
            shared = (pair for pair in owner.abilities.auras[question] if pair[1].shared)
            found[:0] = (InPlay(self.names, state, moment, each, granted, owner, holder) for granted, each in shared)
        return found

    def refusal(self, forbidding: InPlay[Any], holder: Fighter) -> Refused:
        if forbidding.effect.forbid == "being_attacked" and not forbidding.effect.refusal:
            return Refused("out_of_reach_behind", who=holder.id, ability=forbidding.granted.name)
        return super().refusal(forbidding, holder)


LANGUAGE = SwordWorldLanguage()
in_play, check_allowed = LANGUAGE.in_play, LANGUAGE.check_allowed


def has_footing(state: Fight, fighter: Fighter) -> bool:
    """Tell whether poor ground is nothing to someone."""
    scope = scope_of(state, fighter, LANGUAGE.as_ability("airborne"))
    return fighter.submerged or may(state, fighter, "sure_footed") or _is_airborne(scope, fighter)


def scope_of(
    state: Fight, user: Fighter, granted: Granted, moment: Moment = ANY_MOMENT, value: int | None = None
) -> InPlay[Any]:
    """Return the scope of an ability's use or declaration, with any `value` that its user chose."""
    chosen = None if value is None else Effect(granted.name, user.id, value=value)
    return InPlay(LANGUAGE.names, state, moment, granted.ability.use, granted, user, left=chosen)


def in_play_anywhere(state: Fight, fighter: Fighter, kind: type[E]) -> bool:
    """Tell whether any effect of a kind could apply to a combatant, in some circumstances or other."""
    return bool(in_play(state, fighter, kind, whenever=True))


def taking_part(state: Fight, fighter: Fighter, moment: Moment) -> list[InPlay[Conditional]]:
    """Return the effects that bear on an attack or a spell, whether or not it does any damage."""
    return in_play(state, fighter, Conditional, moment.with_also(damage_dealt=1))


def is_asked_about(state: Fight, *names: str) -> bool:
    return not LANGUAGE.asked_in(state).isdisjoint(names)


def left_on(state: Fight, fighter: Fighter) -> list[tuple[Fighter, Granted]]:
    """Return the abilities whose lasting part is on a combatant, as an effect or a hold, each with its owner."""
    return [(owner, granted) for owner, granted, _ in LANGUAGE.left_on(state, fighter)]


def hangs_on_guards(granted: Granted) -> bool:
    """Tell whether an ability has `guards`, and does not itself say what follows from their fall."""
    return bool(granted.entry.guards) and names_in(granted.ability).isdisjoint(("guarded", "guards"))


def is_lost(holder: Fighter, granted: Granted) -> bool:
    return hangs_on_guards(granted) and not is_guarded(holder, granted.entry)


def is_modifier(effect: object, granted: Granted) -> bool:
    """Tell whether a lasting effect is a plain change to figures, which the log then spells out as modifiers."""
    if isinstance(effect, Add) and not AS_IT_BEGINS.isdisjoint(effect.to):
        return True
    is_plain = isinstance(effect, Add) and not (effect.is_conditional or effect.who or effect.best_of)
    triggers = (each for each in granted.ability.effects if isinstance(each, Trigger))
    return is_plain and not any(isinstance(verb, Hold) for each in triggers for verb in each.do)


names_in: Callable[[Any], frozenset[str]] = LANGUAGE.reads
"""Returns every name in the expressions of an ability, or of any part of one."""


@by_identity
def turns_on_the_choice(effect: Any) -> bool:
    """Tell whether a lasting effect differs with the choice that it was left with, other than as a modifier."""
    named = (*getattr(effect, "imbue", ()), getattr(effect, "lends", None), *names_in(effect))
    elements = (getattr(each, "element", None) for each in getattr(effect, "do", ()))
    return any(each == CHOSEN or str(each).startswith(CHOSE) for each in (*named, *elements))


def permitting(
    state: Fight, fighter: Fighter, permission: Permission, moment: Moment = ANY_MOMENT
) -> list[InPlay[Grant]]:
    """Return each effect that gives a combatant a permission."""
    return in_play(state, fighter, Grant, moment, (permission,))


def may(state: Fight, fighter: Fighter, permission: Permission, moment: Moment = ANY_MOMENT) -> bool:
    found = in_play(state, fighter, Grant, moment, (permission,))
    return bool(found) and not (permission in _AIMING and in_play(state, fighter, Forbid, moment, ("aim",)))


def multiples(state: Fight, user: Fighter, moment: Moment) -> dict[str, tuple[int, str]]:
    """Return by how much a spell's reach, duration or rolls are multiplied, each with its ability."""
    found: dict[str, tuple[int, str]] = {}
    for each in in_play(state, user, Multiply, moment):
        what, name = each.effect.multiply, each.granted.name
        times = {declared.feat: declared.times for declared in user.declared}.get(name) or 2
        if what == "radius":
            times = min(times, 1 + WIDEST - (moment.figure("circle") or WIDEST))
        if what == "mp_cost" or (what != "damage" and times > 1 and NO_METAMAGIC not in moment.circumstances):
            found[what] = times, name
    return found


def added(
    state: Fight, fighter: Fighter, *stats: str, moment: Moment = ANY_MOMENT, between: Sequence[Term] = ()
) -> list[Term]:
    """Return all that is added to some figures: by declared feats, `between`, by modifiers, and by other abilities."""
    found = in_play(state, fighter, Add, moment, stats)
    if not (found or fighter.effects):
        return list(between)
    declared: list[Term] = []
    others: list[Term] = []
    found = [each for each in found if not (each.effect.part and each.holder.is_bound("special", each.effect.part))]
    rivals = sorted((each for each in found if each.effect.best_of), key=lambda each: each.total(each.effect.add))
    best = {each.effect.best_of: each for each in rivals}
    for each in found:
        effect, value = each.effect, each.total(each.effect.add)
        if best.get(effect.best_of, each) is each and (value or all(isinstance(part, int) for part in effect.add)):
            owner = moment.opponent if effect.known and moment.opponent else fighter
            (declared if each.granted.ability.declared else others).append(each.term(value, owner.id, effect.term))
    terms = fighter.effect_terms(*stats, section=moment.section) if fighter.effects else ()
    modifiers = (each for each in terms if not is_spared(fighter, each.label, moment.section))
    return [*declared, *between, *_one_for_each_name(state, modifiers), *others]


@since(ONE_TERM_FOR_AN_EFFECT)
def _one_for_each_name(state: Fight, terms: Iterable[Term]) -> list[Term]:
    """Add up what one effect does to a check several times over, as to all action checks and to Evasion."""
    merged: dict[str | None, Term] = {}
    for term in terms:
        earlier = merged.get(term.label)
        merged[term.label] = changed(term, value=earlier.value + term.value) if earlier else term
    return list(merged.values())


def best_base(state: Fight, fighter: Fighter, usual: Term, moment: Moment = ANY_MOMENT) -> Term:
    """Return a check's usual standard value, or a better one that an ability gives."""
    bases = in_play(state, fighter, Base, moment, (usual.code,))
    offered = [each.term(each.total(each.effect.base), fighter.id, each.effect.term) for each in bases]
    return max([usual, *offered], key=lambda term: term.value)


standard_term = since(BASES_FOR_EVERY_CHECK)(best_base)
