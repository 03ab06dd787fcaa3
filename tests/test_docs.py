"""Runs the examples in the README and the manual, each page in a folder of its own with a copy of `examples`."""

import doctest
import re
import shlex
import shutil
import tomllib
from typing import get_args

import attrs
import pytest

from bolas.encounter import limits
from bolas.encounter.abilities.definitions import Selector
from bolas.hosts import read_scenario
from bolas.rules.sword_world.decisions.abilities.in_play import LANGUAGE
from bolas.rules.sword_world.decisions.turns.extras import MOST_EXTRAS
from bolas.rules.sword_world.facts.abilities.definition import Ability
from bolas.rules.sword_world.facts.abilities.primitives import AnyVerb, Deed, Permission, Primitive, Trigger
from bolas.rules.sword_world.facts.abilities.usage import Usage
from bolas.rules.sword_world.facts.basics.names import (
    CATEGORIES,
    CLASSES,
    CLASSIFICATIONS,
    ELEMENTS,
    RACES,
    SCHOOLS,
    SCORES,
)
from tests import ability_list
from tests.cast import EXAMPLES, ROOT, fight, hero, ogre

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(pycon|console|toml)\n(.*?)^```", re.MULTILINE | re.DOTALL)
SAVED_AS = re.compile(r"# (examples/\S+)\n")
"""A TOML block that begins so is written to that file, for the commands after it."""
LIBRARY = ROOT / "docs/gm/library.md"


def relative(page):
    return page.relative_to(ROOT).as_posix()


def read(page):
    return page.read_text(encoding="utf-8")


def run_console(block, bolas):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, *arguments = shlex.split(command, comments=True)
        assert program == "bolas", command
        target = arguments[-1] if ">" in arguments else None
        ran = bolas(*(arguments[:-2] if target else arguments))
        assert ran.status == 0, f"{command}\n{ran.err}"
        if target:
            with open(target, "w", encoding="utf-8") as file:  # noqa: PTH123
                file.write(ran.out)
        for piece in re.split(r"\.\.\.|\n", shown):
            assert piece.strip() in ran.out + ran.err, f"{command}\n{ran.out}"


@pytest.mark.parametrize("page", [page for page in PAGES if re.search("```(pycon|console)", read(page))], ids=relative)
def test_the_examples_run_as_shown(page, bolas, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples", ignore=shutil.ignore_patterns("node_modules"))
    monkeypatch.chdir(tmp_path)
    names, complaints = {}, []
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for language, block in BLOCK.findall(read(page)):
        if language == "console":
            run_console(block, bolas)
        elif language == "toml":
            if saved_as := SAVED_AS.match(block):
                (tmp_path / saved_as[1]).write_text(block, encoding="utf-8")
        else:
            session = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not runner.run(session, out=complaints.append, clear_globs=False).failed, "".join(complaints)
            names = session.globs


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=relative)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, heading in re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)]+))?\)", re.sub(r"`[^`]*`", "", read(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            titles = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert heading in [re.sub(r"[^\w\- ]", "", title).lower().replace(" ", "-") for title in titles]


def test_the_manuals_index_lists_every_page():
    paths = (page.relative_to(ROOT / "docs").as_posix() for page in PAGES[1:] if page.parent != ability_list.PAGES)
    assert [path for path in paths if f"({path})" not in read(ROOT / "docs/README.md")] == ["README.md"]


def test_the_tutorials_sheet_is_what_the_builder_prints(bolas):
    built = bolas("character", "build", EXAMPLES / "characters/mira.toml").out
    assert read(EXAMPLES / "characters/mira-sheet.toml").endswith(built)


def test_the_first_fight_takes_under_fifteen_lines():
    first = next(block for language, block in BLOCK.findall(read(PAGES[0])) if language == "pycon")
    assert len(re.findall(r"^(>>>|\.\.\.) ", first, re.MULTILINE)) < 15


def test_ci_runs_the_readmes_test_command():
    (command,) = [line for line in read(PAGES[0]).splitlines() if line.startswith("python3") and "pytest" in line]
    assert command in read(ROOT / ".ci/run").splitlines()


def test_the_list_of_abilities_is_current_and_whole():
    written = {path: read(path) for path in (ability_list.PAGE, *ability_list.PAGES.iterdir())}
    assert written == ability_list.pages(), "run: python -m tests.ability_list"


def test_the_library_page_has_every_word_that_content_may_use():
    classes = (Ability, Usage, *get_args(Primitive), *get_args(AnyVerb))
    keys = (field.name for cls in classes for field in attrs.fields(cls))
    families = (ELEMENTS, CATEGORIES, SCHOOLS, CLASSES, CLASSIFICATIONS, RACES)
    general = [name for each in families for name in each.names]
    general += [*(f"{each}_bonus" for each in SCORES.names), "refusal", "*"]
    names = (each for each in LANGUAGE.names.known if not LANGUAGE.names.aliases.get(each, "").startswith("opponent."))
    moments = attrs.fields(Trigger).at.type
    words = {*keys, *names, *(word for each in (Permission, Deed, Selector, moments) for word in get_args(each))}
    reference = read(LIBRARY).partition("## Reference")[2]
    shown = {word for code in re.findall(r"`(.+?)`", reference) for word in re.findall(r"\w+", code)}
    assert sorted(words - shown - {*general}) == []


def test_the_library_page_gives_the_limits_that_hold():
    rows = read(LIBRARY).partition("### Limits")[2]
    shown = [int(each.replace(",", "")) for each in re.findall(r"\d[\d,]*", rows)]
    sizes = [limits.EXPRESSION_LENGTH, limits.EXPRESSION_PARTS, limits.VERBS, limits.NUMBER]
    assert shown == [*sizes, limits.TRIGGERS, MOST_EXTRAS, limits.SUMMONS]


def test_each_library_on_the_page_loads_cleanly_and_says_what_is_quoted():
    blocks = re.findall(r"^```toml\n((?s:.*?))^```\n\n(?:> (.*))?", read(LIBRARY), re.MULTILINE)
    on_the_page = {}
    for block, quoted in blocks:
        library = tomllib.loads(block)
        on_the_page |= library
        scenario = read_scenario(
            {"ruleset": "sw2.0", "first": "party", "library": library, "combatant": [hero(race="elf"), ogre()]}
        )
        assert [str(each) for each in scenario.warnings] == []
        assert quoted or SAVED_AS.match(block)
        if quoted:
            assert {fight(library=library).encounter.describe(name) for name in library} == {quoted}
    for name in ("song", "recipes"):
        played = tomllib.loads(read(EXAMPLES / f"library/{name}.toml"))
        assert played == {name: on_the_page[name] for name in played}
