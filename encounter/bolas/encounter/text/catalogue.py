"""All display text, looked up by code.

A package keeps its texts in `messages/<language>/*.toml` and calls `register_messages` once. In a template:

- `{field}` is a value, `{field.inner}` a value inside it, and `{one|other}` the first of two that is there;
- `{field:name}` is a combatant's name, `:dice` die faces, `:terms` a sum spelled out, `:signed` a signed number,
  and `:modifiers` an effect's modifiers;
- `{field:kind}` is the template `kind.<value>`, or else `kind._`, in which it is `{value}`, or else itself;
- `{field:one|other}` is of the first of some kinds that has the value, or else of the last;
- an absent value is `kind._absent`, or else `?`;
- `<?...?>` is left out when a field in it is absent or empty, as secrets are in a side's view.

Values are never read as templates, so users' text stays text.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

LANGUAGES = ("en", "ja")

_packages: list[str] = ["bolas.encounter"]
_word_lists: dict[str, Callable[[str], Mapping[str, str]]] = {}
_FIELD = re.compile(r"\{([\w.|]+)(?::([\w.|]+))?\}")
_TABLE = re.compile(r"\n(?=[ \t]*\[(?:(\w+)[.\]])?)")
_PIECE = re.compile(r"<\?(?P<optional>.*?)\?>|\{(?P<field>[\w.|]+)(?::(?P<kind>[\w.|]+))?\}", re.DOTALL)


def register_messages(package: str, words: Callable[[str], Mapping[str, str]] | None = None) -> None:
    """Make the texts in a package's `messages` folder available to every catalogue, with its `words(language)`."""
    if words is not None:
        _word_lists[package] = words
        # Its texts may have been read already, without them.
        for cached in (package_templates, templates_of_kind, _words):
            cached.cache_clear()
    if package not in _packages:
        _packages.append(package)


@cache
def package_templates(package: str, language: str) -> dict[str, str]:
    """Return one package's templates in one language, by code."""
    words = {code: word for each in _words(package, language).values() for code, word in each.items()}
    return _merged(words, (text for _, text in _tables(package, language)))


@lru_cache(maxsize=4096)
def templates_of_kind(package: str, language: str, kind: str) -> dict[str, str]:
    """Return those whose codes have this first part, perhaps with others. Only their tables are parsed."""
    return _merged(
        _words(package, language).get(kind, {}),
        (text for name, text in _tables(package, language) if name in (kind, None)),
    )


def _merged(words: Mapping[str, str], texts: Iterable[str]) -> dict[str, str]:
    return {**words, **{code: template for text in texts for code, template in _parsed(text).items()}}


@cache
def _words(package: str, language: str) -> dict[str, dict[str, str]]:
    """Return the texts that come from a package's data, by kind and code."""
    by_kind: dict[str, dict[str, str]] = {}
    for code, word in _word_lists[package](language).items() if package in _word_lists else ():
        by_kind.setdefault(code.partition(".")[0], {})[code] = word
    return by_kind


@cache
def _tables(package: str, language: str) -> list[tuple[str | None, str]]:
    """Cut a package's files at their headers, and return each part with its first key, where that is plain to see."""
    from importlib.resources import files

    folder = files(package) / "messages" / language
    tables: list[tuple[str | None, str]] = []
    for file in sorted(folder.iterdir(), key=lambda file: file.name) if folder.is_dir() else ():
        if file.name.endswith(".toml"):
            text = "\n" + file.read_text(encoding="utf-8")
            # In a string of several lines, a line may only look like a header.
            first, *rest = [text] if '"""' in text or "'''" in text else _TABLE.split(text)
            tables += [(None, first), *zip(rest[::2], rest[1::2], strict=True)]
    return tables


@cache
def _parsed(text: str) -> dict[str, str]:
    import tomllib

    return dict(_flatten(tomllib.loads(text), ""))


def _flatten(table: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, str):
            yield prefix + key, value
        else:
            yield from _flatten(value, f"{prefix}{key}.")


class Catalogue:
    """The texts of one language, falling back to English.

    `names` gives display names by combatant id. The package `prefer` wins where two define one code.
    """

    def __init__(
        self, language: str = "en", *, names: Mapping[str, str] | None = None, prefer: str | None = None
    ) -> None:
        self.language = language
        self.names = dict(names or {})
        self.words: dict[str, str] = {}
        """Plain texts of one fight's own, by code, such as the names in a group's library."""
        self._prefer = [prefer] if prefer else []

    def template(self, code: str) -> str | None:
        """Return the template for a code, or None where no package has one."""
        kind = code.partition(".")[0]
        for language in (self.language, "en"):
            for package in (*self._prefer, *_packages):
                template = templates_of_kind(package, language, kind).get(code)
                if template is not None:
                    return template
        return None

    def text(self, code: str, /, **values: object) -> str:
        """Fill in a code's template. An unknown code stands for itself."""
        template = self.template(code)
        return code if template is None else self._fill(template, values)

    def part_of(self, code: str, key: str, values: Mapping[str, Any]) -> str:
        """Return one value as a code's template shows it. A table is the template's own pieces about it."""
        template = self.template(code) or ""
        if isinstance(values[key], Mapping):
            pieces = (piece[0] for piece in _PIECE.finditer(template) if f"{{{key}." in piece[0])
            return self._fill("".join(pieces), values).strip(" ,、")
        kind = next((kind for field, kind in _FIELD.findall(template) if field == key), None)
        return self._format(values[key], kind or None, values)

    def needs(self, code: str) -> set[str]:
        """Return the fields without which a code's template would show a gap."""
        fields = (piece["field"] for piece in _PIECE.finditer(self.template(code) or ""))
        return {re.split(r"[.|]", field)[0] for field in fields if field}

    def word(self, kind: str, value: object, values: Mapping[str, Any] | None = None) -> str:
        """Return the text for one value of a kind, such as a posture, or else the value itself."""
        key = str(value).lower() if isinstance(value, bool) else str(value)
        if "|" in kind:
            *kinds, last = kind.split("|")
            kind = next((each for each in kinds if self.template(f"{each}.{key}")), last)
        if f"{kind}.{key}" in self.words:
            return self.words[f"{kind}.{key}"]
        template = self.template(f"{kind}.{key}")
        if template is None:
            template, values = self.template(f"{kind}._"), {**(values or {}), "value": value}
        return key if template is None else self._fill(template, values or {})

    def term(self, term: Mapping[str, Any]) -> str:
        """Say where one term of a sum comes from."""
        return self.word("term", term["code"], term)

    def _fill(self, template: str, values: Mapping[str, Any]) -> str:
        def fill_piece(piece: re.Match[str]) -> str:
            optional = piece["optional"]
            if optional is None:
                return self._format(_look_up(values, piece["field"]), piece["kind"], values)
            present = all(_is_present(_look_up(values, field)) for field, _ in _FIELD.findall(optional))
            return self._fill(optional, values) if present else ""

        return _PIECE.sub(fill_piece, template)

    def _format(self, value: Any, kind: str | None, values: Mapping[str, Any]) -> str:
        if value is None:
            return self.template(f"{kind}._absent") or "?"
        if kind == "dice":
            return "[" + ",".join(map(str, value)) + "]"
        if kind == "terms":
            return self._sum(value)
        if isinstance(value, list | tuple):
            told = (self._format(each, kind, values) for each in value)
            return self.text("list.separator").join(filter(None, told))
        if kind == "name":
            return self.names.get(value, str(value))
        if kind == "modifiers":
            return self.text("list.modifier", **value)
        if kind == "signed" and not isinstance(value, str):
            return f"{value:+}"
        return str(value) if kind is None else self.word(kind, value, values)

    def _sum(self, terms: list[Mapping[str, Any]]) -> str:
        parts = [
            ("- " if term.get("value", 0) < 0 else "+ ")
            + self.text("list.term", value=abs(term["value"]) if "value" in term else None, source=self.term(term))
            for term in terms
        ]
        return " ".join(parts).removeprefix("+ ")


def _look_up(values: Any, field: str) -> Any:
    first, has_fallback, fallback = field.partition("|")
    if has_fallback:
        return _look_up(values, first) or _look_up(values, fallback)
    for key in field.split("."):
        values = values.get(key) if isinstance(values, Mapping) else None
    return values


def _is_present(value: object) -> bool:
    return value is not None and value not in ("", [], ())
