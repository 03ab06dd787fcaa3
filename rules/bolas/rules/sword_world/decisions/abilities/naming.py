"""What abilities are called, in each language."""

from collections.abc import Mapping

from bolas.rules.sword_world.facts.abilities.definition import Ability

_JAPANESE_BRACKETS = {
    "trait": "［{}］",
    "feat": "《{}》",
    "item": "〈{}〉",
    **dict.fromkeys(("spell", "technique", "evocation"), "【{}】"),
}


def ability_words(abilities: Mapping[str, Ability], language: str) -> dict[str, str]:
    """Return each ability's name as a sentence shows it, by its code in the catalogue."""
    return {f"effect.{name}": _shown(name, ability, language) for name, ability in abilities.items()}


def _shown(name: str, ability: Ability, language: str) -> str:
    if language != "ja" or (ability.ja is None and name.isascii()):
        return name
    return _JAPANESE_BRACKETS.get(ability.kind, "「{}」").format(ability.ja or name)
