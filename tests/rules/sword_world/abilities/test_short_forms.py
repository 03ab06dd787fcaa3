"""The short keys of a library, where they meet in ways that no shipped ability does."""

import pytest

from bolas.encounter import Encounter, InvalidInput
from bolas.replay import MemoryStore, audit
from tests.cast import hero, ogre


def begin(ability, sheet=None, **options):
    sheets = [sheet or hero(abilities=["Knack"], race="elf"), hero("bren", race="elf"), ogre()]
    options, store = {"library": {"Knack": ability}, **options}, MemoryStore()
    return Encounter.start("sw2.0", sheets, first="party", options=options, store=store), store


def hp(fight, who):
    return sum(fight.state[who].hp.values())


def test_a_shared_trigger_is_no_aura_on_the_opponent():
    fight, _ = begin({"effects": [{"at": "hit", "harm": 3, "shared": True}]})
    before = hp(fight, "mira")
    blow = {"do": "attack", "actor": "mira", "target": "ogre", "weapon": "sword"}
    fight.do(blow, dice={"accuracy": [6, 5], "damage": [3, 4]})

    assert [each.who for each in fight.events() if each.type == "triggered"] == ["mira"]
    assert hp(fight, "mira") == before


def test_a_shared_lasting_effect_is_no_aura_on_everyone():
    fight, _ = begin({"use": {"certain": True, "duration": 2}, "lasting": [{"impose": "asleep", "shared": True}]})
    fight.do({"do": "use", "actor": "mira", "ability": "Knack", "target": "bren"})

    assert [fight.status(who)["awareness"] for who in ("mira", "bren", "ogre")] == ["awake", "asleep", "awake"]


def test_restoring_mp_never_drains_it():
    use = {"certain": True, "restores_mp": True, "amount": ["value", -3]}
    fight, _ = begin({"use": use, "value": 1}, hero(abilities=["Knack"], mp=5))
    fight.do({"do": "use", "actor": "mira", "ability": "Knack", "target": "mira"})

    assert fight.status("mira")["mp"] == 5


@pytest.mark.parametrize(
    "ability",
    [
        {"declared": True, "passive_in": "2.5", "lasting": [{"add": -1, "to": "evasion"}]},
        {"effects": [{"at": "hit", "leaves": True, "edition": "2.0"}], "lasting": [{"add": -1, "to": "evasion"}]},
        {"kind": "technique", "only_in": "2.0", "use": {"mp": 3}},
    ],
)
def test_a_log_opens_though_its_edition_leaves_only_part_of_an_ability(ability):
    fight, store = begin(ability, edition="2.5")

    assert Encounter.open(store).state == fight.state
    assert audit(store).findings == ()


def test_a_technique_of_one_edition_still_needs_its_use():
    with pytest.raises(InvalidInput, match="use"):
        begin({"kind": "technique", "only_in": "2.0", "value": 1})


def test_a_carried_sheet_may_have_spent_a_daily_spell_of_its_own():
    charm = {"id": "charm", "mp": 0, "magic_power": 5, "daily": 2}
    fight, _ = begin({"value": 1}, hero(spells=[charm], uses_spent={"charm": 1}))

    assert fight.status("mira")["uses_spent"] == {"charm": 1}


@pytest.mark.parametrize(("condition", "is_spent"), [({}, False), ({"unless": "fire"}, True)])
def test_needs_damage_is_no_condition_that_makes_a_spell_spend_a_declaration(condition, is_spent):
    feat = {"kind": "feat", "declared": True, "effects": [{"at": "hit", "harm": 1, "needs_damage": True, **condition}]}
    charm = {"id": "charm", "mp": 0, "magic_power": 5, "certain": True, "duration": 1}
    fight, _ = begin(feat, hero(feats=["Knack"], spells=[charm], race="elf"), edition="2.5")
    fight.do({"do": "declare_feat", "actor": "mira", "feat": "Knack"})
    fight.do({"do": "cast", "actor": "mira", "spell": "charm", "target": "bren"})

    assert any(each.type == "declaration_spent" for each in fight.events()) == is_spent
