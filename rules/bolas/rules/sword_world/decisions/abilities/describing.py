"""What an ability's description takes from a Sword World sheet's entry, and from the rules' own defaults."""

from collections.abc import Sequence
from typing import Any

from bolas.encounter.abilities.describing import Describer
from bolas.encounter.authoring import Json, changed, normal_name
from bolas.rules.sword_world.decisions.abilities.in_play import hangs_on_guards
from bolas.rules.sword_world.facts.abilities.definition import Ability, sets_off_lasting
from bolas.rules.sword_world.facts.abilities.primitives import CHOSE, UNDER, Add, Harm, Hold, Rolling, Trigger, Wield
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.basics.names import RACES
from bolas.rules.sword_world.facts.granting import Granted
from bolas.rules.sword_world.facts.sheet_parts import IMPOSSIBLE


class SwordWorldDescriber(Describer):
    ORDER = (
        "only_in",
        "counters",
        "declared",
        "effects",
        "use",
        "use_at_6",
        "use_at_11",
        "lasting",
        "stacks",
        "renews",
        "ends",
    )
    granted: Granted

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        granted = self.granted
        entry, ability = granted.entry, granted.ability
        stated = entry.value if isinstance(entry.value, int) else None
        value = stated if stated is not None else 0 if entry.value == IMPOSSIBLE else ability.value
        figures = {
            "value": None if ability.use and (ability.use.ranks or ability.use.spend) else value,
            "magic_power": stated if granted.magic_power is None else granted.magic_power,
        }
        if entry.value is not None:
            figures |= {
                "ranged_value": entry.ranged if isinstance(entry.ranged, int) else 0,
                "value_impossible": entry.value == IMPOSSIBLE,
                "ranged_impossible": entry.ranged == IMPOSSIBLE,
            }
        self.known = {name: each for name, each in figures.items() if each is not None}
        own = zip(ability.forms, ability.choices_ja * (self.catalogue.language == "ja"), strict=False)
        self.forms = {each: self.catalogue.word("choice", each) for each in ability.forms} | dict(own)
        choices = self.series("or", (self.forms[each] for each in ability.choices))
        guard = self.series("or" if entry.guards_needed == 1 else "and", entry.all_guards)
        self.facts = {"guard": guard or None, "listed": entry.named_element, "choice": choices}

    def text(self) -> str:
        needed = self.granted.entry.guards_needed or len(self.granted.entry.guards)
        return super().text() + (self.say("needs_guards", value=needed) if hangs_on_guards(self.granted) else "")

    def say(self, code: str, /, **values: object) -> str:
        for form, told in self.forms.items() if code == "own_word" else ():
            if normal_name(CHOSE + form) == normal_name(str(values["name"])):
                return super().say("chose", value=told)
        for name in self.granted.ability.asks if code == "own_word" else ():
            if normal_name(UNDER + name) == normal_name(str(values["name"])):
                return super().say("under", value=name)
        for name in self.granted.ability.lent(()) if code == "own_word" else ():
            if normal_name(name) == normal_name(str(values["name"])):
                return super().say("lent_used", value=name)
        if code == "own_word" and (race := RACES.find(str(values["name"]))):
            named = next(iter(RACES.names[race])) if self.catalogue.language == "ja" else race.replace("_", " ").title()
            return super().say("of_race", value=named)
        return super().say(code, **values)

    def tell(self, part: Any, outer: Json, code: str | None = None) -> str:
        if isinstance(part, Usage):
            part = changed(part, who=part.who or ("self" if part.target == "self" else None))
            outer = {"owner": "target"} if self._is_drunk(part) else outer
        elif code is None:
            # The entry's figures can leave an effect with nothing to do.
            needs = self.names.condition(*part.conditions).needs
            adds_nothing = isinstance(part, Add) and self.amount(part.add, outer) == 0
            if adds_nothing or any(self.known.get(each) is False for each in needs):
                return ""
        return super().tell(part, outer, code)

    def _is_drunk(self, use: Usage) -> bool:
        return self.granted.ability.kind == "item" and use.action is None and use.target != "other"

    def rolls(self, part: Any) -> Sequence[int | str]:
        if not isinstance(part, Rolling) or part.dice:
            return super().rolls(part)
        if part.table:
            return [self.say("table", value="/".join(map(str, part.table)))]
        if part.power is None:
            return [dice] if isinstance(part, Harm) and (dice := self.granted.entry.damage) else []
        is_spell = self.granted.ability.kind == "spell"
        return [self.say("power", value=part.power), *[self.amount("magic_power", {})] * is_spell]

    def fields(self, part: Any, where: Json) -> Json:
        found, entry = super().fields(part, where), self.granted.entry
        for key in (key for key in ("use_at_6", "use_at_11") if key in found):
            found[key] = self.tell(found[key].long_form(), {}, "use")
        if isinstance(part, Wield):
            found |= {"critical": part.critical, "style": part.style or "plain"}
        if "picks" in found:
            found["picks"] = self.forms[found["picks"]]
        if isinstance(part, Ability):
            is_held = any(isinstance(each, Hold) for each in part.verbs)
            is_for_a_turn = part.declared and not sets_off_lasting(part)
            found["how_long"] = "held" if is_held else "a_turn" if is_for_a_turn else "left"
            if part.declared:
                found["when_declared"] = found.pop("effects", None)
            found |= {"section": entry.section} if entry.section else {}
        elif isinstance(part, Harm) and entry.element:
            found["element"] = entry.element
        elif isinstance(part, Trigger | Usage):
            found |= self._of_a_use(part) if isinstance(part, Usage) else {}
            if entry.standard_value is not None:
                found["standard_value"] = entry.standard_value
            element = entry.element or found.get("element")
            found.pop("element", None)
            if element and not any(isinstance(each, Harm) and (entry.element or each.element) for each in part.do):
                found["element"] = element
        return found

    def _of_a_use(self, use: Usage) -> Json:
        found: Json = {"action": use.action or ("drunk" if self._is_drunk(use) else "major")}
        if use.modifiers:
            found["modifiers"] = [vars(each) for each in use.modifiers]
        if use.spend:
            found |= {"spend": use.spend[0], "spend_most": use.spend[1]}
        if use.standard_value:
            found["standard_value"] = self.amount(use.standard_value, {})
        if self.granted.definition.use is None and self.granted.ability.use is not None:
            found["action"] = "either_by_hand"
        is_helpful = use.who in ("self", "side", "allies", "owner", "servants")
        if use.on_targets and (use.is_harmful or not (is_helpful or use.heals or use.wakes or use.restores_mp)):
            resist = "neg" if use.resist == "half" and not use.has_figure else use.resist
            if use.is_harmful or resist != "none":
                by = self.say("resister", stat=use.resisted_by, friendly=not use.is_harmful or None)
                found["resistance"] = self.say(f"resist.{resist}", value=by)
        return found
