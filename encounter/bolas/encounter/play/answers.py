"""Where a rule's dice and choices come from: a seed, a script written beforehand, or an answer to a prompt."""

from collections import Counter, deque
from collections.abc import Iterable, Mapping
from typing import Any

from bolas.encounter.codec.written import Reader, wrong_type
from bolas.encounter.model.events import Choice, DiceSource, Event, Prompted
from bolas.encounter.model.marks import Id
from bolas.encounter.play.dice import read_faces, seeded_face
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import normal_name, suggest

SCRIPT_ERRORS = ("missing_dice", "too_few_dice", "unused_dice", "unused_choice")
"""The codes that say a script does not fit. They come up only once a command has been accepted."""
_Key = tuple[str, str | None]


def _by_purpose_and_who(table: object, place: str) -> dict[_Key, Any]:
    flat: dict[_Key, Any] = {}
    for typed, value in Reader().read(dict[Id, Any], table, place).items():
        purpose = typed.casefold()
        if isinstance(value, Mapping):
            by_who = Reader().read(dict[Id, Any], value, f"{place}.{purpose}")
            flat.update({(purpose, who): each for who, each in by_who.items()})
        else:
            flat[purpose, None] = value
    return flat


def _place(section: str, key: _Key) -> str:
    return ".".join(part for part in (section, *key) if part)


class Script:
    """Die faces by purpose, and answers to prompts, each either for anyone or in a table by combatant.

    A yes-or-no prompt is answered yes by naming who is asked (`concede = ["mira"]`) or what it is about
    (`change_fate = "damage"`, or `"damage#2"` for the second such roll). Other prompts take one of their options.

    Make one and pass it to `Encounter.do`. One that `waits` stops at the first prompt that it has no answer for.
    """

    def __init__(
        self, dice: Mapping[str, Any] | None = None, choose: Mapping[str, Any] | None = None, *, waits: bool = False
    ) -> None:
        self.waits = waits
        self._faces: dict[_Key, deque[int]] = {}
        for key, faces in _by_purpose_and_who({} if dice is None else dice, "dice").items():
            try:
                self._faces[key] = deque(read_faces(faces))
            except InvalidInput as error:
                raise error.at(_place("dice", key)) from None
        self._choices: dict[_Key, list[Choice]] = {}
        for key, value in _by_purpose_and_who({} if choose is None else choose, "choose").items():
            self._choices[key] = list(value) if isinstance(value, list | tuple) else [value]
            for each in self._choices[key]:
                if not isinstance(each, bool | int | str):
                    raise wrong_type("choice", each).at(_place("choose", key))
        self._standing: dict[_Key, Choice] = {}
        self._times_asked: Counter[tuple[str, str | None]] = Counter()

    @property
    def has_dice(self) -> bool:
        """Whether any faces are left to be rolled."""
        return any(self._faces.values())

    def faces(self, asked: Prompted) -> tuple[int, ...] | None:
        """Take the faces for one roll, if the script has any."""
        count = asked.dice or 0
        for key in ((asked.purpose, asked.who), (asked.purpose, None)):
            queue = self._faces.get(key)
            if queue:
                if len(queue) < count:
                    raise InvalidInput("too_few_dice", who=asked.who, count=count, given=len(queue)).at(
                        _place("dice", key)
                    )
                return tuple(queue.popleft() for _ in range(count))
        return None

    def missing(self, asked: Prompted) -> InvalidInput:
        """Build the error for a roll that neither the script nor a seed can make."""
        spare = [_place("dice", key) for key, queue in self._faces.items() if queue]
        given = suggest(f"dice.{asked.purpose}", spare)
        return InvalidInput("missing_dice", who=asked.who, count=asked.dice, purpose=asked.purpose, given=given)

    def choice(self, asked: Prompted, *, offered: bool) -> Choice | None:
        """Take the answer to one prompt, if the script has one."""
        self._times_asked[asked.purpose, asked.about] += 1
        is_yes_or_no = isinstance(asked.options[0], bool)
        meanings: dict[str, Choice] = {}
        if is_yes_or_no and asked.about:
            nth = self._times_asked[asked.purpose, asked.about]
            meanings = {normal_name(name): True for name in (asked.about, f"{asked.about}#{nth}")}
        # A bare "true" must not be spent on a question that nobody would have been asked.
        if offered or not is_yes_or_no:
            meanings |= {normal_name(str(option)): option for option in asked.options}
        for key in ((asked.purpose, asked.who), (asked.purpose, None)):
            for written in self._choices.get(key, ()):
                answer = True if is_yes_or_no and written == asked.who else meanings.get(normal_name(str(written)))
                if answer is not None:
                    self._choices[key].remove(written)
                    # The last answer given also stands for any others who are asked the same.
                    self._standing[key] = written
                    return answer
            standing = self._standing.get(key)
            if isinstance(standing, str) and offered and not (is_yes_or_no or self.waits):
                return meanings.get(normal_name(standing))
        return None

    def check_used(self) -> None:
        """Refuse a script with dice or answers left over: the step did not go as its writer thought."""
        for key, queue in self._faces.items():
            if queue:
                raise InvalidInput("unused_dice", faces=list(queue)[:20]).at(_place("dice", key))
        for key, answers in self._choices.items():
            if answers:
                raise InvalidInput("unused_choice", value=str(answers[0])[:60]).at(_place("choose", key))


Roll = tuple[tuple[int, ...], DiceSource]


def read_rolls(value: object) -> list[tuple[int, ...]]:
    """Return the rolls in an answer: one list of faces, or a list of such lists."""
    if isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple):
        return [read_faces(each) for each in value]
    return [read_faces(value)]


class Answers:
    """Tries the reply to the open prompt, then the script, then the seed. None means that someone must be asked.

    With a script nobody is asked: an unanswered choice takes its first option, and a missing die is an error.
    """

    def __init__(
        self,
        seed: str | None = None,
        dice_used: int = 0,
        *,
        manual: bool = False,
        script: Script | None = None,
    ) -> None:
        self._seed = seed
        self._dice_used = dice_used
        self._manual = manual
        self._script = script
        self._replied_rolls: deque[Roll] = deque()
        self._replied_for = ("", "")
        self.replied_choice: Choice | None = None

    def reply_with(self, asked: Prompted, rolls: Iterable[Roll]) -> None:
        """Keep rolls for a prompt, and for the rolls that follow it at once by the same roller for the same purpose."""
        self._replied_rolls, self._replied_for = deque(rolls), (asked.who, asked.purpose)

    def check_reply_used(self) -> None:
        """Refuse a reply with rolls left over."""
        if self._replied_rolls:
            raise InvalidInput("unused_dice", faces=[face for faces, _ in self._replied_rolls for face in faces][:20])

    def check_prompt(self, logged: Event, asked: Prompted) -> None:
        """See a prompt of the record beside the one that the rules now give. Play lets their wording differ."""

    def check_unrolled(self, logged: Event, asked: Prompted) -> None:
        """See the event that the record has in place of an optional roll. Play goes on without the roll."""

    def roll(self, asked: Prompted, *, optional: bool) -> Roll | None:
        """Return the faces and where they came from. No faces means an optional roll that is not made."""
        if self._replied_rolls:
            if (asked.who, asked.purpose) != self._replied_for:
                # The seed's dice must have no say in whether the reply fits, or a refusal would tell of them.
                return None
            if len(self._replied_rolls[0][0]) != asked.dice:
                raise InvalidInput("wrong_dice_count", count=asked.dice)
            return self._replied_rolls.popleft()
        if self._script is None:
            return None if self._manual else self.from_seed(asked)
        faces = self._script.faces(asked)
        if faces is not None:
            return faces, "scripted"
        if self._script.waits:
            return None
        if self._seed is None and not optional:
            raise self._script.missing(asked)
        return self.from_seed(asked) or ((), "scripted")

    def from_seed(self, asked: Prompted) -> Roll | None:
        """Draw the next dice of the seed, if there is one."""
        if self._seed is None:
            return None
        first, self._dice_used = self._dice_used, self._dice_used + (asked.dice or 0)
        return tuple(seeded_face(self._seed, number) for number in range(first, self._dice_used)), "seeded"

    def choice(self, asked: Prompted, *, offered: bool) -> Choice | None:
        """Return the option picked. One that is not offered is picked only by a script that names it."""
        if offered and self.replied_choice is not None:
            choice, self.replied_choice = self.replied_choice, None
            return choice
        if self._script is None:
            return None
        scripted = self._script.choice(asked, offered=offered)
        return asked.options[0] if scripted is None and offered and not self._script.waits else scripted
