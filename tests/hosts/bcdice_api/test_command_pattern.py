import json
import re
import shutil
import subprocess

import pytest

from bolas.hosts.bcdice_api import responses
from bolas.hosts.bcdice_api.lines import command_pattern
from bolas.rules.sword_world.bcdice import roll
from tests.browser import unavailable

ROLLS = [
    *("2d6", "2D", "d6", "2D6+5>=12 命中", "(2d+1)/2", "(1+1)D6", "5+2d6", "-1d6", "2D6@10+15>=30", "S2D6", "3d-1"),
    *("K20+5@9", "k20[9]$+1", "HK20", "OHK20", "DBK20", "K(10+10)", "sk20", "FT", "tt", "C(12-4)", "c1+2"),
    *("x3 K20", "rep2 2d6", "Srepeat2 2d6", "x2 S2D6", "1d100", "D66", "Dru[0,3,6]+4"),
    *("choice[a,b]", "choice(右, 左)", "choice2 a b c", "x2 choice ミラ ソル"),
]
COMMANDS = [
    *ROLLS,
    *("２Ｄ６＋３", "ｋ２０＠９　威力", "3B6", "ABT", "Gr3", "Bib[6]+8"),
    *("attack rat-a whip neck @mira", "attack:rat-a:whip:neck:@mira", "ATTACK", "Status", "end-turn", "end_turn"),
    *(
        "攻撃 ネズミA",
        "攻撃　ネズミＡ",
        "攻撃：ネズミＡ",
        "ＡＴＴＡＣＫ　ｒａｔ",
        "ｓｔａｔｕｓ",
        "ｅｎｄ－ｔｕｒｎ",
        " 状況",
    ),
    *("手番終了", "回答 3 4", "answer:3:4", "grapple thug", "status\nplease"),
]
TALK = [
    *(
        "",
        "hello",
        "こんにちは",
        "攻撃しようかな",
        "状況がまずい",
        "attacker ahead",
        "statuses",
        "I attack the rat",
        "used it",
    ),
    *(
        "3days later",
        "3Dプリンタ",
        "2d6で振って",
        "ok",
        "kk",
        "ftw",
        "ttyl",
        "cool",
        "c u",
        "dude",
        "x3",
        "s",
        "2024",
        "(笑)",
    ),
    *("https://example.com/2d6", "so\nattack rat", ":HP-7", "great", "choices", "drum"),
]
IN_NODE = """
const [pattern, ...lines] = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(lines.map((line) => +new RegExp(pattern, "i").test(line)).join(""));
"""
IN_JAVA = """
import java.util.regex.Pattern;
class Try {
  public static void main(String[] none) throws Exception {
    String[] given = new String(System.in.readAllBytes(), "UTF-8").split("\\0", -1);
    Pattern pattern = Pattern.compile(given[0], Pattern.CASE_INSENSITIVE);
    for (int at = 1; at < given.length; at++) System.out.print(pattern.matcher(given[at]).find() ? 1 : 0);
  }
}
"""


def taken(command, given):
    printed = subprocess.run(command, input=given.encode(), capture_output=True, check=True).stdout.decode().strip()
    return [line for line, mark in zip(COMMANDS + TALK, printed, strict=True) if mark == "1"]


def test_the_rolls_here_are_real_ones():
    assert all("＞" in roll(line).text for line in ROLLS)


def test_in_python():
    assert [line for line in COMMANDS + TALK if re.search(responses.pattern(), line, re.IGNORECASE)] == COMMANDS


def test_in_javascript():
    if not shutil.which("node"):
        unavailable("Node is not on PATH")
    assert taken(["node", "-e", IN_NODE], json.dumps([responses.pattern(), *COMMANDS, *TALK])) == COMMANDS


@pytest.mark.skipif(not shutil.which("javac"), reason="There is no JDK")
def test_in_java(tmp_path):
    (tmp_path / "Try.java").write_text(IN_JAVA)
    assert taken(["java", tmp_path / "Try.java"], "\0".join([responses.pattern(), *COMMANDS, *TALK])) == COMMANDS


@pytest.mark.parametrize(("verb", "line"), [("ガード", "ｶﾞｰﾄﾞ 1"), ("a.b+", "A.B+"), ("go_on", "ＧＯＯＮ")])
def test_another_games_verb_is_taken_as_it_is_written(verb, line):
    pattern = re.compile(command_pattern([verb]), re.IGNORECASE)

    assert pattern.match(verb) and pattern.match(line)
    assert not pattern.match("axbb")
