"""Events, prompts and commands in words. It reads only what a view lets through, so it can leak nothing."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from typing import Any

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import Command, GmCommand, Start
from bolas.encounter.model.events import (
    ActionBegan,
    ActionRedone,
    ActionUndone,
    ActionVoided,
    EffectEnded,
    Event,
    Prompted,
)
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json, by_identity
from bolas.encounter.play.argument import Argument, Form
from bolas.encounter.play.referee import next_actors
from bolas.encounter.play.ruleset import Ruleset
from bolas.encounter.text.catalogue import LANGUAGES, Catalogue
from bolas.encounter.text.printing import printable as printable
from bolas.replay.story.views import SHEET, View

_ABOUT_AN_ACTION = (ActionUndone.type, ActionRedone.type, ActionVoided.type)
_MOST_NAMED = 5
_DEPTHS = {"round_began": 0, "fight_ended": 0, "fight_resumed": 0, "order_set": 0, "turn_began": 1}


def depth_of(event_type: str) -> int:
    """Return how deep an event's line stands: 0 for a round, 1 for a turn, 2 for the rest."""
    return _DEPTHS.get(event_type, 2)


def usual_states(ruleset: Ruleset[Any]) -> dict[str, str]:
    """Return the state of each machine that needs no remark."""
    return {machine.name: machine.states[0] for machine in ruleset.all_machines.values()}


@lru_cache(maxsize=16)
def _words_by_sheet(ruleset: Ruleset[Any], language: str) -> Callable[[Any], Mapping[str, str]]:
    # A server makes a narrator for each request.
    return by_identity(partial(ruleset.words, language))


class Narrator:
    """Tells a fight in one language, as one viewer may hear it."""

    def __init__(self, view: View, language: str = "en") -> None:
        self.view = view
        self.catalogue = Catalogue(language, prefer=view.ruleset.messages)
        # Shared, not copied: the view learns the names of those who join.
        self.catalogue.names = view.names
        self._sheets_read = 0
        self._learn_words()

    def line(self, event: Event) -> str:
        """Return an event's sentence, or "" if it has none of its own."""
        return self.sentence(self.view.event(event))

    def sentence(self, fields: Json) -> str:
        """Return the sentence for an event that has already passed through the view."""
        return self.catalogue.word("event", fields["type"], self.for_telling(fields))

    def for_telling(self, fields: Json) -> Json:
        """Return an event's fields as its sentence takes them. It adds nothing that the view does not let through."""
        self._learn_words()
        if fields["type"] == ActionBegan.type:
            return {**fields, "ruling": self._ruling(fields["command"])}
        if fields["type"] == EffectEnded.type and fields.get("keeps") and not fields.get("choice"):
            return {**fields, "goes_on": True}
        if fields["type"] in _ABOUT_AN_ACTION:
            return {**fields, "what": self.action(fields["action"])}
        sheet = self.view.sheet_of(fields.get("who", ""), fields.get("seq"))
        return fields if sheet is None else self.view.ruleset.for_telling(fields, sheet)

    def is_gm_command(self, command: Json) -> bool:
        """Tell whether a logged command is one of the GM's."""
        rule = self.view.ruleset.all_rules.get(str(command.get("do")))
        return rule is not None and issubclass(rule.command, GmCommand)

    def outline(self, events: Iterable[Event]) -> Iterable[tuple[Event, int, str]]:
        """Yield each event that has a sentence, with its depth: 0 for a round, 1 for a turn, 2 for the rest."""
        for event in events:
            text = self.line(event)
            if text:
                yield event, depth_of(event.type), text

    def question(self, prompt: Prompted) -> str:
        """Return what an open prompt asks."""
        seen = self.view.event(prompt)
        target = seen.get("target") if seen.get("target") != seen.get("who") else None
        return self.catalogue.word("prompt", "choice" if prompt.dice is None else "dice", seen | {"target": target})

    def turn(self, state: State[Any]) -> str:
        """Say whose turn it is and who is asked what, in the same words to all who may know it."""
        say, state = self.catalogue.text, self.view.known(state)
        due, prompt = next_actors(self.view.ruleset, state), state.prompt
        if prompt is not None and self.view.prompt(prompt) is not None:
            if prompt.dice is None:
                return self.question(prompt)
            seen, command = self.view.event(prompt), self.view.command_at(self.view.began_before(prompt.seq)) or {}
            # Only what every side is told of a command, so that all read the same.
            aimed = seen.get("target") or command.get("target")
            actor = command.get("actor") if command.get("actor") != prompt.who else None
            roles = {"target": aimed if aimed != prompt.who else None, "actor": actor}
            return say("whose_turn.rolls", **seen | roles)
        if state.over:
            return say("event.fight_ended", winner=state.winner)
        if state.actor is not None or len(due) == 1:
            return say("whose_turn.of", who=state.actor or due[0])
        more = len(due[_MOST_NAMED:]) or None
        return say("whose_turn.of_any", who=due[:_MOST_NAMED], more=more) if due else say("whose_turn.gm")

    def value(self, field: str, value: object) -> str:
        """Return one status field's value in words. A value that the view left out is None."""
        if value is None:
            return "?"
        if field == SHEET and isinstance(value, dict):
            return " / ".join(self.entry(value))
        if isinstance(value, list | dict):
            items = value if isinstance(value, list) else [{"key": k, "value": v} for k, v in value.items()]
            return self.catalogue.text("list.separator").join(self._entry(field, each) for each in items) or "-"
        if isinstance(value, bool):
            return self.catalogue.word("option", value)
        return self.catalogue.word(self.view.ruleset.field_kinds.get(field, field), value)

    def field(self, status: Mapping[str, object], field: str) -> str:
        """Return one field of a status in words: "none" for a figure that the combatant does not have at all."""
        if status.get(self.view.ruleset.none_unless.get(field, "")) is False:
            return self.catalogue.text("figure.none")
        return self.value(field, status.get(field))

    def command(self, command: Command) -> str:
        """Return a command as a menu would offer it."""
        return self.catalogue.word("command", command.do, self.view.ruleset.codec.write(command))

    def verb(self, do: str) -> str:
        """Return a command's name, with none of its arguments."""
        return self.catalogue.word("verb", do)

    def command_words(self, command: Command) -> dict[str, str]:
        """Return words for each key of a command by itself, for a menu that opens a key at a time."""
        fields = self.view.ruleset.codec.write(command)
        given = (key for key in fields if key not in ("do", "actor") and fields[key] not in (None, []))
        parts = {key: self.catalogue.part_of(f"command.{command.do}", key, fields) for key in given}
        return {"do": self.verb(command.do), **parts}

    def name_belongings(self, state: State[Any]) -> None:
        """Learn words for the things that commands name by an id that Bolas made up, such as bindings."""
        for who in self.view.ids(state):
            for field, kind in self.view.ruleset.named_entries.items():
                for entry in self.view.status(state, who).get(field, ()):
                    self.catalogue.words[f"{kind}.{entry['id']}"] = self.catalogue.word("entry_name", field, entry)

    def action(self, seq: int) -> str:
        """Name the action that began at an event."""
        command = self.view.command_at(seq) or {}
        if command.get("do") == Start.do:
            return self.catalogue.text("action.start")
        whose = "gm" if self.is_gm_command(command) else "actor" if "actor" in command else None
        named = whose and self._fill(f"action.by_{whose}", {**command, "label": self._label(command)})
        return named or self.catalogue.text("action.numbered", seq=seq)

    def action_around(self, prompt: Prompted) -> str:
        """Name the action that an open prompt is part of, or return "" for the start of the fight."""
        began = self.view.began_before(prompt.seq)
        return self.action(began) if {"actor", "target"} & (self.view.command_at(began) or {}).keys() else ""

    def open_command(self, fields: Json, unsettled: Iterable[str]) -> str:
        """Return a command's words with a gap for each key that is still to be given."""
        return self.catalogue.word("command", fields["do"], dict.fromkeys(unsettled, "…") | fields)

    def form(self, form: Form) -> str:
        """Return a command's words with the name of each required argument in its place."""
        gaps = {each.name: f"[{self.argument(each)}]" for each in form.arguments if each.required}
        return self.catalogue.word("command", form.do, gaps)

    def argument(self, argument: Argument) -> str:
        """Return what to call an open argument."""
        return self.catalogue.word("argument", argument.name)

    def option(self, argument: Argument, option: object) -> str:
        """Return one of an open argument's options in words."""
        if isinstance(option, Mapping):
            return self.catalogue.text("argument_option.section_of", **option)
        if argument.kind == "targets" or argument.option_kind == "combatant":
            return self.view.names.get(str(option), str(option))
        kind = argument.option_kind or argument.name
        if self.catalogue.template(f"argument_option.{kind}"):
            return self.catalogue.text(f"argument_option.{kind}", value=option)
        return self.catalogue.word(kind, option)

    def summary_fields(self, statuses: Mapping[str, Mapping[str, object]]) -> list[str]:
        """Return the columns of a table of these statuses, without any optional one that would say nothing."""
        ruleset = self.view.ruleset
        usual = usual_states(ruleset)
        telling = (
            field
            for field in ruleset.summary_if_any
            if any(each.get(field) and each[field] != usual.get(field) for each in statuses.values())
        )
        return [*ruleset.summary, *telling]

    def entry(self, sheet: Json) -> list[str]:
        """Return a revealed sheet in words, by the game's `sheet.<key>`: a line for each figure, or each of a list."""
        lines = (
            self.catalogue.word(SHEET, key, {**sheet, "value": each})
            for key, value in sheet.items()
            if self.catalogue.template(f"{SHEET}.{key}")
            for each in _entries(value)
        )
        return list(filter(None, lines))

    def abilities(self, state: State[Any], who: str) -> list[Json]:
        """Return the `label`, `names` and `summary` of each of someone's abilities, for their own side."""
        self._learn_words()
        is_own = self.view.is_own(state[who].sheet)
        told = self.view.ruleset.described(state, who, self.catalogue.language) if is_own else []
        word = self.catalogue.word
        return [{"label": word("effect", names[0]), "names": [*names], "summary": summary} for names, summary in told]

    def _ruling(self, command: Json) -> object:
        """Return what the line of a command says: its reason, or else what the GM did. A combatant's has none."""
        # The table's page gives this where the GM typed no reason, and it says nothing.
        is_stock = "reason" in command and command["reason"] in (
            Catalogue(each).text("action.by_gm") for each in LANGUAGES
        )
        if (command.get("reason") and not is_stock) or not self.is_gm_command(command):
            return command.get("reason")
        return self._label(command) or self._fill("action.ruling", command) or self.catalogue.text("action.ruling")

    def _label(self, command: Json) -> str:
        """Return a logged command as a menu would offer it, or "" if that takes what the viewer may not see."""
        code, actor = f"command.{command.get('do')}", command.get("actor")
        is_whole = self.view.sees(actor if isinstance(actor, str) else None)
        return self._fill(code, command) if is_whole or self.catalogue.needs(code) <= command.keys() else ""

    def _fill(self, code: str, command: Json) -> str:
        try:
            return self.catalogue.text(code, **command).strip() if self.catalogue.template(code) else ""
        except (TypeError, ValueError):
            # A logged command is plain JSON, so in a forged log it can hold anything.
            return ""

    def _learn_words(self) -> None:
        for sheet in self.view.sheets[self._sheets_read :]:
            self.catalogue.words |= _words_by_sheet(self.view.ruleset, self.catalogue.language)(sheet)
        self._sheets_read = len(self.view.sheets)

    def _entry(self, field: str, entry: object) -> str:
        """Tell one entry of a list or table, by the game's `entry.<field>` where it has one."""
        if not isinstance(entry, dict):
            return self.value(field, entry)
        if self.catalogue.template(f"entry.{field}"):
            return self.catalogue.word("entry", field, entry)
        if entry.keys() == {"key", "value"}:
            return f"{entry['key']} {self.value(field, entry['value'])}"
        return self.value(field, entry)


def _entries(value: object) -> Iterator[object]:
    if isinstance(value, dict) and all(isinstance(each, dict) for each in value.values()):
        yield from ({"key": key, **each} for key, each in value.items())
    elif isinstance(value, list):
        yield from value
    elif value:
        yield value


def narrate(encounter: Encounter, *, after: int = 0, viewer: str = GM, language: str = "en") -> str:
    """Return a fight's story, a line for each event that tells something, safe to print."""
    narrator = Narrator(View.of(encounter, viewer), language)
    return "\n".join("  " * depth + printable(text) for _, depth, text in narrator.outline(encounter.events(after)))


def spell_out(narrator: Narrator, fields: Json) -> str:
    """Return an event's sentence, also for a roll or choice, which the narration leaves to the event after it."""
    return narrator.sentence(fields) or text_if_any(narrator.catalogue, f"unspoken.{fields['type']}", fields)


def text_if_any(catalogue: Catalogue, code: str, values: Json) -> str:
    """Return a text, or "" where the catalogue has none."""
    return catalogue.text(code, **values) if catalogue.template(code) else ""


def status_card(narrator: Narrator, state: State[Any], who: str, *, timed: bool = False) -> Json:
    """Return what the viewer may see on a combatant's card: `down`, `gauges`, `marks` and `nature`.

    If it is `timed`, an effect's mark has its amount and the rounds that it has left.
    """
    view, combatant = narrator.view, state[who]
    status = view.status(state, who)
    gauges = view.ruleset.gauges(state, who) if view.is_own(combatant.sheet) else ()
    return {
        "down": not combatant.active,
        "gauges": [
            {"field": field, "label": part or narrator.catalogue.word("field", field), "value": value, "most": most}
            for field, part, value, most in gauges
        ],
        "marks": list(_marks(narrator, status, _lasting(narrator, state, who) if timed else None)),
        "nature": view.nature(state, who, status),
    }


def _lasting(narrator: Narrator, state: State[Any], who: str) -> list[str]:
    write, is_own = narrator.view.ruleset.codec.write, narrator.view.is_own(state[who].sheet)
    told = (
        narrator.catalogue.text(
            "lasting.mark",
            name=each.zone.ability if each.zone else each.name,
            sections=each.sections if len(narrator.view.ruleset.belongings(state, who).get("section", ())) > 1 else (),
            modifiers=[write(one) for one in each.modifiers if is_own],
            rounds=None if each.expires is None else max(0, each.expires - state.round),
        )
        for each in state[who].effects_in_force()
        # A maker who stands in their own zone bears its mark already.
        if not (each.zone and state[who].castings(each.zone.ability))
    )
    return list(told)


def _marks(narrator: Narrator, status: Json, lasting: list[str] | None) -> Iterator[str]:
    catalogue = narrator.catalogue
    usual = usual_states(narrator.view.ruleset)
    if status["turn"] == "gone":
        yield narrator.value("turn", "gone")
        return
    for field in ("hidden", *narrator.view.ruleset.marks):
        value = status.get(field)
        if not value or value == usual.get(field):
            continue
        if field == "effects" and lasting is not None:
            yield from lasting
            continue
        for each in value if isinstance(value, list) else [value]:
            if catalogue.template(f"mark.{field}"):
                yield catalogue.word("mark", field, {"value": each})
            else:
                yield catalogue.word("field", field) if each is True else narrator.value(field, each)
