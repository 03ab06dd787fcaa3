"""D6 in the language of abilities: what an expression may name, and what each condition forbids."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple

from bolas.encounter.abilities.expressions import Meaning
from bolas.encounter.authoring import Forbid, InPlay, Language, Moment, Space, normal_name
from bolas.rules.d6.decisions.space import space_for
from bolas.rules.d6.facts.names import ARMS_STRUCK, LEGS_STRUCK, SIZES, WOUNDS
from bolas.rules.d6.facts.sheets import UNTRAINED, Character, Options, parse_code
from bolas.rules.d6.facts.state import Fight, Fighter

IMPOSED = "ability"
"""The cause of a condition that an ability keeps up."""


class Blow(NamedTuple):
    """A roll or a blow from one end: the `opponent` in it, if there is just one, and the `words` that hold of it."""

    opponent: str | None = None
    words: frozenset[str] = frozenset()

    def moment(self, state: Fight) -> Moment:
        return Moment(self.words, None if self.opponent is None else state[self.opponent])


def _dice_in(name: str) -> Meaning:
    return lambda scope, who: _dice(who.sheet, name)


def _dice(sheet: Character, name: str) -> int:
    codes = {normal_name(each): code for each, code in sheet.codes.items()}
    code = codes.get(name) or codes.get(UNTRAINED.get(name, ""))
    return 0 if code is None else parse_code(code).dice


def _is(field: str, *values: str) -> Meaning:
    return lambda scope, who: getattr(who, field) in values


class D6Language(Language[Fighter]):
    figures: ClassVar = {
        # Melee and ranged are words for a blow too, and would otherwise hide the skills of those names.
        **{name: _dice_in(name) for name in ("brawn", "finesse", *UNTRAINED, "melee", "ranged")},
        "armor": lambda scope, who: who.sheet.armor,
        "shield": lambda scope, who: who.sheet.shield,
        "size": lambda scope, who: SIZES.index(who.sheet.size),
        "wounds": lambda scope, who: WOUNDS.index(who.wound),
        "frozen_stage": lambda scope, who: who.frozen_stage,
        "actions": lambda scope, who: who.declared or 1,
    }
    conditions: ClassVar = {
        **{name: _is("wound", name) for name in WOUNDS},
        "upper_hand": _is("grapple", "upper"),
        "lower_hand": _is("grapple", "lower"),
        "climbing": _is("grapple", "climbing"),
        "mounted": lambda scope, who: who.mount is not None,
    }
    circumstances: ClassVar = {
        "melee": ("近接",),
        "ranged": ("射撃", "遠隔"),
        "unarmed": ("素手",),
        "spell": ("呪文", "魔法"),
        "verbal": ("発声",),
        "somatic": ("動作",),
        "fire": ("炎", "火"),
        "weakpoint": ("急所",),
        "arms": ("腕",),
        "legs": ("脚",),
    }
    spellings: ClassVar = {
        "brawn": ("体力",),
        "finesse": ("技巧",),
        "block": ("ブロック",),
        "brawling": ("格闘",),
        "burn": ("消火",),
        "dodge": ("回避",),
        "shove": ("突き飛ばし",),
        "stamina": ("耐久",),
        "wrestling": ("組み技",),
        "armor": ("armour", "鎧"),
        "shield": ("盾",),
        "size": ("サイズ",),
        "wounds": ("負傷段階",),
        "frozen_stage": ("凍結段階",),
        "actions": ("行動数",),
        **dict(zip(WOUNDS, zip(("無傷", "朦朧", "負傷", "重傷", "無力化", "致命傷", "死亡")), strict=True)),
        "upper_hand": ("優勢",),
        "lower_hand": ("劣勢",),
        "climbing": ("よじ登り中",),
        "mounted": ("騎乗",),
        "burning": ("炎上",),
        "fear": ("afraid", "恐怖"),
        "frozen": ("凍結",),
        "muted": ("沈黙",),
        "poisoned": ("毒",),
        "prone": ("転倒",),
        "restrained": ("拘束",),
        "surprised": ("不意打ち",),
        "hit": ("命中",),
        "miss": ("外れ",),
        "evaded": ("回避成功",),
        "damaged": ("被ダメージ",),
        "attack": ("攻撃",),
        "cast": ("詠唱",),
        "move": ("移動",),
    }
    moments = ("hit", "miss", "evaded", "damaged")
    deeds = ("attack", "cast", "move", "dodge", "block")
    kept_states: ClassVar = {
        "muted": (Forbid(forbid="cast", when=("verbal",), refusal="muted"),),
        "restrained": (Forbid(forbid="cast", when=("somatic",), refusal="no_gestures"),),
        ARMS_STRUCK: (Forbid(forbid="attack", refusal=ARMS_STRUCK),),
        LEGS_STRUCK: (Forbid(forbid="move", refusal=LEGS_STRUCK),),
        # What these do is counted in dice, or takes a roll.
        **dict.fromkeys(("burning", "fear", "frozen", "poisoned", "surprised"), ()),
    }
    kept_in = attrgetter("afflictions")
    imposable = ("burning", "fear", "frozen", "muted", "poisoned", "restrained")

    def states_of(self, holder: Fighter) -> Sequence[str]:
        if not (holder.afflictions or holder.effects):
            return ()
        struck = [name for name in (ARMS_STRUCK, LEGS_STRUCK) if holder.is_under(name)]
        return [name for name in self.kept_states if name in struck or holder.suffering(name)]

    def is_in_a_state(self, holder: Fighter) -> bool:
        return bool(holder.afflictions) and any(each.cause == IMPOSED for each in holder.afflictions)

    def own(self, scope: InPlay[Any], who: Fighter, name: str, is_test: bool) -> int:
        counter = who.counter(name)
        return _dice(who.sheet, name) if counter is None else counter

    def names_on(self, sheet: Character) -> Iterable[str]:
        return sheet.skills

    def space(self, options: Options) -> Space[Fighter]:
        return space_for(options)


LANGUAGE = D6Language()
