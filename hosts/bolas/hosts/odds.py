"""Odds as JSON and in words, for the protocol, the command line and the menus."""

from collections.abc import Iterator
from typing import Any

from bolas.encounter.model.commands import Command
from bolas.encounter.model.state import State
from bolas.encounter.model.values import Json
from bolas.encounter.odds.asking import Odds, TargetOdds, named_targets
from bolas.encounter.play.argument import Catch
from bolas.encounter.text.catalogue import Catalogue

FIGURES = ("hit", "damage", "falls", "bound", "healed")
_AMOUNTS = ("damage", "healed")


def as_json(odds: Odds) -> Json:
    """Return odds without the figures that are hidden, or that say nothing."""
    targets = {who: _target_json(each) for who, each in odds.targets.items()}
    caveats = {"samples": odds.samples, "left_out": list(odds.left_out)}
    return {"exact": odds.exact, "targets": targets} | {key: each for key, each in caveats.items() if each}


def _target_json(odds: TargetOdds) -> Json:
    figures = {name: value for name in FIGURES if (value := getattr(odds, name)) is not None}
    if not odds.healed:
        figures.pop("healed", None)
    intervals = {name: list(each) for name, each in odds.intervals.items() if name in figures}
    return figures | ({"intervals": intervals} if intervals else {})


def figure_text(name: str, odds: TargetOdds) -> str:
    """Return one figure, with the reach of its interval if it was sampled, or nothing if it is hidden or 0."""
    value = getattr(odds, name)
    if not value and (value is None or name != "hit"):
        return ""
    show = "{:.1f}".format if name in _AMOUNTS else _percent
    low, high = odds.intervals.get(name, (value, value))
    return show(value) + (f"±{show((high - low) / 2)}" if high > low else "")


def _percent(chance: float) -> str:
    # What can happen must not read as never, nor what can fail as always.
    return "<1%" if 0 < chance < 0.005 else ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"


def in_brief(odds: Odds, command: Command, state: State[Any], catalogue: Catalogue) -> str:
    """Return a command's odds on one line: those of the targets that it names, and a count of any others."""
    actor = state[getattr(command, "actor", "")]
    named = [who for who in dict.fromkeys(named_targets(command)) if who in odds.targets] or list(odds.targets)[:1]

    def figures(who: str) -> Iterator[str]:
        each, is_friend = odds.targets[who], state[who].side == actor.side
        # A blessing or a shove does not hit, and what is sure to do a friend good has no odds worth telling.
        is_blow = command.do == "attack" or (each.damage and not is_friend)
        for name in ["healed"] if each.healed else FIGURES:
            is_plain = name == "hit" and not is_blow
            if (text := figure_text(name, each)) and not (is_plain and is_friend and each.hit in (0, 1)):
                yield catalogue.text(f"odds.brief.{'works' if is_plain else name}", figure=text)

    told = [" · ".join(figures(who)) for who in named]
    if len(told) > 1:
        told = [catalogue.text("odds.of", who=who, figures=text) for who, text in zip(named, told, strict=True) if text]
    others = [state[who] for who, each in odds.targets.items() if who not in named and (who != actor.id or each.damage)]
    friends = sum(each.side == actor.side for each in others) or None
    told += [catalogue.text("odds.others", count=len(others), friends=friends)] * bool(others)
    # A caveat is about figures, so without any there is nothing to say.
    return " / ".join(filter(None, [*told, *caveats_of(odds, catalogue)])) if any(told) else ""


def catch_text(catch: Catch, catalogue: Catalogue) -> str:
    """Return whom a command would catch on one line, with the chance of each who is not sure to be."""
    told = [
        catalogue.text(
            "odds.catching", **each._asdict() | {"chance": _percent(each.chance) if each.chance < 1 else None}
        )
        for each in catch.caught
    ]
    return catalogue.text(f"odds.catch.{'drawn' if catch.is_drawn else 'sure' if told else 'nobody'}", caught=told)


def caveats_of(odds: Odds, catalogue: Catalogue) -> list[str]:
    """Return a few words for each thing that a side's odds leave out."""
    # A stranger who only stands by would put the same words on every button.
    return [catalogue.text(f"odds.left_out.{each}") for each in odds.left_out if each != "strangers"]
