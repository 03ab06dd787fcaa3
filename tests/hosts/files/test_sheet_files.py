import io
import json
import os
import subprocess
import sys
import tomllib

import pytest

from bolas.hosts.cli import main
from bolas.hosts.files.toml_text import combatant_toml
from tests.cast import YTSHEET

FIGHTER, FENCER, DRAGON = sorted(YTSHEET.glob("*.json"))
HEAD = 'ruleset = "sw2.0"\nfirst = "party"\n'


def whip_the_dragon(actor):
    # 7 + 9 beats the fixed Evasion of 13. Power 8 on a 7 is 3; + 8 - 5 = 6.
    return f"""
[[step]]
do = "attack"
actor = "{actor}"
target = "試験竜"
target_section = "胴体"
weapon = "試験鞭"
aim = "胴体"
dice = {{ accuracy = [4, 5], damage = [3, 4] }}
"""


@pytest.fixture
def write(tmp_path):
    def written(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return written


def test_printed_blocks_fight_as_they_are(bolas, write):
    printed = bolas("import", "sheet", FIGHTER, FENCER, DRAGON)
    ran = bolas("run", write("fight.toml", HEAD + printed.out + whip_the_dragon("試験子")), "--json")
    assert (printed.status, ran.status) == (0, 0)
    statuses = ran.lines[0]["combatants"]
    assert list(statuses) == ["試験子", "試験子-2", "試験竜"]
    assert (statuses["試験竜"]["hp"], statuses["試験竜"]["bound"]) == (140 - 6, ["torso"])


def test_one_bad_file_does_not_stop_the_others(bolas, write):
    files = [write("page.json", "<html>"), FIGHTER, "absent.json", write("list.json", "[{}]"), DRAGON]
    ran = bolas("import", "sheet", *files, "--json")
    good, bad = {"file", "combatant", "warnings", "abilities"}, {"file", "error"}
    assert ran.status == 2
    assert [set(line) for line in ran.lines] == [bad, good, bad, bad, good]
    assert [line["file"] for line in ran.lines] == list(map(str, files))
    assert "absent.json" in ran.err


@pytest.mark.parametrize(
    ("form", "encoding"),
    [
        ("{}", "utf-8-sig"),
        ("{}\r\n", "utf-16"),
        ("{}", "cp932"),
        ("jQuery1_2({});\n", "utf-8"),
        ("```json\n{}\n```\n", "utf-8"),
    ],
)
def test_an_export_reads_the_same_however_it_was_saved(bolas, write, form, encoding):
    saved = write("saved.json", form.format(DRAGON.read_text(encoding="utf-8")), encoding)
    assert bolas("import", "sheet", saved).out == bolas("import", "sheet", DRAGON).out != ""


def test_a_scenario_names_sheets_of_every_kind_and_its_own_keys_win(bolas, write):
    block = bolas("import", "sheet", FIGHTER).out
    write("block.toml", block)
    write("bare.json", json.dumps(tomllib.loads(block)["combatant"][0]))
    cast = [("a", "block.toml"), ("b", "bare.json"), ("c", FIGHTER.as_posix())]
    text = "".join(f'[[combatant]]\nsheet = "{file}"\nid = "{who}"\nHP = 9\n' for who, file in cast)
    text += f'[[combatant]]\nsheet = "{DRAGON.as_posix()}"\n'
    ran = bolas("run", write("fight.toml", HEAD + text + whip_the_dragon("c")), "--json")
    assert [status["hp"] for status in ran.lines[0]["combatants"].values()] == [9, 9, 9, 134]
    assert f"{DRAGON.as_posix()}: status1Hp: " in ran.err


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ('{"type": "m", "lv": "※"}', 'sheet.txt: lv: "※" is not a number'),
        ("[[combatant]]\n[[combatant]]\n", "this has 2"),
        ("{}", "no sheet"),
        ("\n", "is empty"),
        ("<!DOCTYPE html>", "mode=json"),
        ("// saved today\n{}", "not valid JSON"),
    ],
)
def test_a_bad_sheet_is_reported_with_both_files(bolas, write, text, told):
    write("sheet.txt", text)
    ran = bolas("run", write("fight.toml", HEAD + '[[combatant]]\nsheet = "sheet.txt"\n'))
    assert ran.status == 2
    assert "fight.toml:4: combatant[1].sheet" in ran.err
    assert told in ran.err


def test_a_block_is_safe_to_print_and_reads_back():
    table = {"name": '\x1b[2J\x9b\u202e"\\\n試', "a b": {"c": [1, True]}, "rows": [{"id": "x"}, {}], "none": []}
    text = combatant_toml({**table, "absent": None})
    assert tomllib.loads(text) == {"combatant": [table]}
    assert text.replace("\n", "").isprintable()


@pytest.mark.parametrize("encoding", ["ascii", "cp932", "utf-16"])
def test_a_pipe_gets_utf_8_whatever_the_locale(encoding):
    command = [sys.executable, "-m", "bolas.hosts", "import", "sheet", DRAGON, "--lang", "ja"]
    printed = subprocess.run(command, capture_output=True, check=True, env={**os.environ, "PYTHONIOENCODING": encoding})
    assert 'name = "試験竜"'.encode() in printed.stdout
    assert "取り込みました".encode() in printed.stderr


@pytest.mark.parametrize("encoding", ["ascii", "cp932"])
def test_a_terminal_keeps_its_encoding_and_still_gets_toml(monkeypatch, encoding):
    class Screen(io.BytesIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Screen(), encoding, write_through=True))
    assert main(["import", "sheet", str(DRAGON)]) == 0
    assert tomllib.loads(sys.stdout.buffer.getvalue().decode(encoding))["combatant"][0]["name"] == "試験竜"


@pytest.mark.parametrize("keys", ["mp = 12", "MP = 12\nhas_mp = true"])
def test_mp_beside_a_sheet_that_has_none_is_taken(bolas, write, keys):
    export = json.loads(DRAGON.read_text(encoding="utf-8")) | {f"status{row}Mp": "―" for row in (1, 2, 3)}
    write("dragon.json", json.dumps(export))
    cast = f'[[combatant]]\nsheet = "dragon.json"\nid = "it"\nside = "party"\n{keys}\n'
    step = '[[step]]\ndo = "end_turn"\nactor = "it"\nexpect.it = { mp = 12, has_mp = true }'
    ran = bolas("run", write("fight.toml", HEAD + cast + step))
    assert ran.status == 0, ran.err
