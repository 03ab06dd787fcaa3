"""An ability in words, from its long form. The words are the messages under `describe`, to which a game adds its own.

An effect or a verb is told by `part.<its first key>`. Any key that this leaves out follows as `note.<key>`, so nothing
goes unsaid. A condition is `word.<name>`, as in "with|a spear": a `frame`, and a noun that its like can be joined to.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, ClassVar

import attrs

from bolas.encounter.abilities.definitions import Ability, Impose, Summon, Trigger, Usage, Verb
from bolas.encounter.abilities.expressions import AMOUNT, ARITHMETIC, CONDITION, parse
from bolas.encounter.abilities.holders import Granted
from bolas.encounter.abilities.language import Language, keys_with_expressions
from bolas.encounter.model.values import Json
from bolas.encounter.text.catalogue import Catalogue
from bolas.encounter.text.names import normal_name

Phrase = tuple[str, str | None, str]
"""A condition's frame, whom it is about, and its noun."""
TOLD_APART = ("who", "within", "when", "when_any", "unless", "dice", "power", "table")


class Describer:
    """Tells one ability. `known` has the names whose values are settled, and `facts` what any message may mention."""

    ORDER: ClassVar[tuple[str, ...]] = ("counters", "effects", "use", "lasting")

    def __init__(self, language: Language[Any], catalogue: Catalogue, granted: Granted) -> None:
        self.language, self.names, self.catalogue, self.granted = language, language.names, catalogue, granted
        self.known: dict[str, int] = {}
        self.facts: Json = {}

    def text(self) -> str:
        ability = self.granted.ability
        fields = self.fields(ability, {})
        keys = [*(key for key in self.ORDER if key in fields), *(key for key in fields if key not in self.ORDER)]
        notes = self.notes("ability", keys, fields) or [self.say("nothing")]
        return "".join(self.say("sentence", value=each[:1].upper() + each[1:]) for each in notes).strip()

    def say(self, code: str, /, **values: object) -> str:
        return self.catalogue.text(f"describe.{code}", **self.facts | values)

    def template(self, code: str) -> str | None:
        return self.catalogue.template(f"describe.{code}")

    def series(self, joint: str, items: Iterable[object]) -> str:
        *others, last = [*map(str, items)] or [""]
        between = self.template(f"between.{joint}") or ""
        return (self.template(f"last.{joint}") or between).join([between.join(others), last]) if others else last

    def notes(self, part: str, keys: Iterable[str], fields: Json) -> list[str]:
        told = []
        for key in keys:
            codes = (f"note_of.{part}.{key}", f"note.{key}", "wordless")
            code = next(each for each in codes if self.template(each) is not None)
            told.append(self.say(code, **fields | {"key": key, "value": fields[key]}))
        return list(filter(None, told))

    def fields(self, part: Any, where: Json) -> Json:
        """Return the keys that a part sets, with its expressions and inner parts in words."""
        cls: type = type(part)
        defaults = {field.name: field.default for field in attrs.fields(cls)}
        found = {key: each for key, each in vars(part).items() if each != defaults[key] and each is not False}
        for key, mark in keys_with_expressions(cls):
            if isinstance(value := found.get(key), Mapping):
                costs = [(name, self.amount(each, where)) for name, each in value.items()]
                found[key] = self.series("and", (self.say("cost", of=name, value=each) for name, each in costs))
            elif value is not None and mark == AMOUNT:
                found[key] = self.amount(value, where, self.rolls(part) if key == first_key(cls) else ())
            elif value is not None and mark == CONDITION:
                found[key] = self.test(self.names.tree_of_all(value), where | {"about": key})
        if isinstance(part, Ability):
            kept = (self.tell(each, {"name": name}, "counter") for name, each in (part.counters or {}).items())
            found |= {"counters": self.series("and", kept), "use": part.use and self.tell(part.use, {}, "use")}
            for key, outer in (("effects", {}), ("lasting", {"owner": "user", "is_left": True})):
                found[key] = self.series("effects", filter(None, (self.tell(each, outer) for each in vars(part)[key])))
        elif isinstance(part, Trigger | Usage):
            found["do"] = self.series("verbs", (self.tell(each, where) for each in part.do))
        elif isinstance(part, Summon):
            found["summon"] = {normal_name(key): each for key, each in part.summon.items()}
        elif isinstance(part, Impose):
            states = {**{each.state: each.effects for each in self.language.states}, **self.language.kept_states}
            found["effects"] = self.series("effects", (self.tell(each, {}) for each in states.get(part.impose, ())))
        # A list of names is said with "and", each as `item.<key>` has it.
        for key in (key for key, each in found.items() if isinstance(each, tuple) and self.template(f"item.{key}")):
            found[key] = self.series("and", (self.say(f"item.{key}", value=each) for each in found[key]))
        return {key: each for key, each in found.items() if each not in (None, "", {})}

    def rolls(self, part: Any) -> Sequence[int | str]:
        """Return what a verb's amount is added to."""
        return [part.dice] if getattr(part, "dice", None) else []

    def tell(self, part: Any, outer: Json, code: str | None = None) -> str:
        """Tell a part. `outer` says whom the part around it is for, and what to call those whom bare names mean."""
        key, who = code or first_key(type(part)), getattr(part, "who", None)
        subject = getattr(part, getattr(part, "SUBJECT", ""), key)
        where = {**outer, "about": subject[0] if isinstance(subject, tuple) else subject}
        if isinstance(part, Verb):
            where["about"] = outer.get("about")
        if who not in (None, "self") or isinstance(part, Usage):
            where |= {"owner": outer.get("owner", "user"), "holder": "bearer" if outer.get("is_left") else "user"}
        if who or isinstance(part, Usage) or getattr(part, "is_the_owners", False):
            usual = "targets" if isinstance(part, Usage) else "user"
            where["who"] = self.say(f"who.{'bearer' if who == 'self' and outer.get('is_left') else who or usual}")
        if getattr(part, "within", None) is not None and "who" in where:
            where["who"] = self.say("within", who=where["who"], value=self.amount(part.within, where))
        fields, template = self.fields(part, where), self.template(f"part.{key}") or ""
        said = {*re.findall(r"[{|](\w+)", template), *TOLD_APART, *[key] * bool(template)}
        whole = {
            "who": where.get("who") if who or "{who}" in template else None,
            "when": self.test(self.names.tree_of_all(*getattr(part, "conditions", [()])), where),
            "notes": self.series("notes", self.notes(key, (each for each in fields if each not in said), fields)),
            "number" if isinstance(fields.get(key), int) else "sum": fields.get(key),
        }
        does = self.say(f"part.{key}", **{**where, **fields, **whole}) if template else ""
        rest = {each: whole[each] for each in ("who", "when", "notes") if f"{{{each}}}" not in template}
        return does if "{notes}" in template else self.say("clause", does=does, **rest).strip()

    def amount(self, amount: Any, where: Json, rolls: Sequence[int | str] = ()) -> int | str:
        parts = amount if isinstance(amount, tuple) else (amount,)
        trees = [
            self.names.tree_of(each, is_test=False) if isinstance(each, str) else ast.Constant(each) for each in parts
        ]
        terms = [*rolls, *(self.figure(each, where) for each in trees)]
        flat, others = sum(each for each in terms if isinstance(each, int)), [e for e in terms if isinstance(e, str)]
        told = self.series("sum", others)
        told = self.say(f"sign.{'Add' if flat > 0 else 'Sub'}", left=told, right=abs(flat)) if flat else told
        has_class = len(parts) > 1 and any(
            self.names.find(str(each), is_test=False)[1] in self.language.classes for each in parts
        )
        return flat if not others else self.say("with_the_class", value=told) if has_class else told

    def figure(self, node: ast.expr, where: Json, *, is_inner: bool = False) -> int | str:
        """Return a number where all that it is made of is known, or else its words."""
        match node:
            case ast.Constant(int(value)):
                return value
            case ast.Name(typed) | ast.Attribute(_, typed):
                kind, name, party = self._name(node, where, is_test=False)
                if name in self.known and isinstance(node, ast.Name):
                    return self.known[name]
                if kind in ("own", "figure") or self.template(f"figure.{name}"):
                    has_words = kind != "own" and self.template(f"figure.{name}")
                    return self.say(f"figure.{name}" if has_words else "own_figure", party=party, name=typed)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                inner = self.figure(operand, where, is_inner=True)
                return inner if isinstance(sign, ast.UAdd) else -inner if isinstance(inner, int) else f"-{inner}"
            case ast.Call(ast.Name(typed), arguments):
                values = self.series("and", (self.figure(each, where, is_inner=True) for each in arguments))
                return self.say(f"function.{normal_name(typed)}", value=values)
            case ast.BinOp(first, sign, second):
                is_sum = isinstance(sign, ast.Add | ast.Sub)
                left = self.figure(first, where, is_inner=not is_sum)
                right = self.figure(second, where, is_inner=not is_sum or isinstance(sign, ast.Sub))
                if isinstance(left, int) and isinstance(right, int):
                    return ARITHMETIC[type(sign)](left, right)  # type: ignore[no-any-return]
                told = self.say(f"sign.{type(sign).__name__}", left=left, right=right)
                return self.say("brackets", value=told) if is_inner else told
        return self.say("one_if", value=self.test(node, where))

    def test(self, node: ast.expr, where: Json, joint: str = "and") -> str:
        """Return a condition in words. Neighbours share their frame where they can, as in "except A or B"."""
        told = []
        for (frame, party), run in groupby(self._phrases(node, where, joint), lambda phrase: phrase[:2]):
            nouns = [phrase[2] for phrase in run]
            shared = "or" if frame.startswith("not_") == (joint == "and") else frame
            for noun in [self.series(shared, nouns)] if self.template(f"between.{shared}") else nouns:
                code = f"frame.{frame.replace('not_', 'or_not_')}" if joint == "or" else ""
                code = code if self.template(code) else f"frame.{frame}"
                told.append(self.say(code, about=where.get("about"), party=party, value=noun))
        whole = self.series("all" if joint == "and" else "any", told)
        return self.say("brackets", value=whole) if joint == "or" and len(told) > 1 and "is_among" in where else whole

    def _phrases(self, node: ast.expr, where: Json, joint: str, is_denied: bool = False) -> Iterator[Phrase]:
        frame, party, noun = "whole", None, ""
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                yield from self._phrases(operand, where, joint, not is_denied)
                return
            case ast.BoolOp(sign, values):
                own = "and" if isinstance(sign, ast.And) else "or"
                if len(values) == 1 or (own == joint) != is_denied:
                    inner = where | {"is_among": True} if len(values) > 1 else where
                    yield from (phrase for each in values for phrase in self._phrases(each, inner, joint, is_denied))
                    return
                noun = self.test(node, where, own)
                noun = self.say("brackets", value=noun) if own == "and" and not is_denied else noun
            case ast.Compare(left, [compared], [right]):
                frame, noun = self._compared(left, type(compared).__name__, right, where)
            case ast.Compare(first, signs, others):
                links = zip([first, *others], signs, others, strict=False)
                chain = ast.BoolOp(ast.And(), [ast.Compare(left, [each], [right]) for left, each, right in links])
                yield from self._phrases(chain, where, joint, is_denied)
                return
            case ast.Name() | ast.Attribute() if (found := self._name(node, where, is_test=True))[0] != "figure":
                kind, name, party = found
                if kind == "alias":
                    yield from self._phrases(parse(self.names.aliases[name]), where, joint, is_denied)
                if kind == "alias" or (self.known.get(name) and joint == "and" and not is_denied):
                    return
                code = f"word.{name}" if kind != "own" and self.template(f"word.{name}") else "own_word"
                if is_denied and kind != "own" and self.template(f"not.{name}"):
                    code, is_denied = f"not.{name}", False
                frame, _, noun = self.say(code, party=party, name=name).partition("|")
                party = party if "{party" in (self.template(f"frame.{frame}") or "") else None
            case _:
                frame, noun = self._compared(node, "NotEq", ast.Constant(0), where)
        yield f"not_{frame}".removeprefix("not_not_") if is_denied else frame, party, noun

    def _name(self, node: Any, where: Json, *, is_test: bool) -> tuple[str, str, str | None]:
        party = normal_name(node.value.id) if hasattr(node, "attr") else None
        kind, name = self.names.find(node.attr if party else node.id, is_test=is_test, party=party)
        party = party or where.get("holder" if kind == "condition" else "owner")
        return kind, name, party and self.say(f"party.{party}")

    def _compared(self, left: ast.expr, sign: str, right: ast.expr, where: Json) -> tuple[str, str]:
        usual = f"compared.{ast.unparse(left)} {sign}"
        code = next(each for each in (f"{usual} {ast.unparse(right)}", usual, f"sign.{sign}") if self.template(each))
        frame, _, noun = self.say(code, left=self.figure(left, where), right=self.figure(right, where)).partition("|")
        return frame, noun


def first_key(cls: type) -> str:
    """Return the key by which an effect or a verb is known."""
    return next((field.name for field in attrs.fields(cls) if field.default is attrs.NOTHING), "")
