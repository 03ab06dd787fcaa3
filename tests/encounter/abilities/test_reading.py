"""A mistake in a library or a sheet is refused with its place and all that its message needs."""

import pytest

from bolas.encounter.abilities.definitions import Ability
from bolas.encounter.abilities.library import Library
from bolas.encounter.record.opening import read_sheets
from tests.encounter.abilities.kit import GAME, failure, yard

HEAL = "do = [{ heal = 1 }]"
SNOW = "counters.Snow = { start = 1, max = 3 }\n"


def too_low(value, low, high=1_000_000):
    return "out_of_range", {"value": value, "low": low, "high": high}


@pytest.mark.parametrize(
    ("gift", "place", "error"),
    [
        ("effects = [{ add = 1, to = 'aim', within = -1 }]", "effects[1].within", too_low(-1, 0)),
        (f"effects = [{{ at = 'turn_end', within = -1, {HEAL} }}]", "effects[1].within", too_low(-1, 0)),
        (f"use = {{ within = -1, {HEAL} }}", "use.within", too_low(-1, 0)),
        ("use.do = [{ heal = 1 }, { harm = [2, -2] }]", "use.do[2].harm", too_low(0, 1)),
        ("use.do = [{ leaves = true, rounds = 0 }]", "use.do[1].rounds", too_low(0, 1)),
        ("use.do = [{ knocks_prone = false }]", "use.do[1]", ("does_nothing", {})),
        (f"use.do = [{'{ heal = 1 },' * 17}]", "use.do", ("limit_verbs", {"limit": 16})),
        ("use.cost = { hp = -1 }", "use.cost.hp", too_low(-1, 0)),
        ("use.cost = { hp = 1, HP = 1 }", "use.cost", ("duplicate_id", {"name": "hp"})),
        ("effects = [{ at = 'turn_end' }]", "effects[1]", ("trigger_does_nothing", {})),
        (
            f"effects = [{{ at = 'turn_end', who = 'opponent', {HEAL} }}]",
            "effects[1].at",
            ("trigger_has_no_opponent", {}),
        ),
        (
            "effects = [{ at = 'turn_end', do = [{ heal = 1, who = 'targets' }] }]",
            "effects[1].at",
            ("trigger_has_no_opponent", {}),
        ),
        ("counters.snow.start = -1", "counters.snow.start", too_low(-1, 0)),
        ("counters.snow.max = -1", "counters.snow.max", too_low(-1, 0)),
        ("counters.snow = { start = 3, max = 2 }", "counters.snow.start", too_low(3, 0, 2)),
        ("counters = { snow = {}, SNOW = {} }", "counters", ("duplicate_id", {"name": "snow"})),
        ("counters.melee = {}", "counters.melee", ("name_is_taken", {"name": "melee"})),
        ("lasting = [{ add = 1, to = 'aim' }]", "lasting", ("lasting_never_begins", {})),
        (
            SNOW + "use.cost.hp = [1, 'snwo']",
            "use.cost.hp[2]",
            ("undefined_name", {"name": "snwo", "suggestion": "Snow"}),
        ),
        ("use.unless = 'mlee'", "use.unless[1]", ("undefined_name", {"name": "mlee", "suggestion": "melee"})),
        (SNOW + "use.cost.luck = 1", "use.cost.luck", ("unknown_name", {"name": "luck", "known": ["hp", "Snow"]})),
        (
            SNOW + "use.do = [{ gain = 1, of = 'hp' }]",
            "use.do[1].of",
            ("unknown_name", {"name": "hp", "known": ["Snow"]}),
        ),
        ("use.do = [{ summon = { name = 'Imp' } }]", "use.do[1].summon", ("missing_key", {"name": "id"})),
        ("use.do = [{ heal = '2d6' }]", "use.do[1].heal[1]", ("dice_in_expression", {"found": "2d6"})),
        ("use.when = 'hp % 2'", "use.when[1]", ("not_in_expression", {"found": "%"})),
        ("use.when = 'hp ** 2'", "use.when[1]", ("not_in_expression", {"found": "hp ** 2"})),
        ("use.when = 'hp // 2'", "use.when[1]", ("not_in_expression", {"found": "//", "suggestion": "/"})),
        ("use.when = 'hp && hp'", "use.when[1]", ("bad_expression", {"found": "hp && hp", "suggestion": "hp and hp"})),
        ("use.when = 'hp || hp'", "use.when[1]", ("bad_expression", {"found": "hp || hp", "suggestion": "hp or hp"})),
        (
            "use.when = '1 =< hp => 1'",
            "use.when[1]",
            ("bad_expression", {"found": "1 =< hp => 1", "suggestion": "1 <= hp >= 1"}),
        ),
        ("use.when = 'min(1)'", "use.when[1]", ("wrong_arguments", {"name": "min"})),
        ("use.when = '1000001'", "use.when[1]", ("limit_number", {"limit": "1,000,000"})),
        (f"use.when = '{'hp':>200}+'", "use.when[1]", ("limit_expression", {"limit": 200, "parts": 64})),
        (f"use.when = '{'1+' * 32}1'", "use.when[1]", ("limit_expression", {"limit": 200, "parts": 64})),
    ],
    ids=lambda each: str(each)[:40],
)
def test_a_mistake_in_a_definition(gift, place, error):
    code, where, details = failure(yard, gift)
    assert (where.removeprefix("options."), (code, details)) == (f"library.Gift.{place}", error)


@pytest.mark.parametrize(
    "gift",
    [
        f"use.do = [{'{ heal = 1 },' * 16}]",
        f"use = {{ within = 0, cost.hp = 0, when = '{'1000000+0':>200}', unless = '-{'1+' * 31}1' }}",
        "use.do = [{ harm = -1, dice = '1d' }, { heal = ['hp', -1] }]",
        "counters.snow = { start = 0, max = 0 }",
        f"effects = [{{ at = '戦闘不能', who = 'opponent', {HEAL} }}]",
    ],
    ids=lambda each: each[:40],
)
def test_what_is_just_within_bounds_is_read(gift):
    assert list(yard(gift).encounter.state["ada"].sheet.definitions) == ["Gift"]


@pytest.mark.parametrize(
    ("sheet", "place", "error"),
    [
        ({"counters": {"snow": 4}}, "counters.Snow", too_low(4, 0, 3)),
        ({"counters": {"luck": 1}}, "counters", ("unknown_name", {"name": "luck", "known": ["Snow"]})),
        ({"owner": "zed"}, "owner", ("unknown_combatant", {"name": "zed", "known": ["ada", "al", "bo", "cy"]})),
        ({"owner": "al"}, "owner", ("owner_is_no_ally", {"name": "al"})),
        ({"owner": "bo"}, "owner", ("owner_is_no_ally", {"name": "bo"})),
        ({"definitions": {"Own": {"use": {"when": "1 / 0"}}}}, "definitions.Own.use.when[1]", ("division_by_zero", {})),
    ],
)
def test_a_mistake_on_a_sheet(sheet, place, error):
    code, where, details = failure(yard, SNOW, al={"abilities": ["Gift"], **sheet})
    assert (where, (code, details)) == (f"combatant[2].{place}", error)


@pytest.mark.parametrize(
    ("counter", "given", "start"),
    [
        ("", None, 0),
        ("start = 'hp', max = 3", None, 3),
        ("start = 'round - hp'", None, 0),
        ("max = 3", 3, 3),
        ("", 99, 99),
    ],
)
def test_a_counter_starts_within_its_bounds_or_where_the_sheet_says(counter, given, start):
    sheet = {"abilities": ["Gift"]} | ({} if given is None else {"counters": {"SNOW": given}})
    assert yard(f"counters.Snow = {{ {counter} }}", ada=sheet).status("ada")["counters"] == {"Snow": start}


def test_a_sheet_may_bring_a_definition_but_the_library_s_wins():
    brought = {name: {"counters": {counter: {}}} for name, counter in (("Own", "luck"), ("Gift", "mud"))}
    scene = yard(SNOW, ada={"abilities": ["own", "gift"], "definitions": brought})
    assert scene.status("ada")["counters"] == {"luck": 0, "Snow": 1}


def test_an_ability_whose_counter_is_not_on_the_sheet_warns():
    library = {"Pile": {"counters": {"snow": {}}}, "Gift": {"use": {"cost": {"Snow": 1, "hp": 1}}}}
    options = GAME.reader().read(GAME.options, {"library": library})
    cast = [{"id": who, "side": "fort", "abilities": had} for who, had in (("al", ["Gift", "Pile"]), ("ada", ["Gift"]))]
    read_sheets(GAME, cast, reader := GAME.reader(options), options)
    assert [(each.code, each.place, each.details) for each in reader.warnings] == [
        ("counter_lacking", "combatant[2]", {"ability": "Gift", "name": "Snow"})
    ]


SHIPPED = Library(
    {
        "Flight": Ability(kind="skill", ja="飛行"),
        "Flight (spell)": Ability(kind="spell", ja="フライト", also=("Flight",)),
        "Roar": Ability(ja="咆哮", also=("Bellow",), stacks=2),
    }
)


def test_a_library_finds_any_spelling_and_a_shared_one_means_the_plain_name():
    typed = ("flight", "フライト", "BELLOW", "Purr")
    assert [SHIPPED.find(each) for each in typed] == ["Flight", "Flight (spell)", "Roar", None]
    assert (list(SHIPPED.having("stacks")), len(SHIPPED.abilities), "Roar" in SHIPPED.abilities) == (["Roar"], 3, True)


@pytest.mark.parametrize(
    ("name", "keys", "replaced"),
    [("roar", {}, "Roar"), ("Howl", {"ja": "咆哮"}, "Roar"), ("Flight", {"kind": "spell"}, "Flight (spell)")],
)
def test_a_group_s_ability_takes_its_namesake_s_place_and_names(name, keys, replaced):
    library = SHIPPED.under({name: Ability(manual=True, **keys)})
    assert (set(library.index), list(library.having("manual"))) == (set(SHIPPED.index), [replaced])
    assert library.index[replaced].ja == SHIPPED.index[replaced].ja
    assert {name, *SHIPPED.spellings[replaced]} <= set(library.spellings[replaced])


def test_a_group_s_ability_that_takes_another_s_spelling_puts_it_out_unless_that_is_reserved():
    own = {"Howl": Ability(also=("Bellow",))}
    assert list(SHIPPED.under(own).index) == ["Flight", "Flight (spell)", "Howl"]
    SHIPPED.check_spellings(own, ())
    taken = {"name": "Bellow", "other": "Roar"}
    assert failure(SHIPPED.check_spellings, own, ["Roar"]) == ("name_of_another", "Howl", taken)
    twins = {"Howl": Ability(), "Yowl": Ability(also=("HOWL",))}
    assert failure(SHIPPED.check_spellings, twins, ()) == ("name_of_another", "Yowl", {"name": "HOWL", "other": "Howl"})


def test_of_two_namesakes_of_one_ability_only_the_one_with_its_very_name_replaces_it():
    library = SHIPPED.under({"Howl": Ability(ja="咆哮", stacks=3), "Roar": Ability(stacks=4)})
    assert [library.index[name].stacks for name in ("Howl", "Roar")] == [3, 4]
