"""The words of a reply: what happened, who is awaited, how everyone stands, and help. All pass through the view."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any

import attrs

from bolas.encounter.model.annotations import fields_of
from bolas.encounter.model.commands import GmCommand
from bolas.encounter.model.events import Event, Prompted
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.state import State
from bolas.encounter.play.referee import next_actors
from bolas.encounter.play.space import Plane, at_least, position_of
from bolas.hosts.chat_commands.spellings import ANSWER, OWN_VERBS, TRAVELS, verb_names, verb_word
from bolas.replay.story.narration import Narrator, printable, status_card, usual_states
from bolas.replay.story.views import SHEET

_FIRST_LINES, _LAST_LINES = 15, 45
_MOST_NAMED = 12


def as_text(lines: Iterable[str]) -> str:
    """Join lines, so that no name in them can forge another."""
    return "\n".join(printable(line) for line in lines if line)


def tell(narrator: Narrator, events: Iterable[Event]) -> str:
    """Return a line for each event that tells something. Of very many, the middle is left out and counted."""
    return as_text(story(narrator, events))


def story(narrator: Narrator, events: Iterable[Event]) -> list[str]:
    lines = [text for _, _, text in narrator.outline(events)]
    if (left_out := len(lines) - _FIRST_LINES - _LAST_LINES) > 1:
        lines[_FIRST_LINES:-_LAST_LINES] = [narrator.catalogue.text("say.left_out", count=left_out)]
    return lines


def ending(narrator: Narrator, lines: Sequence[str], most_characters: int) -> list[str]:
    """Return as many of the last lines as fit, after a count of the others."""
    lengths = accumulate(len(line) + 1 for line in reversed(lines))
    left_out = sum(length > most_characters for length in lengths)
    return [narrator.catalogue.text("say.left_out", count=left_out), *lines[left_out:]] if left_out else list(lines)


def awaited(narrator: Narrator, state: State[Any]) -> list[str]:
    """Say who or what the fight waits for."""
    say, state = narrator.catalogue.text, narrator.view.known(state)
    if state.prompt is not None:
        return _asked(narrator, state.prompt)
    if state.actor is not None:
        return [say("say.acting", who=state.actor, end=verb_word("end_turn", narrator.catalogue))]
    due = next_actors(narrator.view.ruleset, state)
    more = len(due[_MOST_NAMED:]) or None
    return [say("say.next", who=due[:_MOST_NAMED], more=more)] if due else []


def _asked(narrator: Narrator, prompt: Prompted) -> list[str]:
    catalogue, seen = narrator.catalogue, narrator.view.event(prompt)
    lines, verb = [narrator.question(prompt)], verb_word(ANSWER, catalogue)
    if "dice" in seen and prompt.dice:
        example = " ".join(str(index % 6 + 1) for index in range(2, 2 + min(prompt.dice, 8))) + " …" * (prompt.dice > 8)
        lines.append(catalogue.text("say.dice", verb=verb, example=example, hint=seen.get("hint")))
    elif narrator.view.sees(prompt.who):
        lines += numbered(narrator, [f"{verb} {catalogue.word('option', each)}" for each in prompt.options])
    return lines


def numbered(narrator: Narrator, lines: Sequence[str], first: int = 1) -> list[str]:
    return [narrator.catalogue.text("say.row", number=number, line=line) for number, line in enumerate(lines, first)]


def overview(narrator: Narrator, state: State[Any]) -> list[str]:
    """Return the round, and a line for each combatant."""
    say = narrator.catalogue.text
    heading = (
        say("event.fight_ended", winner=state.winner) if state.over else say("event.round_began", round=state.round)
    )
    return [heading if state.round else "", *(_at_a_glance(narrator, state, who) for who in narrator.view.ids(state))]


def _at_a_glance(narrator: Narrator, state: State[Any], who: str) -> str:
    say, card = narrator.catalogue.text, status_card(narrator, state, who, timed=True)
    parts = [*(say("say.gauge", **each) for each in card["gauges"]), *card["marks"]]
    return say("say.combatant", who=who, parts=parts)


def distances(narrator: Narrator, state: State[Any], who: str) -> str:
    """Return how far the others are from someone, the nearest first, or nothing if the fight is not in metres."""
    space, say, one = narrator.view.ruleset.space(state.options), narrator.catalogue.text, state[who]
    if not (isinstance(space, Plane) and one.is_present):
        return ""
    apart = {each.id: space.metres_between(state, one, each) for each in state.present() if each.id != who}
    others = [
        say("say.distance", who=each, metres=at_least(apart[each])) for each in sorted(apart, key=apart.__getitem__)
    ]
    return say("say.distances", who=who, position=position_of(one), others=others)


def particulars(narrator: Narrator, state: State[Any], who: str) -> list[str]:
    """Return one combatant's line, then each of their other status fields that says something."""
    status, catalogue = narrator.view.status(state, who), narrator.catalogue
    usual = usual_states(narrator.view.ruleset)
    shown = {
        "name",
        "hidden",
        "host",
        SHEET,
        *narrator.view.ruleset.marks,
        *(each["field"] for each in status_card(narrator, state, who)["gauges"]),
    }
    parts = [
        catalogue.text("say.field", field=catalogue.word("field", field), value=narrator.field(status, field))
        for field, value in status.items()
        if field not in shown and value and value != usual.get(field) and catalogue.template(f"field.{field}")
    ]
    apart = distances(narrator, state, who)
    return [_at_a_glance(narrator, state, who), " / ".join(parts), apart, *narrator.entry(status.get(SHEET, {}))]


def general_help(narrator: Narrator) -> Iterator[str]:
    """Yield how to write a line, and the verbs that the viewer may use."""
    catalogue, rules = narrator.catalogue, narrator.view.ruleset.all_rules
    names = verb_names(narrator.view.ruleset)
    of_gm = [do for do in names if do in TRAVELS or (do in rules and issubclass(rules[do].command, GmCommand))]
    yield from catalogue.text("say.help").splitlines()
    yield catalogue.text("say.verbs", verbs=[verb_word(do, catalogue) for do in names if do not in of_gm])
    if narrator.view.viewer == GM:
        yield catalogue.text("say.gm_verbs", verbs=[verb_word(do, catalogue) for do in of_gm])


def usage(narrator: Narrator, verb: str) -> str:
    """Return a verb with what may follow it, the optional things in brackets."""
    catalogue, rules = narrator.catalogue, narrator.view.ruleset.all_rules
    if verb in OWN_VERBS and verb not in rules:
        return catalogue.text(f"say.usage.{verb}")
    fields = sorted(fields_of(rules[verb].command), key=lambda field: field.kw_only)
    labels = {
        catalogue.word("argument", field.name): field.default is attrs.NOTHING
        for field in fields
        if field.name != "actor"
    }
    gaps = [f"({label})" if is_required else f"[{label}]" for label, is_required in labels.items()]
    return " ".join([verb_word(verb, catalogue), *gaps])
