from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

import attrs
import pytest

from bolas.encounter.codec.as_written import as_written
from bolas.encounter.codec.written import Reader, check_nesting, split_table
from bolas.encounter.model.marks import AtMost, BareNumber, Between, Id, OneOrMore, ShortFor
from bolas.encounter.model.values import frozen_keywords
from bolas.encounter.text.errors import InputWarning, InvalidInput
from bolas.encounter.text.names import Vocabulary
from bolas.rules.sword_world import SWORD_WORLD, Listed


@frozen_keywords
class Blade:
    id: Id
    extra_damage: Annotated[int, Between(-5, 5)] = 0
    hand: Literal["left", "right"] = "right"
    thrown: bool = False


@frozen_keywords
class Rack:
    blades: tuple[Blade, ...]
    count: int | None = None


def test_keys_and_names_may_be_typed_loosely():
    typed = {"Blades": [{"ID": " kris ", "Extra Damage": "−３", "hand": "LEFT"}], "count": None}
    assert Reader().read(Rack, typed) == Rack(blades=(Blade(id="kris", extra_damage=-3, hand="left"),))


@pytest.mark.parametrize(
    ("blade", "place", "code"),
    [
        ({"id": "a", "extra_damage": True}, ".extra_damage", "wrong_type"),
        ({"id": "a", "extra_damage": 3.0}, ".extra_damage", "wrong_type"),
        ({"id": "a", "extra_damage": "3"}, ".extra_damage", "wrong_type"),
        ({"id": "a", "extra_damage": 6}, ".extra_damage", "out_of_range"),
        ({"id": "a", "extra_damage": -1_000_001}, ".extra_damage", "limit_number"),
        ({"id": "a", "thrown": 0}, ".thrown", "wrong_type"),
        ({"id": "a", "hand": "foot"}, ".hand", "unknown_name"),
        ({"id": "a", "Id": "b"}, "", "duplicate_key"),
        ({"id": "a", "colour": 1}, "", "unknown_key"),
        ({"id": " "}, ".id", "empty"),
        ({"id": 10**5000}, ".id", "wrong_shape"),
        ({"id": "\ud800"}, ".id", "broken_text"),
        ({"id": "a" * 1001}, ".id", "limit_text"),
        ({}, "", "missing_key"),
        ([], "", "wrong_shape"),
    ],
)
def test_nothing_is_coerced_and_each_error_names_its_place(blade, place, code):
    with pytest.raises(InvalidInput) as caught:
        Reader().read(Rack, {"blades": [{"id": "first"}, blade]}, "rack")
    assert (caught.value.place, caught.value.code) == (f"rack.blades[2]{place}", code)


def test_values_at_the_limits_are_read():
    rack = Reader().read(Rack, {"blades": [{"id": "a" * 1000}], "count": -1_000_000})
    assert (len(rack.blades[0].id), rack.count) == (1000, -1_000_000)


def test_an_instance_made_in_python_is_checked_too():
    with pytest.raises(InvalidInput, match="extra_damage"):
        Reader().read(Blade, Blade(id="a", extra_damage=9))


def test_ids_that_look_the_same_are_the_same():
    assert Reader().read(Id, "コ\u3099ブリン") == "ゴブリン"


def test_nesting_stops_past_32():
    nested = []
    for _ in range(31):
        nested = [nested]
    check_nesting(nested)
    with pytest.raises(InvalidInput, match="32"):
        check_nesting({"deeper": nested})


@pytest.mark.parametrize(("typed", "text"), [(5, "5"), (-2, "-2"), ("2d", "2d")])
def test_a_code_may_be_a_bare_number(typed, text):
    assert Reader().read(Annotated[str, BareNumber], typed) == text


@pytest.mark.parametrize(("typed", "code"), [(True, "wrong_type"), (5.0, "wrong_type"), (10**7, "limit_number")])
def test_a_bare_number_is_an_integer_within_the_limit(typed, code):
    with pytest.raises(InvalidInput) as raised:
        Reader().read(Annotated[str, BareNumber], typed)
    assert raised.value.code == code


def value_read(written):
    return SWORD_WORLD.reader().read(Listed, {"name": "Attack Obstacle", "value": written}).value


@pytest.mark.parametrize(("written", "read"), [(4, 4), ("４", 4), ("Impossible", "impossible"), ("不可", "impossible")])
def test_a_key_may_take_a_number_or_a_word(written, read):
    assert value_read(written) == read


@pytest.mark.parametrize("written", ["hard", True, 1.5, [4]])
def test_what_is_neither_number_nor_word_is_refused_at_its_place(written):
    with pytest.raises(InvalidInput) as raised:
        value_read(written)
    assert raised.value.place == "value"


@frozen_keywords
class Cut:
    cut: int


@frozen_keywords
class Bind:
    bind: str


def error_in(annotation, value, reader=None):
    with pytest.raises(InvalidInput) as caught:
        (reader or Reader()).read(annotation, value)
    return caught.value.code, caught.value.place, caught.value.details


@pytest.mark.parametrize(
    ("annotation", "written", "read"),
    [
        (int, " ＋１２ ", 12),
        (float, 1.5, 1.5),
        (float, 2, 2),
        (float, "１．５", 1.5),
        (bool, False, False),
        (Any, {"x": [1]}, {"x": [1]}),
        (int | None, None, None),
        (Annotated[tuple[int, ...], OneOrMore], 3, (3,)),
        (Annotated[tuple[int, ...], OneOrMore], (3, 4), (3, 4)),
        (Annotated[tuple[int, ...], AtMost(2, "limit_path")], [3, 4], (3, 4)),
        (Annotated[Blade, ShortFor("id")], "kris", Blade(id="kris")),
        (Annotated[Blade, ShortFor("id")], {"id": "kris"}, Blade(id="kris")),
        (Annotated[Blade, ShortFor("id")], Blade(id="kris"), Blade(id="kris")),
        (Mapping[Id, int], {" ada ": "３"}, {"ada": 3}),
        (Cut | Bind, {"BIND": "arm"}, Bind(bind="arm")),
        (Cut | Bind, Bind(bind="arm"), Bind(bind="arm")),
    ],
)
def test_each_shape_is_read(annotation, written, read):
    assert repr(Reader().read(annotation, written)) == repr(read)


@pytest.mark.parametrize(
    ("annotation", "written", "code", "expected", "found"),
    [
        (int, None, "wrong_type", "integer", "null"),
        (int, True, "wrong_type", "integer", "true"),
        (int, 1.5, "wrong_type", "integer", "1.5"),
        (int, "Three", "wrong_type", "integer", '"Three"'),
        (int, "三", "wrong_type", "integer", '"三"'),
        (int, "a" * 99, "wrong_type", "integer", f'"{"a" * 58}"'),
        (int, b"a" * 99, "wrong_type", "integer", f"b'{'a' * 58}"),
        (int, {}, "wrong_shape", "integer", "table"),
        (int, [], "wrong_shape", "integer", "list"),
        (float, "1.5", "wrong_type", "number", '"1.5"'),
        (float, "一", "wrong_type", "number", '"一"'),
        (str, 1_000_000, "wrong_type", "text", "1000000"),
        (str, -1_000_001, "wrong_shape", "text", "integer"),
        (bool, 1, "wrong_type", "boolean", "1"),
        (tuple[int, ...], 1, "wrong_type", "list", "1"),
        (Mapping[str, int], 1, "wrong_type", "table", "1"),
        (Blade, 1, "wrong_type", "table", "1"),
    ],
)
def test_a_wrong_type_is_told_with_what_was_wanted_and_found(annotation, written, code, expected, found):
    assert error_in(annotation, written) == (code, "", {"expected": expected, "found": found})


@pytest.mark.parametrize(
    ("annotation", "written", "code", "details"),
    [
        (int, 1_000_001, "limit_number", {"limit": "1,000,000"}),
        (float, 1_000_001, "limit_number", {"limit": "1,000,000"}),
        (float, float("inf"), "not_finite", {}),
        (str, "a" * 1001, "limit_text", {"limit": "1,000"}),
        (Annotated[tuple[int, ...], AtMost(1000, "limit_path")], ["x"] * 1001, "limit_path", {"limit": "1,000"}),
        (Mapping[Id, int], {"ada": 1, "ada ": 2}, "duplicate_key", {"name": "ada"}),
        (Blade, {"id": "a", "ID": "b"}, "duplicate_key", {"name": "id"}),
        (Blade, {}, "missing_key", {"name": "id"}),
        (Cut, {"zeal": 1}, "unknown_key", {"name": "zeal", "suggestion": None, "known": ["cut"]}),
        (Cut | Bind, {"zeal": 1}, "missing_kind", {"known": ["cut", "bind"], "suggestion": None}),
        (Cut | Bind, {"zeal": 1, "bnid": 1}, "missing_kind", {"known": ["cut", "bind"], "suggestion": "bind"}),
        (Literal["left", "right"], "lfet", "unknown_name", {"name": "lfet", "suggestion": "left", "known": None}),
    ],
)
def test_any_other_mistake_has_the_details_that_its_message_needs(annotation, written, code, details):
    assert error_in(annotation, written) == (code, "", details)


def test_a_mistake_in_a_table_is_placed_by_its_key():
    assert error_in(Mapping[Id, Cut | Bind], {" ada": {"cut": "deep"}})[1] == "ada.cut"


def test_nesting_counts_the_values_of_tables_and_names_its_limit():
    with pytest.raises(InvalidInput) as caught:
        check_nesting({"a": {"b": []}}, 31)
    assert (caught.value.code, caught.value.details) == ("limit_nesting", {"limit": 32})


def test_a_table_is_split_into_the_named_keys_and_the_rest():
    assert split_table({"Do": "x", 7: "y", "ID": "z"}, ("do",)) == ({"do": "x"}, {"7": "y", "ID": "z"})


FEAT = Vocabulary("feat", {"Power Strike": ()}, is_open=True)


@frozen_keywords
class Fighter:
    feats: tuple[Annotated[str, FEAT], ...] = ()
    hand: Literal["left", "right"] = "right"
    own: str = ""


@frozen_keywords
class Beast(Fighter):
    legs: int = 4

    def check(self, warnings):
        if self.legs % 2:
            warnings.append(InputWarning("limps"))


KINDS = {Fighter: {"person": Fighter, "beast": Beast}}


def test_the_first_kind_is_the_default_and_the_key_may_be_typed_loosely():
    read = [Reader(KINDS).read(Fighter, each) for each in ({}, {"Kind": "BEAST"}, Beast(legs=2))]
    assert read == [Fighter(), Beast(), Beast(legs=2)]
    assert error_in(Fighter, {"kind": "plant"}, Reader(KINDS))[:2] == ("unknown_name", "kind")
    assert error_in(Fighter, {"zzz": 1}, Reader(KINDS))[2]["known"] == ["feats", "hand", "own", "kind"]


def test_an_instance_of_another_game_s_kind_is_refused():
    assert error_in(Fighter, Beast(), Reader({Fighter: {"person": Fighter}}))[0] == "wrong_type"


def test_each_warning_has_its_own_place():
    def vet(fighter, warnings):
        warnings.append(InputWarning("vetted", who=fighter))

    reader = Reader(KINDS, vet=vet)
    cast = reader.read(tuple[Fighter, ...], [{"feats": ["Juggling"]}, {"kind": "beast", "legs": 3}], "cast")
    reader.read(Cut, {"cut": 1})
    assert [(each.code, each.place, each.details.get("who")) for each in reader.warnings] == [
        ("unknown_name", "cast[1].feats[1]", None),
        ("vetted", "cast[1]", cast[0]),
        ("limps", "cast[2]", None),
        ("vetted", "cast[2]", cast[1]),
    ]


def test_a_logged_name_keeps_its_spelling_unless_only_known_ones_will_do():
    written = {"feats": ["power strike"], "hand": "LEFT"}
    assert Reader().read(Fighter, written) == Fighter(feats=("Power Strike",), hand="left")
    assert Reader(as_logged=True).read(Fighter, written) == Fighter(feats=("power strike",), hand="left")
    assert Reader(as_logged=True).read(Id, " ada ") == "ada"


def test_names_that_one_sheet_brings_are_not_known_on_the_next():
    def names_on(table):
        return {FEAT: FEAT.extended({table["own"]: ()})} if "own" in table else {}

    reader = Reader(KINDS, names={FEAT: FEAT.extended({"Tumble": ()})}, names_on=names_on)
    cast = reader.read(
        tuple[Fighter, ...], [{"own": "Juggling", "feats": ["juggling"]}, {"feats": ["tumble", "juggling"]}]
    )
    assert [each.feats for each in cast] == [("Juggling",), ("Tumble", "juggling")]
    assert [each.place for each in reader.warnings] == ["[2].feats[2]"]


@frozen_keywords
class Kit:
    WORKED_OUT: ClassVar = ("weight", "price")
    weight: int = 0
    price: int = 0
    stated: tuple[str, ...] = ()
    blades: tuple[Annotated[Blade, ShortFor("id")], ...] = ()
    by_hand: Mapping[str, Annotated[Blade, ShortFor("id")]] = attrs.field(factory=dict)
    spare: "Kit | None" = None


def test_a_figure_that_is_written_at_its_default_is_remembered_and_written_again():
    kit = Reader().read(Kit, {"weight": 0, "price": 3})
    assert (kit.stated, as_written(kit)) == (("weight",), {"weight": 0, "price": 3})
    assert as_written(Reader().read(Kit, {})) == {}


def test_a_value_is_written_back_in_its_short_forms_unless_they_are_not_wanted():
    def kit(kris):
        held = {"blades": [kris, {"id": "dirk", "thrown": True}], "by_hand": {"left": kris}}
        return held | {"spare": held}

    read = Reader().read(Kit, kit("kris"))
    assert as_written(read) == kit("kris")
    assert as_written(read, short_forms=False) == kit({"id": "kris"})
