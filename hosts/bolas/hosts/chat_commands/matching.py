"""Finds the commands that some words may mean for one actor, by holding each reading against the listed actions.

The rules judge every command, so nothing here knows what is legal.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.commands import GmCommand
from bolas.encounter.model.values import Json, changed, frozen
from bolas.encounter.play.answers import Answers
from bolas.encounter.play.referee import Action, Referee
from bolas.encounter.text.errors import BolasError, InvalidInput, Refused
from bolas.encounter.text.names import suggest
from bolas.hosts.chat_commands import key_values
from bolas.hosts.chat_commands.bearings import METRES, POINTS, WAYS
from bolas.hosts.chat_commands.lexicon import EVERYONE, SECTION, TARGET, TARGETS, WEAPON, Lexicon, Listed
from bolas.hosts.chat_commands.phrases import Phrase, phrases_in, readings_of
from bolas.hosts.chat_commands.words import Word, joined
from bolas.replay.story.narration import Narrator

_MOST_TRIED = 300
_REASON = "reason"


@frozen
class Candidate:
    """A command that a line may mean, as flat `fields`, with the `refusal` that it would meet.

    `distance` counts the keys in which it strays from the nearest listed action, and `unsaid` are the keys that the
    line left to that action. One that `needs_asking` is never played without a pick.
    """

    do: str
    actor: str | None
    fields: Json
    distance: int = 0
    unsaid: frozenset[str] = frozenset()
    needs_asking: bool = False
    refusal: BolasError | None = None

    @property
    def table(self) -> Json:
        """The command as `do` takes it."""
        return {
            "do": self.do,
            **({} if self.actor is None else {"actor": self.actor}),
            **key_values.nested(self.fields),
        }


def refusal_of(encounter: Encounter, table: Json) -> BolasError | None:
    """Try a command out, with no dice and no record, and return what stands against it."""
    referee = Referee(encounter.ruleset, encounter.state, encounter.seq, Answers())
    try:
        referee.play(encounter.ruleset.read_command(table, encounter.ruleset.reader(encounter.head.options)))
    except (Refused, InvalidInput) as refusal:
        return refusal
    return referee.refusal


class Matcher:
    """One verb for one actor, or for the GM with none, as the fight now stands."""

    def __init__(self, encounter: Encounter, narrators: Sequence[Narrator], do: str, actor: str | None) -> None:
        self._encounter = encounter
        self._narrators = narrators
        self._ids = narrators[0].view.ids(encounter.state)
        self._do = do
        self._actor = actor
        self._cls = encounter.ruleset.all_rules[do].command

    @cached_property
    def lexicon(self) -> Lexicon:
        if self._actor is None:
            forms = (each for each in self._encounter.gm_commands() if each.do == self._do)
            return self._lexicon([Listed({}, each.arguments) for each in forms])
        return self._lexicon([self._listed(each) for each in self._encounter.actions(self._actor, self._do)])

    def candidates(self, words: Sequence[Word], line: str) -> list[Candidate]:
        """Return what the words may mean, legal or not. Raises `InvalidInput` for a word that has no place."""
        given = self._given([word for word in words if word.key])
        rest = [word for word in words if not word.key]
        way = next((key for key in WAYS if given.get(key) == ""), None)
        given.pop(way or "", None)
        if (
            given
            and not (rest or way)
            and (literal := self._judged(Candidate(self._do, self._actor, given))).refusal is None
        ):
            return [literal]
        lexicon, phrases = self.lexicon, phrases_in(rest, self.lexicon)
        if issubclass(self._cls, GmCommand):
            phrases = self._without_texts(phrases, given, line, words)
        elif not _are_known(phrases) and _subject(lexicon) is not None:
            lexicon = self._with_other_verbs
            phrases = self._without_subject(phrases_in(rest, lexicon), given, lexicon)
        for phrase in (each for each in phrases if not each.meanings):
            raise _unknown(joined(phrase.words), lexicon)
        found = [
            each
            for said, is_exact in readings_of(phrases, given, lexicon)
            for each in self._moves(said, way) or self._near(said, is_exact, lexicon)
        ]
        if not found:
            raise InvalidInput("say_too_many", words=[joined(each.words) for each in phrases])
        nearest = min(each.distance for each, _ in found)
        distinct = {
            repr(sorted(each.fields.items())): (each, at) for each, at in reversed(found) if each.distance == nearest
        }
        return self._settled(list(reversed(distinct.values())))

    def _settled(self, found: Sequence[tuple[Candidate, Listed]]) -> list[Candidate]:
        """Judge the candidates, and of the legal ones keep only those that anyone would mean."""
        as_listed = [at.is_judged and each.fields == at.fields for each, at in found]
        if as_listed.count(False) > _MOST_TRIED:
            raise InvalidInput("say_too_unclear")
        judged = [self._complete(each, at, is_same) for (each, at), is_same in zip(found, as_listed, strict=True)]
        legal = [each for each in judged if each.refusal is None]
        return _plainest(legal or judged)

    def _complete(self, candidate: Candidate, listed: Listed, is_as_listed: bool) -> Candidate:
        # A listed amount is only an example.
        wanted = [each.name for each in listed.arguments if each.kind == "number" and each.name in candidate.unsaid]
        wanted += (key for key in self.lexicon.required if key not in candidate.table)
        if not wanted:
            return changed(candidate, refusal=listed.refusal) if is_as_listed else self._judged(candidate)
        if self._actor is not None and not self.lexicon.listed:
            return changed(candidate, refusal=InvalidInput("say_nothing_listed", who=self._actor))
        options = self.lexicon.options_for(wanted[0])
        missing = InvalidInput("say_missing", what=self.lexicon.labels(wanted[0])[0], known=options[:12] or None)
        return changed(candidate, refusal=missing)

    def _judged(self, candidate: Candidate) -> Candidate:
        return changed(candidate, refusal=refusal_of(self._encounter, candidate.table))

    def _moves(self, said: Json, way: str | None) -> list[tuple[Candidate, Listed]]:
        """Return a move on the board just as it is said. If it names nobody, it is with each whom a listed one is."""
        if WAYS[0] not in self.lexicon.outlines:
            return []
        if not (way or said.keys() & {*WAYS, *POINTS, METRES}):
            if TARGET not in said or not any(each.fields.keys() & WAYS for each in self.lexicon.listed):
                return []
            # A name alone is whom to go towards. With more, such as a band, it is the game's own kind of move.
            if len(said) > 1:
                return [(Candidate(self._do, self._actor, said), Listed({}))]
        # A name was placed under the first key that takes one.
        first = self.lexicon.combatant_keys[0]
        if not (said.keys() - {first}) & {*WAYS}:
            said = {(way or WAYS[0]) if key == first else key: each for key, each in said.items()}
        listed = (pair for each in self.lexicon.listed for pair in each.fields.items())
        goals = [
            {key: who} for key, who in dict.fromkeys(pair for pair in listed if pair[0] in ([way] if way else WAYS))
        ]
        if said.keys() & {*WAYS, *POINTS}:
            goals = [{}]
        if not goals:
            raise InvalidInput("say_missing", what=self.lexicon.labels(TARGET)[0])
        return [(Candidate(self._do, self._actor, said | goal), Listed({})) for goal in goals]

    def _near(self, said: Json, is_exact: bool, lexicon: Lexicon) -> Iterator[tuple[Candidate, Listed]]:
        """Yield a reading as each of the listed actions nearest to it would fill it in."""
        apart = [(_strays(said, each), each) for each in lexicon.listed or [Listed({})]]
        least = min(len(strays) for strays, _ in apart)
        for strays, listed in (pair for pair in apart if len(pair[0]) == least):
            dropped = (TARGET, SECTION) if said.keys() & {TARGETS, *POINTS} else (SECTION,) if TARGET in strays else ()
            unsaid = {key: each for key, each in listed.fields.items() if key not in (*said, *dropped)}
            fields = {
                key: each for key, each in (listed.fields | said).items() if key in unsaid or said.get(key) is not None
            }
            if said.get(TARGETS) == EVERYONE:
                options = (each.options for each in listed.arguments if each.name == TARGETS)
                # Anyone may be named, but "all" means all of those whom it is meant for.
                open_to_any = {key: each for key, each in unsaid.items() if key not in (TARGET, SECTION)}
                meant = _all_aimed_at(lexicon.listed, open_to_any | said)
                offered = next(options, meant)
                fields[TARGETS] = [each for each in offered if _id_of(each) in meant] or list(offered)
            # A part of a name that fits only someone whom no action is at, such as a friend, may well be a slip.
            asks = not is_exact and bool(lexicon.listed and {TARGET, TARGETS} & strays)
            yield Candidate(self._do, self._actor, fields, least, frozenset(unsaid), asks), listed

    def _given(self, words: Sequence[Word]) -> Json:
        """Return the fields that are given as `key=value`. A value may be a name, like any other word."""
        table: Json = {}
        for word in words:
            key = next(
                (each for each in self.lexicon.outlines if word.key in self.lexicon.labels(each)), word.key or ""
            )
            named = [] if word.is_quoted or key in POINTS else self.lexicon.meanings(word.text, key)
            is_name = len(named) == 1 and isinstance(named[0].value, str) and key != TARGETS
            value = named[0].value if is_name else word.text
            key_values.put(table, self._cls, key, value, self._ids)
        return key_values.flat(table)

    def _without_texts(self, phrases: list[Phrase], given: Json, line: str, words: Sequence[Word]) -> list[Phrase]:
        """Move a GM's free texts into `given`: an unknown word each, and for a reason the rest of the line."""
        arguments = [each for each in self.lexicon.listed[0].arguments if each.kind == "text"]
        kept: list[Phrase] = []
        for phrase in phrases:
            first, used = phrase.words[0], {*given, *(each.key for known in kept for each in known.meanings)}
            free = [each.name for each in arguments if each.name not in used and (each.required or first.is_quoted)]
            if not free or (phrase.meanings and not (free == [_REASON] and self._is_spare(phrase, kept, given))):
                kept.append(phrase)
            elif free[0] != _REASON or first.is_quoted:
                given[free[0]] = joined(phrase.words)
            else:
                end = next((word.start for word in words if word.key and word.start > first.start), None)
                given[_REASON] = line[first.start : end].strip()
                return kept + [each for each in phrases if end is not None and each.words[0].start > end]
        return kept

    def _is_spare(self, phrase: Phrase, kept: Sequence[Phrase], given: Json) -> bool:
        """Tell whether a phrase that could be a name is rather the start of a reason, as "a" is in "a falling rock"."""
        has_all = len(kept) >= len(set(self.lexicon.required) - {*given, _REASON})
        has_everyone = sum(map(_names_someone, kept)) >= len(set(self.lexicon.combatant_keys) - set(given))
        return has_all and (phrase.words[0].is_quoted or (has_everyone and _names_someone(phrase)))

    def _without_subject(self, phrases: list[Phrase], given: Json, lexicon: Lexicon) -> list[Phrase]:
        """Move a run of unknown words into `given` as the spell or item, for the rules to know or to refuse."""
        key = _subject(lexicon) or ""
        unknown = [index for index, each in enumerate(phrases) if not each.meanings]
        if not unknown or key in given:
            return phrases
        named = [index for index, each in enumerate(phrases) if {one.key for one in each.meanings} == {key}]
        start, end = min(unknown + named), max(unknown + named) + 1
        name = joined(word for each in phrases[start:end] for word in each.words)
        refusal = refusal_of(self._encounter, Candidate(self._do, self._actor, {**given, key: name}).table)
        is_unknown = isinstance(refusal, InvalidInput) and refusal.place == key
        is_slip = refusal is None and suggest(name, lexicon.known_names())
        if is_unknown or is_slip:
            return phrases
        given[key] = name
        return phrases[:start] + phrases[end:]

    @cached_property
    def _with_other_verbs(self) -> Lexicon:
        """Return the lexicon with what is listed under other verbs too, since players also `use` a potion."""
        key, borrowed = _subject(self.lexicon) or "", []
        for action in self._encounter.actions(self._actor or ""):
            listed = self._listed(action)
            (first, name), *others = listed.fields.items() or [("", None)]
            fits = all(each in self.lexicon.outlines for each, _ in others)
            if action.command.do != self._do and fits and isinstance(name, str) and first not in (TARGET, WEAPON):
                arguments = tuple(each for each in listed.arguments if each.name in self.lexicon.outlines)
                borrowed.append(Listed({key: name, **dict(others)}, arguments))
        return self._lexicon([*self.lexicon.listed, *borrowed])

    def _listed(self, action: Action) -> Listed:
        fields = key_values.flat(self._encounter.ruleset.codec.write(action.command))
        # Any command begins the turn too, so this refusal is only the list's.
        is_judged = action.refusal is None or action.refusal.code != "turn_not_begun"
        own = {key: each for key, each in fields.items() if key not in ("do", "actor")}
        return Listed(own, action.arguments, action.refusal, is_judged)

    def _lexicon(self, listed: Sequence[Listed]) -> Lexicon:
        ruleset, state = self._encounter.ruleset, self._encounter.state
        lexicon = Lexicon(self._cls, listed, self._narrators)
        lexicon.add_combatants(self._ids)
        if self._actor is not None:
            lexicon.add_speaker(self._actor)
            lexicon.add_unlisted(WEAPON, ruleset.belongings(state, self._actor).get(WEAPON, ()))
        return lexicon


def _names_someone(phrase: Phrase) -> bool:
    return any(each.key is None and isinstance(each.value, str) for each in phrase.meanings)


def _are_known(phrases: Sequence[Phrase]) -> bool:
    return all(each.meanings for each in phrases)


def _subject(lexicon: Lexicon) -> str | None:
    """Return the command's first key if it names a thing, such as a spell, that the command cannot do without."""
    for key, outline in lexicon.outlines.items():
        is_free = outline.base is str and key not in lexicon.combatant_keys
        return key if is_free and (key in lexicon.required or TARGET in lexicon.outlines) else None
    return None


def _unknown(word: str, lexicon: Lexicon) -> InvalidInput:
    return InvalidInput("say_unknown_word", name=word[:100], suggestion=suggest(word, lexicon.known_names()))


def _strays(said: Json, listed: Listed) -> set[str]:
    """Return the keys that were said and that a listed action neither has nor leaves open."""
    opened = {each.name: each for each in listed.arguments}

    def is_offered(key: str, value: object) -> bool:
        if listed.fields.get(key) == value:
            return True
        if key == TARGET and key not in listed.fields and TARGETS in opened:
            return is_offered(TARGETS, [value])
        if key not in opened:
            return key in (TARGETS, *POINTS) and listed.refusal is not None
        options = opened[key].options_given(said)
        if opened[key].kind == "targets":
            owners = [each["target"] for each in options if isinstance(each, dict)]
            return not isinstance(value, list) or all(each in (*options, *owners) for each in value)
        return opened[key].kind != "choice" or value in options

    return {key for key, value in said.items() if not is_offered(key, value)}


def _all_aimed_at(listed: Sequence[Listed], fields: Json) -> list[str]:
    """Return whom a command is listed at, where it leaves no list open: the rules then say why it cannot have all."""
    alike = (each.fields for each in listed if all(each.fields.get(key, one) == one for key, one in fields.items()))
    return list(dict.fromkeys(each[TARGET] for each in alike if TARGET in each))


def _id_of(option: str | Json) -> str:
    return option if isinstance(option, str) else option[TARGET]


def _added(candidate: Candidate) -> frozenset[str]:
    # Where the target is left open, a section of a large monster is as plain a target as a small monster.
    return candidate.unsaid - {SECTION} if TARGET in candidate.unsaid else candidate.unsaid


def _plainest(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Drop each that adds more than another, such as an aim. A weapon in hand is no addition: bare hands are."""
    if any(WEAPON in each.unsaid for each in candidates):
        candidates = [each for each in candidates if WEAPON in each.fields]
    additions = set(map(_added, candidates))
    in_order: dict[str, Candidate] = {}
    for each in (each for each in candidates if not any(other < _added(each) for other in additions)):
        # Where the same words fit two keys either way round, they go in the order that they were said.
        in_order.setdefault(
            repr((sorted(each.fields), sorted(map(repr, each.fields.values())), each.unsaid and each.fields)), each
        )
    return list(in_order.values())
