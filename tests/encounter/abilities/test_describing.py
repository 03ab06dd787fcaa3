"""An ability describes itself, leaves nothing out, and is shown only to those who have it."""

import re
from typing import get_args

import pytest

from bolas.encounter import Catalogue, InvalidInput
from bolas.encounter.abilities.definitions import Add, AnyVerb, Counter, Forbid, Impose, Selector, Trigger, Usage
from bolas.encounter.abilities.describing import TOLD_APART, first_key
from bolas.encounter.model.annotations import outlines_of
from bolas.encounter.play.ruleset import find_ruleset
from bolas.hosts import load_scenario
from bolas.rules.d6.facts.sheets import Ability as D6Ability
from bolas.rules.sword_world.facts.abilities import primitives
from bolas.rules.sword_world.facts.abilities.usage import Spell
from bolas.rules.sword_world.facts.sheet_parts import UniqueSkill
from tests.cast import EXAMPLES, fight, hero, ogre, section
from tests.encounter.abilities.kit import yard
from tests.hosts.protocol.client import table

# The classes that each game's abilities are made of.
PARTS = {
    "sw2.0": (UniqueSkill, Spell, Counter, *get_args(primitives.Primitive), *get_args(primitives.AnyVerb)),
    "d6": (D6Ability, Usage, Counter, Add, Forbid, Impose, Trigger, *get_args(AnyVerb)),
}


def told(ability, language="en"):
    return fight(library={"It": ability}).encounter.describe("It", language=language)


def words_of(game):
    catalogue = Catalogue(prefer=find_ruleset(game).messages)
    return lambda code: catalogue.template(f"describe.{code}")


@pytest.mark.parametrize("game", PARTS)
def test_every_key_and_each_of_its_choices_has_words(game):
    words, lacking = words_of(game), []
    for cls in PARTS[game]:
        part = "use" if issubclass(cls, Usage) else "counter" if cls is Counter else first_key(cls)
        template = words(f"part.{part}") or ""
        for key, outline in outlines_of(cls).items():
            own = template if re.search(rf"[{{|]{key}\b", template) else words(f"note_of.{part}.{key}")
            own = words(f"note.{key}") if own is None else own
            if own is None and key not in TOLD_APART and not (key == part and template):
                lacking.append(f"{cls.__name__}.{key}")
            shown_by = re.findall(rf"{{(?:{key}|value):describe\.(\w+)}}", f"{own} {words(f'item.{key}')}")
            choices = [choice for each in outline.walk() if each.kind == "choice" for choice in each.base]
            lacking += (f"{kind}.{each}" for kind in shown_by for each in choices if not words(f"{kind}.{each}"))
    assert lacking == []


@pytest.mark.parametrize("game", PARTS)
def test_every_name_state_and_selector_has_words(game):
    language, words = find_ruleset(game).language, words_of(game)
    kinds = {"figure": "figure", "condition": "word", "circumstance": "word"}
    codes = [f"{code}.{name}" for kind, code in kinds.items() for name in language.names.vocabularies[kind].names]
    states = (*(each.state for each in language.states), *language.imposable)
    codes += [*(f"state.{each}" for each in states), *(f"who.{each}" for each in get_args(Selector))]
    codes += [*(f"at.{each}" for each in language.moments), *(f"forbid.{each}" for each in language.deeds)]
    assert [code for code in codes if not words(code)] == []


@pytest.mark.parametrize("language", ["en", "ja"])
def test_no_name_and_no_shipped_ability_leaves_a_gap(language):
    ruleset = find_ruleset("sw2.0")
    names = [each for each in ruleset.language.names.known if each != "*"]
    tests = {
        f"{no}{name}": {"effects": [{"add": 1, "to": "damage", "when": no + name}]}
        for name in names
        for no in ("", "not ")
    }
    encounter = fight(library={f"If {name}": each for name, each in tests.items()}).encounter
    for name, ability in ruleset.library(encounter.state.options).abilities.items():
        text = encounter.describe(name, language=language)
        # Another ability that it names may have no Japanese name.
        for other in (*ability.asks, *ability.lent(ability.choices)) * (language == "ja"):
            text = text.replace(other, "名")
        assert not re.search(r"[?|{}_]|describe\.|  |\(\)", text), name
        assert language == "en" or not re.search(r"[a-z]{2}", text), name


@pytest.mark.parametrize(
    ("when", "english", "japanese"),
    [
        ("melee and (axe or sword)", "in melee, with an axe or a sword", "近接攻撃で、アックスまたはソードを用いて"),
        ("not (axe or sword)", "except with an axe or a sword", "アックスまたはソード以外を用いて"),
        ("not (melee and prone)", "except (in melee, when prone)", "「近接攻撃で、転倒中なら」という場合を除き"),
        ("melee and (axe or prone)", "in melee, (with an axe or when prone)", None),
        ("axe or (melee and prone)", "with an axe or (in melee, when prone)", None),
        ("not prone or not flying", "when not prone or when not flying", None),
        ("prone and opponent.prone", "when prone, when the opponent is prone", "転倒中なら、相手が転倒中なら"),
        ("against_undead or against_fairy", "when the opponent is undead or a fairy", "相手がアンデッドまたは妖精なら"),
        (
            "hp <= half(max_hp)",
            "when HP is at most half of maximum HP (rounded up)",
            "HPが最大HPの半分（端数切り上げ）以下なら",
        ),
        ("1 < round < 4", "when 1 is below the round's number and the round's number is below 4", None),
        ("not 6 <= level < 9", "except (when 6 is at most level and level is below 9)", None),
        ("6 <= level < 9 or prone", "(when 6 is at most level and level is below 9) or when prone", None),
        ("not against_undead", "unless the opponent is undead", None),
        ("priest", "with Priest magic", "神聖魔法を用いて"),
        ("opponent.priest", "when the opponent's Priest level is not 0", "相手のプリースト技能レベルが0以外なら"),
    ],
)
def test_a_condition_keeps_its_logic(when, english, japanese):
    ability = {"effects": [{"add": 1, "to": "accuracy", "when": when}]}
    assert told(ability) == f"+1 Accuracy {english}."
    assert japanese is None or told(ability, "ja") == f"{japanese}、命中力+1。"


@pytest.mark.parametrize(
    ("amount", "english"),
    [
        ("(level + 1) * 2", "(level + 1) × 2"),
        ("level - (mp - 1)", "level - (MP - 1)"),
        ("-(level + 1)", "-(level + 1)"),
        ("min(3, opponent.level)", "the least of 3 and the opponent's level"),
        ("2 * prone", "2 × (1 when prone, or else 0)"),
        (["ranger", 2, -3], "Ranger level - 1 (0 without the class)"),
    ],
)
def test_an_amount_keeps_its_order(amount, english):
    assert told({"effects": [{"add": amount, "to": "defense"}]}) == f"Adds {english} to Defense."


def test_it_says_whose_a_name_is_where_that_could_be_mistaken():
    lasting = [{"add": "level", "to": "defense", "when": "prone"}, {"at": "round_end", "harm": "each.level"}]
    assert told({"use": {"duration": 2, "certain": True, "resist": "none"}, "lasting": lasting}).endswith(
        "While affected: adds the user's level to Defense when prone; "
        "at the end of each round: deals magic damage of the recipient's level to the bearer."
    )
    aura = {"add": -1, "to": "evasion", "who": "foes", "within": 5, "when": "flying and not each.flying"}
    assert told({"effects": [aura]}) == (
        "Each foe within 5 m: -1 Evasion when the user is flying, unless the recipient is flying."
    )


def test_a_sheets_entry_gives_the_figures():
    abilities = [
        {"name": "Breath", "value": 8, "damage": "3d", "element": "fire", "area": 5, "standard_value": 9},
        {"name": "Attack Obstacle", "value": 4, "ranged": "impossible", "section": "head", "guard": "body"},
        {"name": "Multiple Actions", "value": 3},
        {"name": "Element Immunity", "element": "wind"},
    ]
    describe = fight(hero(), ogre(abilities=abilities, sections=[section("body"), section("head")])).encounter.describe
    assert [describe(each["name"], "ogre") for each in abilities] == [
        "Major Action (an area of up to 5 sections; a breath; not on two turns running; range 30 m; "
        "standard value: 9): deals magic damage (fire) of 3d + 8 to the target; Fortitude halves it.",
        "+4 Evasion when the section “body” stands, in melee; cannot be attacked when the section “body” stands, "
        "at range. It is lost if the section “head” falls.",
        "Earns a further Major Action each turn, 2 times over.",
        "Takes no damage or ill effect from wind.",
    ]
    assert "2d + its value" in describe("ブレス")


def test_an_unknown_name_is_an_error_and_an_unplayed_one_is_the_gms():
    encounter = fight(hero(abilities=["Juggling"]), ogre()).encounter
    assert encounter.describe("juggling", "mira").endswith("The GM rules what is not said here.")
    for asked in (["Juggling"], ["Power Strike", "mira"], ["Juggling", "nobody"]):
        with pytest.raises(InvalidInput):
            encounter.describe(*asked)


def test_a_sheets_own_spell_and_feat_are_told_too():
    spell = {"id": "ward", "mp": 2, "magic_power": 5, "duration": 3, "modifiers": [{"stat": "defense", "value": 2}]}
    feat = {"name": "Lunge", "attack": [{"stat": "accuracy", "value": 2}]}
    describe = fight(hero(spells=[spell], declared_feats=[feat]), ogre()).encounter.describe
    assert describe("ward", "mira").startswith("Major Action, 2 MP (Defense +2 while it lasts): affects the target")
    assert describe("Lunge", "mira") == "Declared: +2 Accuracy in melee."


def test_another_game_has_words_of_its_own():
    describe = load_scenario(EXAMPLES / "marsh-witch.toml").start(seed=1).describe
    assert describe("Miasma") == "Each foe within 2 m: is Poisoned."
    assert "adds grit in pips to attack in melee" in describe("Grit")


def test_users_text_stays_text():
    text = "{do} <?{x}?> a|b <b>"
    ability = {"use": {"implement": text, "do": [{"remind": text}, {"summon": {**ogre(), "name": text}}]}}
    assert [told(ability, language).count(text) for language in ("en", "ja")] == [3, 3]


def test_an_action_has_the_summary_of_what_it_uses_or_declares():
    mira = hero(race="nightmare", feats=["Power Strike"], mp=9, magic={"sorcerer": {"level": 1, "power": 6}})
    encounter = fight(mira, ogre()).encounter
    listed = {each.command.do: each.summary for each in reversed(encounter.actions("mira"))}
    assert {do for do, summary in listed.items() if summary} == {"declare_feat", "cast", "alternate_form"}
    assert listed["declare_feat"] == (
        "Declared: +4 damage in melee, on the first target only. Until the next turn: -2 Evasion."
    )
    assert "Power 10 + 6" in listed["cast"]
    assert encounter.actions("mira", "declare_feat", language="ja")[0].summary.startswith("宣言：")


def test_each_section_is_offered_its_own_skill():
    breaths = [{"name": "Breath", "value": value, "section": name} for name, value in (("left", 3), ("right", 7))]
    twins = ogre(abilities=breaths, sections=[section("left"), section("right")])
    listed = fight(hero(), twins, first="foes").encounter.actions("ogre", "use")
    assert {each.command.section: re.search(r"2d \+ (\d)", each.summary)[1] for each in listed} == {
        "left": "3",
        "right": "7",
    }


def test_a_side_reads_its_own_abilities_and_no_foes():
    gm = table(
        hero(race="heronfolk", feats=["Power Strike"], weapons=[]),
        ogre(abilities=[{"name": "Regeneration", "value": 3}]),
    )
    party = gm.side("party")
    regeneration = {"label": "Regeneration", "summary": "At the end of each round: heals the user by 3."}
    regeneration["names"] = ["Regeneration", "再生"]
    assert gm("view", text=True)["abilities"]["ogre"] == [regeneration]
    seen = party("view", text=True, lang="ja")["abilities"]
    assert [(who, each["label"]) for who in seen for each in seen[who]] == [("mira", "《全力攻撃》")]
    listed = party("actions", actor="mira", text=True, lang="ja")["actions"]
    assert [each["summary"] for each in listed if "summary" in each] == [seen["mira"][0]["summary"]]


@pytest.mark.parametrize(
    ("gift", "english"),
    [
        ("", "Nothing beyond the sheet's own figures."),
        (
            "counters.snow = { start = 1, max = 3, resets = true }",
            "Keeps count of snow (from 1, at most 3, for one fight).",
        ),
        ("effects = [{ add = [2, '-3 * 2', '+1'], to = ['aim', 'guard'] }]", "-3 aim and guard."),
        ("effects = [{ add = ['round', 2], to = 'aim' }]", "Adds the round's number + 2 to aim."),
        (
            "effects = [{ add = 'hp * (hp + 1) + half(hp - 1)', to = 'aim' }]",
            "Adds HP × (HP + 1) + half of (HP - 1) (rounded up) to aim.",
        ),
        ("effects = [{ add = 1, to = 'aim', when = 'round == 2' }]", "+1 aim in round 2."),
        ("effects = [{ add = 1, to = 'aim', when_any = ['prone', 'asleep'] }]", "+1 aim when prone or asleep."),
        ("effects = [{ add = 1, to = 'aim', unless = ['prone', 'asleep'] }]", "+1 aim unless prone or asleep."),
        ("effects = [{ add = 1, to = 'aim', when = 'not not prone' }]", "+1 aim when prone."),
        (
            "counters.snow = {}\neffects = [{ add = 1, to = 'aim', when = 'opponent.snow' }]",
            "Keeps count of snow (from 0). +1 aim when the opponent's snow applies.",
        ),
        (
            "effects = [{ impose = 'asleep', who = 'foes', within = 'hp' }]",
            "Each foe within the user's HP m: is asleep and takes no turn (-4 guard).",
        ),
        (
            "effects = [{ at = 'damaged', do = [{ harm = 2, dice = '1d' }, { heal = 1, who = 'self' }] }]",
            "On taking damage: deals damage of 1d + 2 to the opponent, then heals the user by 1.",
        ),
        (
            "counters.snow = {}\nuse = { cost = { hp = 2, snow = 1 }, range = 5, "
            "do = [{ gain = -1, of = 'snow' }, { knocks_prone = true }] }",
            "Keeps count of snow (from 0). Used for 2 HP and 1 snow (range 5 m): "
            "changes the user's snow by -1, then knocks the target prone.",
        ),
        (
            "use.do = [{ leaves = true, rounds = 2 }]\n"
            "lasting = [{ add = 1, to = 'aim', who = 'allies', when = 'prone' }]",
            "Used: affects the target for 2 rounds. While affected: each ally: +1 aim when the bearer is prone.",
        ),
        (
            "use.do = [{ summon = { ID = 'imp', copies = 2 } }]",
            "Used: summons 2 × imp for the user, to stay with no time limit.",
        ),
    ],
    ids=lambda each: each[:40],
)
def test_each_part_that_every_game_has_is_told(gift, english):
    assert yard(gift).encounter.describe("Gift") == english
