import re
from collections import Counter

import pytest

from bolas.encounter import Catalogue
from bolas.encounter.model.commands import Start
from bolas.encounter.play.ruleset import find_ruleset
from bolas.encounter.text.catalogue import package_templates
from tests.cast import ROOT

SHARED = ["bolas.encounter", "bolas.replay", "bolas.hosts"]
GAMES = {"bolas.rules.sword_world": "sw2.0", "bolas.rules.d6": "d6"}
PACKAGES = [*SHARED, *GAMES]
ENGLISH = {package: package_templates(package, "en") for package in PACKAGES}
# A narrator prefers its own game's texts, so only these kinds may be worded differently by each.
PER_GAME = ("argument.", "command.", "describe.", "field.", "odds.brief.", "purpose.", "stat.", "term.")


def fields(template):
    # Japanese may prefer a field's own Japanese form.
    return set(re.findall(r"\{(?:\w*ja\|)?([\w.]+)", template))


@pytest.mark.parametrize("package", PACKAGES)
def test_neither_language_lacks_a_code_or_a_field(package):
    # Read together, since a game adds its abilities' names once it is imported.
    english, japanese = (package_templates(package, language) for language in ("en", "ja"))
    # In English, the word for an ability's choice or counter is its own name.
    own = ("choice.", "counter_name.")
    japanese = {code: text for code, text in japanese.items() if code in english or not code.startswith(own)}
    assert set(japanese) == set(english)
    assert {code: fields(text) for code, text in japanese.items()} == {
        code: fields(text) for code, text in english.items()
    }


def test_no_code_is_defined_twice():
    counts = Counter(code for templates in ENGLISH.values() for code in templates)
    assert [code for code, count in counts.items() if count > 1 and not code.startswith(PER_GAME)] == []


@pytest.mark.parametrize("package", GAMES)
def test_every_event_command_and_status_field_has_a_text(package):
    ruleset, known = find_ruleset(GAMES[package]), ENGLISH[package] | ENGLISH["bolas.encounter"]
    needed = [
        *(f"event.{cls.type}" for cls in ruleset.all_reducers),
        *(f"command.{name}" for name in (*ruleset.all_rules, Start.do)),
        *(f"field.{name}" for name in (*ruleset.summary, *ruleset.lanes, *ruleset.public_status)),
        *(f"stat.{name}" for name in ruleset.stats.names),
    ]
    assert [code for code in needed if code not in known] == []


def test_every_code_raised_in_the_source_has_a_text():
    sections = {"Refused": "refusal", "InputWarning": "warning", "Failure": "failure", "Term": "term"}
    raised = re.compile(r'\b(Refused|InputWarning|Failure|InvalidInput|LogError|Conflict|Term)\(\s*"([\w.]+)"')
    known = {code for templates in ENGLISH.values() for code in templates}
    needed = {
        f"{sections.get(cls, 'error')}.{code}"
        for file in ROOT.glob("*/bolas/**/*.py")
        for cls, code in raised.findall(file.read_text(encoding="utf-8"))
    }
    assert len(needed) > 150
    assert needed - known == set()


def test_a_template_spells_out_names_dice_and_sums():
    terms = [
        {"code": "dice", "value": 9, "faces": [4, 5]},
        {"code": "effect", "value": -2, "label": "mud"},
        {"code": "hidden"},
    ]
    text = Catalogue(names={"m": "Mira"}).text("event.check_made", who="m", purpose="damage", total=7, terms=terms)
    assert text == "Mira, damage: 7 = 9 (dice [4,5]) - 2 (mud) + ? (hidden)."


def test_an_optional_part_goes_when_its_value_is_absent_but_not_when_it_is_zero():
    assert Catalogue().text("refusal.stale_prompt", prompt=None) == "That prompt is not open."
    assert Catalogue().text("refusal.stale_prompt", prompt=0) == "That prompt is not open. The open one is 0."


def test_a_value_is_never_read_as_a_template():
    name = "{who} <?{x}?>"
    assert Catalogue(names={"m": name}).text("event.fell_prone", who="m") == f"{name} falls prone."


def test_an_unknown_language_falls_back_to_english_and_an_unknown_code_to_itself():
    assert Catalogue("fr").text("refusal.fight_over") == "The fight is over."
    assert Catalogue().text("no.such.code") == "no.such.code"


@pytest.mark.parametrize(
    "text",
    [
        'a.x = "1"\n[b]\ny = "2"\n[a.more]\nz = "3"',
        'a = { x = "1", more.z = "3" }\n  [ "b" ]\ny = "2"',
        '[a]\nx = "1"\n["b"]\ny = "2"\n\t[a.more]  # [b]\nz = "3"',
        '[a]\nx = """1\\\n"""\nw = """\n[c]\n"""\n[b]\ny = "2"\n[a.more]\nz = "3"',
    ],
)
def test_a_kind_is_found_without_the_rest_however_its_file_is_written(text, tmp_path, monkeypatch):
    package = f"game_{abs(hash(text))}"
    (tmp_path / package / "messages/en").mkdir(parents=True)
    (tmp_path / package / "__init__.py").touch()
    (tmp_path / package / "messages/en/all.toml").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    assert [Catalogue(prefer=package).template(code) for code in ("a.x", "b.y", "a.more.z")] == ["1", "2", "3"]
