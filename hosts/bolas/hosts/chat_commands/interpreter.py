"""Works out what a line asks for, from one speaker, as the fight now stands. It changes nothing."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.annotations import outlines_of
from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.values import changed, frozen
from bolas.encounter.play.referee import next_actors
from bolas.encounter.play.space import Plane
from bolas.encounter.text.catalogue import LANGUAGES
from bolas.encounter.text.errors import BolasError, InvalidInput
from bolas.encounter.text.names import suggest
from bolas.hosts.chat_commands import bearings
from bolas.hosts.chat_commands.lexicon import SECTION, TARGET, TARGETS
from bolas.hosts.chat_commands.matching import Candidate, Matcher
from bolas.hosts.chat_commands.spellings import PREVIEW, is_small_talk, leading_verb, verb_word, verbs, with_verb_first
from bolas.hosts.chat_commands.words import Fit, Word, fit, is_one_phrase, joined, number_in, typable, words_in
from bolas.hosts.odds import catch_text
from bolas.replay.story.narration import Narrator

_LONGEST_NAME = 8
_MOST_NAMED = 12


@frozen
class Line:
    """A line's `text` in parts: its `verb` if it has one, whom its `@` may name, and its other `words`."""

    text: str
    verb: str | None
    actors: tuple[str, ...]
    words: tuple[Word, ...]


class Interpreter:
    """Hears the lines of a narrator's viewer. One who `plays` a combatant, or has a `seat`, acts for no other."""

    def __init__(
        self, encounter: Encounter, narrator: Narrator, plays: str | None = None, seat: Sequence[str] | None = None
    ) -> None:
        self._encounter = encounter
        self._narrator = narrator
        self._view = narrator.view
        self._plays = plays
        self._seat = seat
        self._matchers: dict[tuple[str, str | None], Matcher] = {}

    @property
    def _ids(self) -> list[str]:
        return self._view.ids(self._encounter.state)

    @cached_property
    def narrators(self) -> list[Narrator]:
        """A narrator for each language, the reply's first."""
        others = (Narrator(self._view, each) for each in LANGUAGES if each != self._narrator.catalogue.language)
        return [self._narrator, *others]

    def parse(self, text: str) -> Line:
        """Find a line's verb and actor."""
        words = [self._unless_a_name(each) for each in words_in(text)]
        marked = [index for index, word in enumerate(words) if word.is_actor or word.key == "actor"]
        if len(marked) > 1:
            raise InvalidInput("say_two_actors")
        actors: list[str] = []
        for start in marked:
            spans = [words[start:end] for end in range(min(len(words), start + _LONGEST_NAME), start, -1)]
            named = [(span, *self._best(joined(span))) for span in spans if is_one_phrase(span)]
            # A whole name ends where it ends, and a part of one is as long as it can be.
            span, _, actors = min(
                named, key=lambda each: (each[1] != Fit.EXACT, not each[2], not each[2] and len(each[0]))
            )
            actors = actors or self.combatants_named(joined(span))
            del words[start : start + len(span)]
        return self._line(text, tuple(actors), words)

    def previewed(self, line: Line) -> list[str]:
        """Return whom the command after `preview` would catch, for each thing that it may mean."""
        inner, side = self._line(line.text, line.actors, line.words), self._view.viewer
        if inner.verb not in self._encounter.ruleset.all_rules:
            raise InvalidInput("play_usage", usage=self._narrator.catalogue.text(f"say.usage.{PREVIEW}"))
        lines = []
        for each in self.commands(inner)[:_MOST_NAMED]:
            catch = self._encounter.preview(each.table, None if side == GM else side)
            lines += [self.line_for(each), catch_text(catch, self._narrator.catalogue)]
        return lines

    def _line(self, text: str, actors: tuple[str, ...], words: Sequence[Word]) -> Line:
        ruleset, state = self._encounter.ruleset, self._encounter.state
        space = ruleset.space(state.options)
        words = with_verb_first(ruleset, words) if isinstance(space, Plane) else words
        verb, count = leading_verb(ruleset, words) or (None, 0)
        rest = words[count:]
        if verb in ruleset.all_rules and isinstance(space, Plane):
            names = [name for who in self._ids for name in (who, self._view.names[who])]
            rest = bearings.with_keys(text, words[:count], rest, outlines_of(ruleset.all_rules[verb].command), names)
        elif verb == "move" and bearings.says_a_way(joined(words[:count])):
            space.check_has_points()
        return Line(text, verb, actors, tuple(rest))

    def _unless_a_name(self, word: Word) -> Word:
        """Undo the reading of a name such as ミラ＝ローゼン as a key and its value."""
        whole = f"{word.key}={word.text}"
        is_name = word.key and not word.key.isascii() and self._best(whole)[1]
        return changed(word, text=whole, key=None) if is_name else word

    def combatants_named(self, typed: str) -> list[str]:
        """Return everyone whom a name or a part of one fits best. Raises `InvalidInput` for nobody."""
        if found := self._best(typed)[1]:
            return found
        names = [name for who in self._ids for name in (who, self._view.names[who])]
        raise InvalidInput("unknown_combatant", name=typed[:100], suggestion=suggest(typed, names))

    def one_named(self, typed: str) -> str:
        """Return the one combatant whom a name or a part of one fits."""
        found = self.combatants_named(typed)
        if len(found) > 1:
            raise InvalidInput("say_several_named", name=typed[:100], who=found[:_MOST_NAMED])
        return found[0]

    def no_verb(self, line: Line) -> InvalidInput:
        """Return the error for a line that does not begin with a verb."""
        if not line.words:
            return InvalidInput("say_empty")
        first = line.words[0].text
        return InvalidInput("say_unknown_verb", name=first[:100], suggestion=suggest(first, verbs(self._view.ruleset)))

    def reads_as_talk(self, line: Line) -> bool:
        """Tell whether a line has a word of small talk, unless all its other words name things that are here."""
        if line.actors or any(word.key for word in line.words):
            return False
        rule = self._encounter.ruleset.all_rules.get(line.verb or "")
        actors = filter(self.controls, self._ids) if rule and issubclass(rule.command, ActorCommand) else ()
        lexicons = [self._matcher(line.verb or "", who).lexicon for who in actors]
        names = [self._view.names[who] for who in self._ids] + self._ids
        names += (name for each in lexicons for name in each.known_names())
        loose = [word.text for word in line.words if fit(word.text, names) not in (Fit.EXACT, Fit.WORD)]
        others = [each for each in loose if not is_small_talk(each)]
        strange = [
            each for each in others if number_in(each) is None and not (fit(each, names) or suggest(each, names))
        ]
        return len(others) < len(loose) and bool(strange or len(loose) - len(others) == len(line.words))

    def check_controls(self, who: str) -> None:
        """Refuse a speaker who may not act for a combatant."""
        if not self._view.sees(who):
            raise InvalidInput("not_your_combatant", who=who)
        if not self._is_seated(who):
            raise InvalidInput("not_your_combatant", who=who, within="seat")
        if not self.controls(who):
            raise InvalidInput("say_not_your_character", who=who, own=self._plays)

    def controls(self, who: str) -> bool:
        is_own = self._plays is None or who in self._encounter.state.with_servants([self._plays])
        return is_own and self._is_seated(who)

    def _is_seated(self, who: str) -> bool:
        return self._view.sees(who) and (self._seat is None or who in self._seat)

    def check_is_gm(self, verb: str) -> None:
        if self._view.viewer != GM:
            raise InvalidInput("gm_only", name=verb_word(verb, self._narrator.catalogue))

    def commands(self, line: Line, usual_actor: str | None = None) -> list[Candidate]:
        """Return the legal commands that a line with a command's verb may mean. Raises the reason if there is none."""
        do = line.verb or ""
        if issubclass(self._encounter.ruleset.all_rules[do].command, ActorCommand):
            likely, others = self._actors(line, usual_actor)
        else:
            self.check_is_gm(do)
            if line.actors:
                raise InvalidInput("say_gm_has_no_actor")
            likely, others = [None], []
        found, errors = self._candidates(line, likely)
        if not any(each.distance == 0 and not _lacks_a_list(each) for each in found):
            # The words may be meant for a friend, who has to wait or who needs no turn.
            theirs = [
                each for each in self._candidates(line, others)[0] if each.distance == 0 and not _lacks_a_list(each)
            ]
            if theirs and not any(each.refusal is None for each in found):
                found = [changed(each, needs_asking=True) for each in theirs]
        if not found:
            raise next((each for each in errors if each.details.get("suggestion")), errors[0])
        nearest = min(each.distance for each in found)
        found = [each for each in found if each.distance == nearest]
        if legal := [each for each in found if each.refusal is None]:
            # That only one of several who fit a name may act does not show that they were meant.
            is_sure = sum(map(self.controls, line.actors)) < 2
            return legal if is_sure else [changed(each, needs_asking=True) for each in legal]
        raise min(found, key=_lacks_a_list).refusal or errors[0]

    def line_for(self, candidate: Candidate) -> str:
        """Return a line that means just this command: in plain words if they are clear, or else with keys."""
        lexicon = self._matcher(candidate.do, candidate.actor).lexicon
        verb = verb_word(candidate.do, self._narrator.catalogue)
        who = candidate.actor
        is_implied = who is None or self._actors(Line("", None, (), ()), None)[0] == [who]
        words = [lexicon.word_for(key, value) for key, value in _spread(candidate)]
        spoken = " ".join(
            [verb, *words, *([] if who is None or is_implied else [f"@{typable(self._view.names[who])}"])]
        )
        with suppress(BolasError):
            heard = self.parse(spoken)
            meant = self.commands(heard) if heard.verb == candidate.do else []
            if [(each.table, each.needs_asking) for each in meant] == [(candidate.table, False)]:
                return spoken
        fields = {**candidate.fields, **({} if who is None else {"actor": who})}
        return " ".join([verb, *(f"{key}={_typed(value)}" for key, value in fields.items())])

    def _actors(self, line: Line, usual: str | None) -> tuple[Sequence[str | None], Sequence[str]]:
        """Return those who are likely to be meant, and the others whom the speaker controls."""
        state = self._view.known(self._encounter.state)
        own = [who for who in line.actors or self._ids if self.controls(who)]
        if not own:
            self.check_controls(line.actors[0] if line.actors else self._plays or self._ids[0])
        due = [usual or state.actor] if usual or state.actor else next_actors(self._view.ruleset, state)
        likely = [who for who in own if who in due] or [who for who in own if state[who].can_act] or own
        likely = [self._plays] if self._plays in likely else likely
        return likely, [who for who in own if who not in likely]

    def _candidates(self, line: Line, actors: Sequence[str | None]) -> tuple[list[Candidate], list[InvalidInput]]:
        found, errors = [], []
        for actor in actors:
            try:
                found += self._matcher(line.verb or "", actor).candidates(line.words, line.text)
            except InvalidInput as error:
                errors.append(error)
        return found, errors

    def _matcher(self, do: str, actor: str | None) -> Matcher:
        if not self._matchers:
            for narrator in self.narrators:
                narrator.name_belongings(self._encounter.state)
        if (do, actor) not in self._matchers:
            self._matchers[do, actor] = Matcher(self._encounter, self.narrators, do, actor)
        return self._matchers[do, actor]

    def _best(self, typed: str) -> tuple[Fit | None, list[str]]:
        if typed in self._ids:
            return Fit.EXACT, [typed]
        fits = {who: fit(typed, (who, self._view.names[who])) for who in self._ids}
        best = min((each for each in fits.values() if each is not None), default=None)
        return best, [who for who, each in fits.items() if each is not None and each == best]


def _lacks_a_list(candidate: Candidate) -> bool:
    return candidate.refusal is not None and candidate.refusal.code == "say_nothing_listed"


def _spread(candidate: Candidate) -> Iterator[tuple[str, object]]:
    """Yield a command's keys and values as they are said: a section after its owner, and a list one by one."""
    fields = candidate.fields
    for key, value in fields.items():
        if key == TARGETS:
            for each in value:
                is_section = isinstance(each, dict)
                yield from zip((TARGET, SECTION), each.values(), strict=False) if is_section else [(TARGET, each)]
        elif key != SECTION or TARGET not in fields:
            yield key, value
        if key == TARGET and SECTION in fields:
            yield SECTION, fields[SECTION]


def _typed(value: object) -> str:
    if isinstance(value, list) and any(isinstance(each, list) for each in value):
        value = str(value).replace(" ", "")
    elif isinstance(value, list):
        value = ",".join(":".join(each.values()) if isinstance(each, dict) else str(each) for each in value)
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f'"{text}"' if len(text.split()) > 1 else text
