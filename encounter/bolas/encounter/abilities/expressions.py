"""Amounts and conditions, such as `half(bard) + 2` and `melee and hp * 2 <= max_hp`.

Python's parser reads the text, a short list of its nodes is allowed, and each becomes a small function of a scope.
Nothing is evaluated by Python, and nothing can loop.
"""

import ast
import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple

from bolas.encounter import limits
from bolas.encounter.model.marks import OneOrMore
from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import Vocabulary, normal_name

AMOUNT, CONDITION = "amount", "condition"
Number = Annotated[int | str, AMOUNT]
Amount = Annotated[tuple[int | str, ...], OneOrMore, AMOUNT]
"""A number, an expression, or a list of these to add up."""
Conditions = Annotated[tuple[str, ...], OneOrMore, CONDITION]

Evaluate = Callable[[Any], Any]
Meaning = Callable[[Any, Any], Any]
"""Gives a name's value from the scope and the combatant whom it is about."""
Kind = Literal["figure", "condition", "circumstance", "alias", "own"]

PARTIES = ("each", "opponent")
_SIGNS = str.maketrans({"×": "*", "÷": "/", "−": "-", "≦": "<=", "≧": ">=", "≤": "<=", "≥": ">=", "≠": "!=", "、": ","})
_STRAY = re.compile(r"[^\w .+\-*/()<>=!,]|\b[0-9]+[^\W0-9]\w*")
ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda left, right: left // right if right else 0,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.GtE: operator.ge,
    ast.Gt: operator.gt,
}
_FUNCTIONS = Vocabulary("function", {"min": (), "max": (), "half": ()})
_MOST_COMPILED = 4096


class Expression(NamedTuple):
    """A compiled amount or condition, with the names that it `reads`, as in `level` and `opponent.hp`.

    Its `own` names are none of the game's, so a library or a sheet must define them. A condition `needs` those that
    must all hold for it to, and is false wherever one that it `bars` holds.
    """

    evaluate: Evaluate
    reads: frozenset[str] = frozenset()
    own: frozenset[str] = frozenset()
    needs: frozenset[str] = frozenset()
    bars: frozenset[str] = frozenset()

    def is_about(self, party: str) -> bool:
        return party in self.reads


def parse(text: str) -> ast.expr:
    """Return the tree of an expression, however wide its characters, or refuse it."""
    if len(text) > limits.EXPRESSION_LENGTH:
        raise InvalidInput("limit_expression", limit=limits.EXPRESSION_LENGTH, parts=limits.EXPRESSION_PARTS)
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).casefold().split())
    if re.search(r"&&|\|\|", plain):
        raise InvalidInput("bad_expression", found=text, suggestion=plain.replace("&&", "and").replace("||", "or"))
    if stray := _STRAY.search(plain):
        is_dice = re.fullmatch(r"[0-9]+d[0-9]*", stray[0])
        raise InvalidInput("dice_in_expression" if is_dice else "not_in_expression", found=stray[0])
    try:
        tree = ast.parse(plain, mode="eval").body
    except SyntaxError:
        mended = re.sub(r"(?<![<>=!])=(?!=)", "==", plain.replace("=>", ">=").replace("=<", "<="))
        raise InvalidInput("bad_expression", found=text, suggestion=mended if mended != plain else None) from None
    if sum(isinstance(node, ast.expr) for node in ast.walk(tree)) > limits.EXPRESSION_PARTS:
        raise InvalidInput("limit_expression", limit=limits.EXPRESSION_LENGTH, parts=limits.EXPRESSION_PARTS)
    return tree


class Names:
    """What one game's expressions may name.

    `figures` are numbers, and `conditions` true or false, of a combatant. `circumstances` are the words that a moment
    may have, and `aliases` stand for other expressions. `own` gives any other name, such as a counter's. Where a name
    is of two kinds, as a class and its school are, a sum means the figure and a condition the word.
    """

    ONLY_CACHES = True
    """Tells the odds that a step which compiles an expression has changed nothing."""

    def __init__(
        self,
        own: Callable[[Any, Any, str, bool], Any],
        figures: Mapping[str, Meaning] | None = None,
        conditions: Mapping[str, Meaning] | None = None,
        circumstances: Mapping[str, Iterable[str]] | None = None,
        aliases: Mapping[str, str] | None = None,
        spellings: Mapping[str, Iterable[str]] | None = None,
        classes: Iterable[str] = (),
    ) -> None:
        self._own, self._classes = own, frozenset(classes)
        self._meanings = {"figure": figures or {}, "condition": conditions or {}}
        self.aliases = aliases or {}
        self.vocabularies: dict[Kind, Vocabulary] = {
            "circumstance": Vocabulary("name", circumstances or {}),
            "alias": Vocabulary("name", dict.fromkeys(self.aliases, ())),
            "condition": Vocabulary("name", {name: (spellings or {}).get(name, ()) for name in conditions or ()}),
            "figure": Vocabulary("name", {name: (spellings or {}).get(name, ()) for name in figures or ()}),
        }
        self.amount = lru_cache(_MOST_COMPILED)(self._amount)
        self.condition = lru_cache(_MOST_COMPILED)(self._condition)

    @property
    def known(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.vocabularies.values() for name in each.names))

    def find(self, typed: str, *, is_test: bool, party: str | None = None) -> tuple[Kind, str]:
        """Return what kind of name something spells, and its usual spelling."""
        kinds: list[Kind] = ["condition", "figure"] if party else list(self.vocabularies)
        for kind in kinds if is_test else reversed(kinds):
            if name := self.vocabularies[kind].find(typed):
                return kind, name
        return "own", typed

    def tree_of(self, text: str, *, is_test: bool) -> ast.expr:
        """Parse an expression. One that is a single known name may have spaces or hyphens in it."""
        is_a_name = "-" not in (text.strip()[:1], text.strip()[-1:]) and self.find(text, is_test=is_test)[0] != "own"
        return ast.Name(text) if is_a_name else parse(text)

    def _amount(self, parts: tuple[int | str, ...]) -> Expression:
        compiled = [
            _constant(each) if isinstance(each, int) else self._compile(self.tree_of(each, is_test=False), False)
            for each in parts
        ]
        terms = [_with_parties(each) for each in compiled]
        # As in any check, a list that names a class adds nothing for someone without it.
        classes = [each.evaluate for each in compiled if len(parts) > 1 and each.needs & self._classes]

        def total(scope: Any) -> int:
            if classes and not all(level(scope) for level in classes):
                return 0
            return sum([term(scope) for term in terms])

        return _made_of(total, compiled)

    def tree_of_all(self, when: Iterable[str], any_of: Iterable[str] = (), unless: Iterable[str] = ()) -> ast.BoolOp:
        """Return `when`, `when_any` and `unless` as one condition."""

        def trees(texts: Iterable[str]) -> list[ast.expr]:
            return [self.tree_of(each, is_test=True) for each in texts]

        either = [ast.BoolOp(ast.Or(), trees(any_of))] if any_of else []
        return ast.BoolOp(ast.And(), [*trees(when), *either, *(ast.UnaryOp(ast.Not(), each) for each in trees(unless))])

    def _condition(self, *conditions: tuple[str, ...]) -> Expression:
        return self._compile(self.tree_of_all(*conditions), True) if any(conditions) else _constant(True)

    def _compile(self, node: ast.expr, is_test: bool) -> Expression:
        match node:
            case ast.Constant(int(value)):
                if value > limits.NUMBER:
                    raise InvalidInput("limit_number", limit=f"{limits.NUMBER:,}")
                return _constant(value)
            case ast.Name(typed):
                return self._name(typed, None, is_test)
            case ast.Attribute(ast.Name(party), typed):
                return self._name(typed, Vocabulary("name", dict.fromkeys(PARTIES, ())).refine(party, []), is_test)
            case ast.BoolOp(joint, values):
                return _joined([self._test(each) for each in values], is_and=isinstance(joint, ast.And))
            case ast.UnaryOp(ast.Not(), operand):
                inner = self._test(operand)
                test = inner.evaluate
                bars = inner.needs if isinstance(operand, ast.Name) else frozenset()
                return _made_of(lambda scope: not test(scope), [inner])._replace(bars=bars)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return self._applied(lambda value: -value if isinstance(sign, ast.USub) else value, [operand])
            case ast.BinOp(_, ast.Div(), ast.Constant(0)):
                raise InvalidInput("division_by_zero")
            case ast.BinOp(left, sign, right) if type(sign) in ARITHMETIC:
                return self._applied(ARITHMETIC[type(sign)], [left, right])
            case ast.Compare(first, signs, others) if all(type(sign) in _COMPARISONS for sign in signs):
                pairs = zip(signs, pairwise([first, *others]), strict=True)
                links = [self._applied(_COMPARISONS[type(sign)], pair) for sign, pair in pairs]
                return _joined([each._replace(evaluate=_with_parties(each)) for each in links], is_and=True)
            case ast.Call(ast.Name(typed), arguments, []):
                name = _FUNCTIONS.refine(typed, [])
                if not arguments or (name == "half") != (len(arguments) == 1):
                    raise InvalidInput("wrong_arguments", name=name)
                functions: dict[str, Callable[..., Any]] = {"min": min, "max": max, "half": lambda x: (x + 1) // 2}
                return self._applied(functions[name], arguments)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.FloorDiv):
            raise InvalidInput("not_in_expression", found="//", suggestion="/")
        raise InvalidInput("not_in_expression", found=ast.unparse(node))

    def _test(self, node: ast.expr) -> Expression:
        compiled = self._compile(node, True)
        # `not opponent.undead` holds where there is no opponent, so a test that is made of tests needs no guard.
        is_guarded = isinstance(node, ast.BoolOp | ast.Compare | ast.Name) or (
            isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
        )
        return compiled if is_guarded else compiled._replace(evaluate=_with_parties(compiled))

    def _applied(self, function: Callable[..., Any], nodes: Iterable[ast.expr]) -> Expression:
        operands = [self._compile(each, False) for each in nodes]
        values = [each.evaluate for each in operands]
        if len(values) == 2:
            first, second = values
            return _made_of(lambda scope: function(first(scope), second(scope)), operands)
        return _made_of(lambda scope: function(*[value(scope) for value in values]), operands)

    def _name(self, typed: str, party: str | None, is_test: bool) -> Expression:
        kind, name = self.find(typed, is_test=is_test, party=party)
        reads = frozenset((party, f"{party}.{name}") if party else (name,))
        needs = frozenset() if party else reads
        if kind == "circumstance":
            return Expression(lambda scope: name in scope.moment.circumstances, reads, needs=needs)
        if kind == "alias":
            meant = self._test(parse(self.aliases[name]))
            return meant._replace(reads=meant.reads | reads, needs=needs)
        folded = normal_name(name)
        meaning = self._meanings[kind][name] if kind != "own" else lambda s, who: self._own(s, who, folded, is_test)
        # What an ability leaves on someone turns on how they stand, and its amounts on who left it.
        whose = operator.attrgetter(party or ("holder" if kind == "condition" else "owner"))
        return Expression(lambda s: meaning(s, whose(s)), reads, frozenset([name] if kind == "own" else ()), needs)


def _constant(value: int) -> Expression:
    return Expression(lambda scope: value)


def _made_of(evaluate: Evaluate, parts: list[Expression]) -> Expression:
    return Expression(evaluate, _union(each.reads for each in parts), _union(each.own for each in parts))


def _union(sets: Iterable[frozenset[str]]) -> frozenset[str]:
    return frozenset().union(*sets)


def _with_parties(expression: Expression) -> Evaluate:
    """Return its function, made to give 0 or false where it asks about an opponent and there is none."""
    evaluate = expression.evaluate
    if not expression.is_about("opponent"):
        return evaluate
    return lambda scope: scope.moment.opponent is not None and evaluate(scope)


def _joined(parts: list[Expression], *, is_and: bool) -> Expression:
    if len(parts) == 1:
        return parts[0]
    tests = [each.evaluate for each in parts]

    # Plain loops: an attack judges dozens of conditions.
    def every(scope: Any) -> bool:
        for test in tests:  # noqa: SIM110
            if not test(scope):
                return False
        return True

    def some(scope: Any) -> bool:
        for test in tests:  # noqa: SIM110
            if test(scope):
                return True
        return False

    if not is_and:
        return _made_of(some, parts)
    return _made_of(every, parts)._replace(
        needs=_union(each.needs for each in parts), bars=_union(each.bars for each in parts)
    )
