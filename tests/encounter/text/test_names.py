import pytest

from bolas.encounter.text.errors import InvalidInput
from bolas.encounter.text.names import Vocabulary, normal_code, suggest, unknown

FEATS = Vocabulary(
    "feat",
    {"Power Strike": ["全力攻撃"], "Dual Wielding": [], "Cover": [], "Proficiency/Axe": [], "Proficiency/Bow": []},
    is_open=True,
)


@pytest.mark.parametrize("typed", ["power_strike", " POWER  strike", "Ｐｏｗｅｒ　Ｓｔｒｉｋｅ", "《全力攻撃》"])
def test_case_width_spacing_and_language_do_not_matter(typed):
    assert FEATS.find(typed) == "Power Strike"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Power Strkie", "Power Strike"),
        ("Pawer Strika", "Power Strike"),
        ("Dual Wield", "Dual Wielding"),
        ("Covr", "Cover"),
        ("Proficency/Axe", "Proficiency/Axe"),
    ],
)
def test_a_near_miss_is_an_error_with_a_suggestion(typed, meant):
    with pytest.raises(InvalidInput) as caught:
        FEATS.refine(typed, [])
    assert (caught.value.code, caught.value.details["suggestion"]) == ("near_miss", meant)


@pytest.mark.parametrize("typed", ["Power Strike II", "Proficiency/Gun", "Clever", "全力防御", "Juggling"])
def test_another_name_loads_with_a_warning(typed):
    warnings = []
    assert FEATS.refine(typed, warnings) == typed
    assert [warning.code for warning in warnings] == ["unknown_name"]


def test_a_closed_vocabulary_refuses_any_other_name_and_lists_its_own():
    with pytest.raises(InvalidInput, match="left, right"):
        Vocabulary("hand", {"left": [], "right": []}).refine("tentacle", [])


def test_a_suggestion_is_made_only_when_something_is_close():
    assert suggest("orge", ["mira", "ogre"]) == "ogre"
    assert suggest("dragon", ["mira", "bren"]) is None


def test_an_error_does_not_repeat_a_huge_name():
    assert len(str(unknown("key", "x" * 100_000, ["hp"]))) < 200


def test_a_die_code_keeps_its_sign():
    assert normal_code(" ２Ｄ６ − １") == "2d6-1"


def test_a_flood_of_unknown_names_is_cut_short():
    warnings = []
    with pytest.raises(InvalidInput, match="10,000"):
        for number in range(10_001):
            FEATS.refine(str(number), warnings)
    assert len(warnings) == 10_000


@pytest.mark.parametrize(("count", "ending"), [(24, "n22, n23."), (25, "n23, and 1 more."), (40, "n23, and 16 more.")])
def test_a_list_that_is_cut_says_how_many_more_there_are(count, ending):
    assert str(unknown("combatant", "zzz", [f"n{number}" for number in range(count)])).endswith(ending)


@pytest.mark.parametrize("kind", ["key", "command", "field"])
def test_names_that_the_program_fixes_are_listed_in_full(kind):
    known = [f"n{number}" for number in range(60)]
    assert str(unknown(kind, "zzz", known)).endswith(", ".join(known) + ".")
