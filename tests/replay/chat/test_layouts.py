import os
import random
import struct
import tracemalloc
import unicodedata
import zipfile
from contextlib import suppress

import pytest

from bolas.encounter import limits
from bolas.encounter.text.errors import InvalidInput
from bolas.replay.chat import check_chat
from bolas.replay.chat.layouts import stream
from tests.replay.chat.logs import (
    BOT_LAYOUTS,
    LAYOUTS,
    RIGHT,
    ROLLS,
    SESSION,
    articles,
    as_json,
    page,
    rolls_in,
    three_spans,
    zipped,
)


def refusal(log):
    with pytest.raises(InvalidInput) as caught:
        check_chat(log)
    return caught.value


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_every_layout_and_encoding_gives_the_same_rolls(layout, encoding):
    log = layout().replace("\n", "\r\n").encode(encoding)
    report = check_chat(log)
    assert report.messages == 4
    assert rolls_in(log) == ROLLS
    assert [(roll.message, roll.evasion_fumble) for roll in report.rolls] == [(2, False), (3, True), (4, False)]


@pytest.mark.parametrize("layout", BOT_LAYOUTS)
def test_a_bots_answer_goes_to_whoever_asked(layout):
    report = check_chat(layout())
    assert (report.messages, rolls_in(layout())) == (7, ROLLS)
    assert [(roll.message, roll.evasion_fumble) for roll in report.rolls] == [(3, False), (5, True), (7, False)]


@pytest.mark.parametrize("layout", LAYOUTS + BOT_LAYOUTS)
@pytest.mark.parametrize("size", [1, 2, 7])
def test_it_does_not_matter_where_the_pieces_of_a_file_end(monkeypatch, layout, size):
    monkeypatch.setattr(stream, "PIECE", size)
    assert rolls_in(layout()) == ROLLS


@pytest.mark.parametrize("layout", [articles, as_json])
def test_a_typed_result_is_no_roll_where_the_layout_keeps_results_apart(layout):
    session = [("A", RIGHT, ""), ("B", "C(1+1)", "c(1+1) ＞ 2"), ("C", "Gr", "[1,2]->(器用度)")]
    assert rolls_in(layout(session)) == [("C", (), "unchecked")]


def test_a_nameless_speaker_and_a_cut_off_file_lose_no_roll():
    log = three_spans([("", "k30+2", RIGHT)])
    assert rolls_in(log[: log.rindex("</span>")]) == [("", (2, 5), "ok")]


def test_a_log_without_messages_is_fine():
    assert [check_chat(log).messages for log in (three_spans([]), articles([]), as_json([]))] == [0, 0, 0]


def test_pasted_repeats_stay_with_their_speaker():
    log = f"21:03 Mira：x2 k30+2\nSwordWorld2.5: #1\n{RIGHT}\n\n#2\n{RIGHT}\nBren: hello\n{RIGHT}\n{RIGHT}"
    assert [roll.speaker for roll in check_chat(log).rolls] == ["Mira", "Mira", "Bren", ""]


def test_a_pasted_speaker_is_not_taken_for_a_game_system():
    assert rolls_in("GM: 3 goblins appear\nMira: (2D6) ＞ 7[3,4] ＞ 7") == [("Mira", (3, 4), "ok")]


@pytest.mark.parametrize("all_tabs", ["すべて", "all", unicodedata.normalize("NFD", "すべて")])
def test_a_zip_counts_each_roll_once(all_tabs):
    files = {
        f"room[{all_tabs}]_10.html": articles(SESSION[3:]),
        f"room[{all_tabs}]_2.html": articles(SESSION[:3]),
        f"__MACOSX/._room[{all_tabs}]_2.html": b"\0\5",
        "room[メイン].html": articles(),
        "room_log.json": as_json(),
    }
    assert rolls_in(zipped(files)) == ROLLS


def test_a_zip_without_a_file_of_all_tabs_gives_every_file():
    assert rolls_in(zipped({"r_log_1.json": as_json(SESSION[:2]), "r_log_2.json": as_json(SESSION[2:])})) == ROLLS


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_names_in_a_zip_need_not_be_marked_as_unicode(encoding):
    name = "すべて".encode(encoding)
    stand_in = "Q" * len(name)
    log = zipped({f"room[{stand_in}].html": articles(), "room[main].html": articles()})
    assert rolls_in(log.replace(stand_in.encode(), name)) == ROLLS


@pytest.mark.parametrize("layout", [articles, as_json])
def test_avatars_take_no_memory(layout):
    log = layout(avatar="QUJD" * 4 * limits.MIB).encode()
    tracemalloc.start()
    try:
        assert rolls_in(log) == ROLLS
        assert tracemalloc.get_traced_memory()[1] < len(log) / 2
    finally:
        tracemalloc.stop()


def test_a_huge_comment_hides_nothing():
    assert rolls_in(three_spans().replace("</head>", f"</head><!--{'x ' * limits.MIB}-->")) == ROLLS


def test_the_size_limit_holds_whatever_a_zip_claims(monkeypatch):
    monkeypatch.setattr(limits, "CHAT_BYTES", limits.MIB)
    honest = zipped({"a_1.txt": "a\n" * 300_000, "a_2.txt": "a\n" * 300_000})
    lying = honest.replace(struct.pack("<I", 600_000), struct.pack("<I", 10))
    assert lying != honest
    assert [refusal(log).code for log in (honest, lying, b"a\n" * 600_000)] == ["limit_chat"] * 3


@pytest.mark.parametrize("layout", LAYOUTS + BOT_LAYOUTS)
def test_one_message_has_a_limit(layout):
    assert refusal(layout([("A", "a" * 5 * limits.MIB, "")])).code == "limit_message"


@pytest.mark.parametrize(
    ("log", "code"),
    [
        (" \n", "chat_empty"),
        (b"\x89PNG\0\0", "chat_not_text"),
        ("<html><body><p>A blog</p></body></html>", "chat_unknown_html"),
        ('{"kind": "character"}', "chat_unknown_json"),
        ('[{"name": "A"}]', "chat_unknown_json"),
        (as_json()[:-30], "chat_bad_json"),
        ("// Saturday\n" + as_json(), "chat_bad_json"),
        (as_json() + "]", "chat_bad_json"),
        ('{"messages": [3]}', "wrong_type"),
        ('{"messages": [' + "[" * 1_000_000, "limit_nesting"),
        (zipped({"a.html": articles()})[:-30], "chat_bad_zip"),
        (zipped({"data.xml": "<character/>"}), "chat_no_log_in_zip"),
        (zipped({"a.html": articles()}, zipfile.ZIP_BZIP2), "chat_zip_method"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isidentifier() else "",
)
def test_an_unusable_log_is_refused_with_its_cause(log, code):
    assert refusal(log).code == code


def test_an_error_names_its_place():
    log = zipped({"a.json": '{"messages": [{}, {"extend": {"roll": 3}}]}'})
    assert refusal(log).place == "a.json.messages[2].extend.roll"
    assert refusal('{"messages": [\n{},\n{"name": oops}]}').details == {"line": 3}


def test_a_mangled_log_is_read_or_refused():
    """BOLAS_FUZZ multiplies the number of cases."""
    dice = random.Random(1)
    logs = [layout().encode() for layout in LAYOUTS + BOT_LAYOUTS] + [
        zipped({"r[すべて].html": articles()}),
        page("").encode(),
    ]
    noise = [b"", b"\xff", b"\0", *(each.encode() for each in ("<p>", "<![", "<span>", "&#", "＞", *'<"{}[],:\\\n9'))]
    cases = 1000 * int(os.environ.get("BOLAS_FUZZ", "1"))
    counts = []
    for _ in range(cases):
        log = dice.choice(logs)
        for _ in range(dice.randint(1, 4)):
            cut, new = dice.randrange(len(log)), dice.choice(noise)
            log = log[:cut] + new + log[cut + dice.choice([0, len(new), len(new), 12]) :]
        with suppress(InvalidInput):
            counts.append(len(check_chat(log).rolls))
    assert cases / 4 < len(counts) < cases
    assert max(counts) == len(ROLLS)
