"""`bolas character`: point-buy, rolled creation, the builder and the Work Skill tables."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from bolas.encounter.codec.written import Reader
from bolas.encounter.model.marks import Id
from bolas.encounter.text.errors import BolasError, InvalidInput
from bolas.hosts.cli.terminal import FAILED, AsJson, Language, terminal

Race = Annotated[str, typer.Option("--race", metavar="RACE")]
Seed = Annotated[str | None, typer.Option("--seed", metavar="SEED")]
Dice = Annotated[str | None, typer.Option("--dice", metavar="3,4,...")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(no_args_is_help=True, rich_markup_mode=None)
    for command in (point_buy, births, roll, build, work_skills, roll_work_skills):
        group.command()(command)
    app.add_typer(group, name="character")


def point_buy(
    race: Race,
    scores: Annotated[str, typer.Option(metavar="A,B,C,D,E,F")],
    base: Annotated[str | None, typer.Option(metavar="SKILL,BODY,MIND")] = None,
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    from bolas.rules.sword_world import creation

    bought = creation.point_buy(race, _numbers(scores, "scores") or (), _numbers(base, "base"))
    if as_json:
        terminal.json({"points": bought.points, "base_points": bought.base_points, "legal": bought.legal})
    else:
        rows = [
            [terminal.catalogue.word("score_name", each.name), str(each.dice), str(each.score), str(each.cost)]
            for each in (*bought.scores, *bought.base)
        ]
        terminal.table([_text(key) for key in ("score", "dice", "result", "cost")], rows)
        terminal.say(_text("scores_total", points=bought.points))
        if bought.base:
            terminal.say(_text("base_total", points=bought.base_points))
        if bought.legal:
            terminal.say(_text("legal"))
    _fail_on(bought.problems)


def births(race: Race, as_json: AsJson = False, lang: Language = None) -> None:
    from bolas.rules.sword_world import creation

    table = creation.births(race)
    if as_json:
        terminal.json({"births": [vars(birth) for birth in table]})
        return
    rows = [
        [
            ",".join(map(str, each.rolls)) or "-",
            terminal.catalogue.word("birth", each.name),
            "/".join(map(str, each.base or ["2d"] * 3)),
            str(each.xp),
        ]
        for each in table
    ]
    terminal.table(["2d", *(_text(key) for key in ("birth", "base", "xp"))], rows)


def roll(
    race: Race,
    birth: Annotated[str | None, typer.Option("--birth", metavar="BIRTH")] = None,
    who: Annotated[str, typer.Option("--id", metavar="ID")] = "hero",
    seed: Seed = None,
    dice: Dice = None,
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    from bolas.hosts.files.toml_text import combatant_toml
    from bolas.rules.sword_world import creation

    rolled = creation.roll_character(race, birth, seed=seed, dice=_numbers(dice, "dice"))
    first, *others = rolled.births
    plan = {
        "id": Reader().read(Id, who, "id"),
        "race": rolled.race,
        "birth": first.name,
        **({} if first.base else {"base": rolled.base}),
        "scores": rolled.scores,
        "rolled": True,
        "classes": dict.fromkeys(first.classes, 1),
    }
    if as_json:
        terminal.json(plan)
        return
    skill, body, mind = rolled.base
    terminal.say("# " + _text("starting", birth=first.name, skill=skill, body=body, mind=mind, xp=first.xp))
    for other in others:
        terminal.say("# " + _text("other_birth", name=other.name))
    print(combatant_toml(plan).removeprefix("[[combatant]]\n"), end="")


def build(
    plan: Annotated[Path, typer.Argument()],
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    from bolas.hosts.files.documents import read_document
    from bolas.hosts.files.toml_text import combatant_toml
    from bolas.rules.sword_world import creation

    try:
        built = creation.build_character(read_document(plan))
    except InvalidInput as error:
        raise error.in_file(plan) from None
    if as_json:
        terminal.json(
            {
                "legal": built.legal,
                "abilities": built.abilities,
                "bonuses": built.bonuses,
                "combatant": built.combatant,
                "problems": [{"code": each.code, "text": each.text(terminal.catalogue)} for each in built.problems],
                "warnings": [each.text(terminal.catalogue) for each in built.warnings],
            }
        )
    elif built.legal:
        scores = [_text("ability", name=k, score=v, bonus=built.bonuses[k]) for k, v in built.abilities.items()]
        terminal.say("# " + terminal.catalogue.text("list.separator").join(scores))
        print(combatant_toml(built.combatant), end="")
    for warning in built.warnings:
        terminal.complain(warning.in_file(plan))
    _fail_on([problem.in_file(plan) for problem in built.problems])


def work_skills(as_json: AsJson = False, lang: Language = None) -> None:
    from bolas.rules.sword_world import creation

    word, skills = terminal.catalogue.word, creation.listed_work_skills()
    guide = creation.work_level_guide(terminal.language)
    if as_json:
        terminal.json({"skills": [vars(skill) for skill in skills], "levels": guide})
        return
    rows = [
        [f"{each.table}-{each.row}-{each.column}", word("work_skill", each.name), word("profession", each.name)]
        for each in skills
    ]
    terminal.table([_text(key) for key in ("place", "work_skill", "profession")], rows)
    terminal.say()
    terminal.table([_text("level"), _text("experience")], [[str(level), text] for level, text in guide.items()])


def roll_work_skills(
    count: Annotated[int, typer.Option(metavar="N")] = 1,
    known: Annotated[list[str] | None, typer.Option(metavar="SKILL")] = None,
    seed: Seed = None,
    dice: Dice = None,
    as_json: AsJson = False,
    lang: Language = None,
) -> None:
    from bolas.rules.sword_world import creation

    rolled = creation.roll_work_skills(count, known or (), seed=seed, dice=_numbers(dice, "dice"))
    skills = [vars(skill) for skill in rolled]
    if as_json:
        terminal.json({"skills": skills})
        return
    for skill in skills:
        terminal.say(_text("rolled_skill", **skill))


def _text(code: str, /, **values: object) -> str:
    return terminal.catalogue.text(f"character.{code}", **values)


def _numbers(typed: str | None, place: str) -> list[int] | None:
    if typed is None:
        return None
    parts = [part.strip() for part in re.split("[,、]", unicodedata.normalize("NFKC", typed))]
    if not all(re.fullmatch("[+-]?[0-9]{1,20}", part) for part in parts):
        raise InvalidInput("bad_number_list", text=typed[:60]).at(place)
    return [int(part) for part in parts]


def _fail_on(problems: Sequence[BolasError]) -> None:
    for problem in problems:
        terminal.complain(problem)
    if problems:
        raise typer.Exit(FAILED)
