"""Puts clauses together as verbs and lasting effects, for an action and an always-on skill alike."""

from collections.abc import Callable, Collection, Sequence

from bolas.encounter.authoring import Json
from bolas.rules.sword_world.decisions.rolls.checks import FIXED_ROLL
from bolas.rules.sword_world.facts.abilities.primitives import CHOSEN
from bolas.rules.sword_world.facts.basics.names import SCORES
from bolas.rules.sword_world.ytsheet.skills.clauses import Clause, Place, Unclear, joined
from bolas.rules.sword_world.ytsheet.skills.filling import Filling, Play, Written, present
from bolas.rules.sword_world.ytsheet.skills.grammar import pattern
from bolas.rules.sword_world.ytsheet.skills.headings import Check
from bolas.rules.sword_world.ytsheet.skills.prose import WITHOUT_LIMIT, Prose

_MOST_TRIES = 24
_ON_ITS_TURN = ("hit", "fallen")


def value_of(sheet: Filling, check: Check) -> int | None:
    # A number that stands alone in a heading is the fixed value.
    if check.fixed is None and check.standard is not None:
        return check.standard - FIXED_ROLL
    return sheet.standard_value(check.standard, check.fixed)


def settled(prose: Prose, read: Callable[[Collection[Place], bool], Play | None]) -> Play | None:
    """Read again and again, without the phrases that are unclear and the sentences that are in doubt, until none is.

    `read` takes the phrases to leave, and whether it may play any outcome.
    """
    banned: set[Place] = set()
    aside: set[int] = set()
    is_changed = False
    for _ in range(_MOST_TRIES):
        prose.start_over(frozenset(aside))
        try:
            play = read(banned, not is_changed)
        except Unclear as error:
            banned.add(error.place)
            continue
        unplayed = prose.unplayed()
        # What follows a condition that is not played may hang on it.
        opening = [
            at for at in unplayed if prose.is_conditional(at) and not pattern("on_its_use").search(prose.whole[at])
        ]
        doubtful = {*prose.doubtful(), *(at for at in prose.with_outcomes if opening and at > opening[0])} - aside
        if not doubtful and (is_changed or not prose.leaves("changes_it")):
            return play
        is_changed = is_changed or prose.leaves("changes_it")
        aside |= doubtful
    return None


def sections_of(
    sheet: Filling, written: Written, prose: Prose, clauses: Sequence[Clause], *, goes_on: bool
) -> tuple[str, ...]:
    """Return the sections that the monster's own clauses name. A later one that `goes_on` may name none."""
    own = [each for each in clauses if each.party == "self"]
    named = [sheet.named_by(prose.whole[each.place[0]], by_attack=is_of_attacks(each)) for each in own]
    for each, sections in zip(own, named, strict=True):
        if (sections or written.sections) != (named[0] or written.sections) and (sections or not goes_on):
            raise Unclear(each.place)
    return named[0] if named else ()


def on_sections(sheet: Filling, written: Written, named: Sequence[str]) -> Json:
    """Return the key that keeps what a monster leaves on itself to the sections named, or to the skill's own."""
    is_own = 0 < len(written.sections) < len(sheet.places.ids) and tuple(named) in ((), written.sections)
    return present({"in_sections": ["own"] if is_own else list(named)})


def is_of_attacks(clause: Clause) -> bool:
    return any(each.keys() & {"imbue", "pierce"} for each in clause.effects)


def verbs_of(clauses: Sequence[Clause], who: str | None, dealt: str = "") -> list[Json]:
    """Return the verbs of some clauses, with `who` on the monster's own. A drain takes the harm before or `dealt`."""
    verbs: list[Json] = []
    for clause in clauses:
        for verb in clause.do:
            harms = [each for each in verbs if "harm" in each and "who" not in each]
            if "drains" in verb and (clause.when or bool(harms) == bool(dealt)):
                raise Unclear(clause.place)
            if verb.get("drains") == "mp" and not harms:
                raise Unclear(clause.place)
            if "drains" in verb and harms:
                harms[-1] |= verb
                continue
            whose = who if clause.party == "self" else None
            if "gain" in verb and clause.party == "target":
                # With no `who`, a gain is its owner's.
                whose = "self" if clause.recurs else "targets"
            verb = {"heal": dealt} if "drains" in verb else verb
            verbs.append(present({**verb, "who": whose, "when": joined(clause.when)}))
    return [{key: each for key, each in verb.items() if each is not False} for verb in verbs]


def take_lasting(
    prose: Prose, clauses: Sequence[Clause], *, is_contested: bool, is_weak: bool = False
) -> tuple[Json, Json]:
    """Return the verb that leaves some clauses on someone, and the skill's keys for them. All share their terms."""
    first = clauses[0]
    for each in clauses:
        if (each.party, each.event, each.when) != (first.party, first.event, first.when) or (
            each.recurs and each.effects
        ):
            raise Unclear(each.place)
    lasting = [effect for each in clauses for effect in each.effects]
    lasting += (
        {"at": each.recurs.says["recurs"], "do": verbs_of([each._replace(when=())], None)}
        for each in clauses
        if each.recurs
    )
    is_own, is_own_turn = first.party == "self", first.event is None or first.event.says["at"][0] in _ON_ITS_TURN
    for at, _ in prose.find("duration"):
        if at not in prose.with_outcomes:
            prose.doubt(at, "more_than_filler")
    is_brief = is_own and prose.take("next_turn" if is_own_turn else "through_next_turn")
    rounds = 1 if is_brief else prose.take_rounds()
    sleeps = {"impose": "asleep"} in lasting
    scores = [each["to"] for each in lasting if each.get("to") in SCORES.names]
    # Petrifaction wears one score away for good. What comes when that is gone is left to the GM.
    petrifies = len(scores) == len(lasting) and prose.says("petrifying")
    is_either = petrifies and len(scores) > 1
    # An escape is a Major Action, against the success value that was not resisted.
    is_escapable = (
        is_contested and not is_own and {"forbid": "major_action"} not in lasting and prose.take("de_bonding")
    )
    has_an_end = rounds or prose.take("for_good") or petrifies or (sleeps and is_weak) or is_escapable
    if (is_either and first.event) or not has_an_end:
        raise Unclear(first.place)
    stacks = prose.take_stacks(max(abs(each["add"]) if isinstance(each.get("add"), int) else 0 for each in lasting))
    if stacks and any("add" not in each for each in lasting):
        raise Unclear(first.place)
    charges, choices, stacks = None, scores * is_either, stacks or (WITHOUT_LIMIT if petrifies else None)
    lasting = [lasting[0] | {"to": CHOSEN}] if is_either else lasting
    if rounds and not is_own_turn:
        # What begins in another's turn is timed by its bearer's, or it might end before that has come.
        lasting.append({"at": "turn_end", "do": [{"spends": 1}]})
        charges, rounds = (rounds + (not is_own) if rounds > 1 or not is_own else None), None
    leaves = {"leaves": True, "rounds": rounds, "who": "self" if is_own else None}
    waking = {"ends": ["loss"], "woken_by": "major"} if sleeps and is_weak else {}
    return present({**leaves, "when": joined(first.when)}), {
        "lasting": lasting,
        "stacks": stacks,
        "charges": charges,
        "choices": choices,
        "escapable": True if is_escapable else None,
        **waking,
    }


def take_failure(prose: Prose, check: Check, clauses: Sequence[Clause]) -> None:
    """Claim "if it fails to resist", unless damage follows that resisting would only halve."""
    halved = [each.place for each in clauses if check.result != "neg" and any("harm" in verb for verb in each.do)]
    names = (*["if_it_hits"] * (check.resisted_by == "evasion"), "failing")
    for name in names if check.result in ("neg", "half") else ():
        for at, match in list(prose.find(name)):
            if not any(place > (at, match.start()) for place in halved):
                prose.claim(at, match)


def elements_in(clauses: Sequence[Clause]) -> list[str]:
    return list(dict.fromkeys(verb["element"] for each in clauses for verb in each.do if "element" in verb))
