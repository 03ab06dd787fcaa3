"""A monster with two forms, each on a sheet of its own. All the prose is invented."""

# ruff: noqa: E501
import pytest

from bolas.rules.sword_world import SWORD_WORLD
from bolas.rules.sword_world.ytsheet import import_ytsheet
from bolas.rules.sword_world.ytsheet.together import put_together
from tests.cast import hero
from tests.rules.sword_world.kit import checked_fight, refusal
from tests.rules.sword_world.ytsheet.test_accounting import JAPANESE, LONE_JAPANESE
from tests.rules.sword_world.ytsheet.test_skills import BEAST, LONE, codes, entry, statuses, warnings_on_loading

ENGLISH = (
    LONE
    | {
        "monsterName": "Mothkin (Human Form)",
        "skills": entry("►Unfurl", "It changes into its moth form. HP and MP are fully restored, and any lingering magical effects are removed. When [►Unfurl] is activated, only the Body section is treated as if it took a Major Action. [⏩Furl] cannot be used for 2 minutes after using [►Unfurl].")
        + entry("►Dust/6 (13)/Fortitude/Half", "It deals 2d+3 poison magic damage."),
    },
    BEAST
    | {
        "monsterName": "Mothkin (Moth Form)",
        "skills": entry("⏩Furl", "It reverts to its human form. If the Body section has suffered HP or MP damage or has been affected by magic or other effects, these are carried over to the human form.")
        + entry("►Dust/9 (16)/Fortitude/Half", "Same as for Mothkin (Human Form)."),
    },
    ("Unfurl", "Furl", "Dust", "head", "body"),
)  # fmt: skip
IN_JAPANESE = (
    LONE_JAPANESE
    | {
        "monsterName": "モスキン（人間形態）",
        "skills": entry("▶羽化", "蛾形態に変身します。データは「モスキン（蛾形態）」を参照してください。HPとMPは最大値まで回復し、魔法などの効果はすべて消滅します。「▶羽化」を行った手番では、［部位：胴体］のみが主動作を完了したものとして扱われ、［部位：頭部］は主動作を行えます。「▶羽化」を行った直後の2分間は、「≫人化」は行えません。")
        + entry("▶鱗粉／6（13）／生命抵抗力／半減", "「2d+3」点の毒属性の魔法ダメージを与えます。"),
    },
    JAPANESE
    | {
        "monsterName": "モスキン（蛾形態）",
        "skills": entry("≫人化", "瞬時に人間形態に戻ります。［部位：胴体］がHPやMPにダメージを受けていたり、魔法などの効果を受けていた場合、それらは人間形態に引き継がれます。HPが0以下になった場合、即座に気絶します。")
        + entry("▶鱗粉／9（16）／生命抵抗力／半減", "達成値を除き、人間形態のものと同じです。"),
    },
    ("羽化", "人化", "鱗粉", "頭部", "胴体"),
)  # fmt: skip
BOTH = pytest.mark.parametrize(("small", "large", "names"), [ENGLISH, IN_JAPANESE])


def paired(small, large):
    own = {"characterName": "", "namePlate": ""}
    sheets = [import_ytsheet(each | own) for each in (small, large)]
    return put_together(
        [each._replace(table=each.table | {"id": id}) for each, id in zip(sheets, ("man", "moth"), strict=True)]
    )


@BOTH
def test_two_forms_are_played_only_when_imported_together(small, large, names):
    alone = import_ytsheet(large)
    assert (statuses(alone), codes(alone)) == ({names[1]: "manual", names[2]: "partly"}, ["sheet_needs_form"])
    man, moth = paired(small, large)
    assert {*statuses(man).values(), *statuses(moth).values()} == {"automated"}
    assert codes(man) == codes(moth) == warnings_on_loading(man.table) == warnings_on_loading(moth.table) == []
    use = moth.table["unique_skills"][1]["use"]
    assert (use["standard_value"], use["damage"]) == (9, "2d+3")


def test_two_sheets_of_one_form_are_no_pair():
    assert all("form" not in each.table for each in paired(ENGLISH[0], ENGLISH[0]))


@BOTH
@pytest.mark.parametrize("space", [{}, {"areas": True}, {"distances": True}])
def test_the_greater_form_is_whole_and_goes_on_with_the_turn(small, large, names, space):
    (change, back, _, head, body), (man, moth) = names, paired(small, large)
    places = [{"position": [0, 0]}, {"position": [1, 0]}] if "distances" in space else [{}, {}]
    scene = checked_fight(hero() | places[0], man.table | places[1], first="foes", **space)
    scene.when("apply_damage", target="man", amount=9, reason="set up").when("use", "man", ability=change)
    state = scene.encounter.state
    assert (state.actor, state["man"].is_present, state["moth"].position) == ("moth", False, state["man"].position)
    assert state["moth"].hp == {each["id"]: each["hp"] for each in moth.table["sections"]}
    assert refusal(scene, "attack", "moth", target="mira", section=body)[0] == "major_action_spent"
    assert refusal(scene, "use", "moth", ability=back)[0] == "cooling_down"
    scene.when("attack", "moth", target="mira", section=head, dice={"evasion": [6, 6]})
    scene.when("end_turn", "moth").when("end_turn", "mira")
    assert scene.encounter.state.round == 2


@BOTH
@pytest.mark.parametrize("is_felled", [False, True])
def test_the_lesser_form_keeps_the_wounds_of_one_section(small, large, names, is_felled):
    (_, back, _, head, body), (_, moth) = names, paired(small, large)
    moth.table["form"]["sections"][0]["hp"], lost = 10, 10 if is_felled else 7
    scene = checked_fight(hero(), moth.table, hero("imp") | {"side": "foes"}, first="foes")
    scene.when("apply_damage", target="moth", section=body, amount=lost, reason="set up")
    scene.when("apply_damage", target="moth", section=head, amount=2, reason="set up")
    scene.when("add_modifier", target="moth", name="Hex", stat="evasion", value=-1, reason="set up")
    scene.when("use", "moth", ability=back)
    scene.then("man", hp=10 - lost, vitality="unconscious" if is_felled else "conscious")
    assert [each.name for each in scene.encounter.state["man"].effects] == ["Hex"]


def test_knowing_one_form_shows_nothing_of_the_other():
    man, _ = paired(*ENGLISH[:2])
    scene = checked_fight(hero(knowledge=9, classes={"sage": 3}), man.table, first="party")
    scene.when("identify", "mira", target="man", dice={"knowledge": [4, 4]})
    seen = str(SWORD_WORLD.revealed(scene.encounter.state, "man", "party"))
    assert "Dust" in seen and "Moth Form" not in seen


def test_a_change_in_combat_preparation_costs_no_action():
    small, large, _ = ENGLISH
    man, _ = paired(small | {"skills": small["skills"].replace("►Unfurl", "⏩△Unfurl")}, large)
    scene = checked_fight(hero(), man.table, first="foes", edition="2.5").when("prepare", "man", ability="Unfurl")
    scene.when("attack", "moth", target="mira", section="body", dice={"evasion": [6, 6]})
    assert not scene.encounter.state["man"].is_present
