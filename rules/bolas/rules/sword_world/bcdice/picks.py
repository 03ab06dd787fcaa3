"""The commands whose dice pick something instead of adding up: `choice`, `D66`, `Gr` and `Dru`."""

import re

from bolas.encounter.model.values import frozen
from bolas.encounter.text.errors import InvalidInput
from bolas.rules.sword_world.bcdice.arithmetic import Dialect, NotACommand, Scanner, fold_parentheses
from bolas.rules.sword_world.bcdice.rolls import SEPARATOR, Cup, Roll, listed, signed

_MOST_ITEMS = 100
_CHOICE = re.compile(r"choice([0-9]{0,9})(?:(\[)(.*?)\]|(\()(.*?)\)|(\s)(.*))", re.IGNORECASE)
_RANGE = re.compile(r"([0-9]{1,9})-([0-9]{1,9})|[a-z]-[a-z]|[A-Z]-[A-Z]")
_CLOSERS = {"[": "]", "(": ")"}
_ABILITIES = ("器用度", "敏捷度", "筋力", "生命力", "知力", "精神力")


@frozen
class Choice:
    """Picks `count` different items. They are parted by commas after an `opener`, or with none by spaces."""

    count: int
    opener: str
    items: tuple[str, ...]

    def roll(self, cup: Cup) -> Roll:
        left = list(self.items)
        picked = [left.pop(cup.draw(1, len(left))[0] - 1) for _ in range(self.count)]
        items = (
            self.opener + ",".join(self.items) + _CLOSERS[self.opener] if self.opener else " ".join(["", *self.items])
        )
        echo = f"(choice{self.count if self.count > 1 else ''}{items})"
        return Roll(text=echo + SEPARATOR + (", " if self.opener else " ").join(picked))


def read_choice(line: str) -> Choice | None:
    """Read `choice[a,b]`, `choice(a,b)` or `choice a b`. Its items keep their case, and may be in any script."""
    found = _CHOICE.match(line)
    if not found:
        return None
    opener, written = (each for each in found.groups()[1:] if each is not None)
    opener, count = opener.strip(), int(found[1] or 1)
    items = [each.strip() for each in written.split("," if opener else None) if each.strip()]
    if len(items) == 1:
        items = _range(items[0])
    if len(items) > _MOST_ITEMS:
        raise InvalidInput("bcdice_too_many", limit=_MOST_ITEMS)
    if not 1 <= count <= len(items):
        raise InvalidInput("bcdice_too_few_items")
    return Choice(count, opener, tuple(items))


def _range(text: str) -> list[str]:
    """Return what `A-D` or `3-7` stands for, as far as one past the limit."""
    ends = _RANGE.fullmatch(text)
    if ends and ends[1]:
        return [*map(str, range(int(ends[1]), int(ends[2]) + 1)[: _MOST_ITEMS + 1])]
    return [*map(chr, range(ord(text[0]), ord(text[2]) + 1))] if ends else []


@frozen
class TwoDigits:
    """`D66`. An `order` of A or S puts the lower die first, and D the higher."""

    order: str

    def roll(self, cup: Cup) -> Roll:
        faces = cup.draw(2)
        tens, ones = faces if self.order in ("", "N") else sorted(faces, reverse=self.order == "D")
        return Roll(text=f"(D66{self.order}){SEPARATOR}{tens}{ones}")


@frozen
class Growth:
    """`Gr3`: for each growth, the two abilities that a player may choose between."""

    times: int

    def roll(self, cup: Cup) -> Roll:
        pairs = [cup.draw(2) for _ in range(self.times)]
        offers = (" or ".join(_ABILITIES[face - 1] for face in dict.fromkeys(pair)) for pair in pairs)
        return Roll(text=" | ".join(f"[{listed(pair)}]->({offer})" for pair, offer in zip(pairs, offers, strict=True)))


@frozen
class DruidDamage:
    """`Dru[0,3,6]+10`, whose `amounts` are for a roll of 2 to 6, 7 to 9, and 10 to 12."""

    amounts: tuple[int, ...]
    modifier: int

    def roll(self, cup: Cup) -> Roll:
        faces, added = cup.draw(2), signed(self.modifier)
        amount = self.amounts[(sum(faces) >= 7) + (sum(faces) >= 10)]
        steps = [f"(Dru[{listed(self.amounts)}]{added})", f"2D[{listed(faces)}]={sum(faces)}", f"{amount}{added}"]
        return Roll(text=SEPARATOR.join([*steps, str(amount + self.modifier)]))


def read_pick(word: str, *, is_2_5: bool) -> TwoDigits | Growth | DruidDamage | None:
    """Read an upper-case word, if it is one of these commands."""
    if found := re.fullmatch("D66([ANSD]?)", word):
        return TwoDigits(found[1])
    if found := re.fullmatch("GR([1-9][0-9]*)?", word):
        if int(found[1] or 1) > _MOST_ITEMS:
            raise InvalidInput("bcdice_too_many", limit=_MOST_ITEMS)
        return Growth(int(found[1] or 1))
    if found := re.fullmatch(r"DRU\[([0-9]{1,6}),([0-9]{1,6}),([0-9]{1,6})\](.*)", word):
        if not is_2_5:
            raise NotACommand
        scanner = Scanner(fold_parentheses(found[4]), Dialect(rounds_up=True))
        damage = DruidDamage(tuple(map(int, found.groups()[:3])), scanner.modifier())
        scanner.finish()
        return damage
    return None
