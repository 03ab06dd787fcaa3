"""Fights for the tests of `bolas replay` and its page."""

import json

from bolas.replay import FileStore, MemoryStore
from bolas.replay.stores import log_format
from tests.cast import fight, hero, ogre, section, sword


def neck_hold(mira=None, foe=None, **settings):
    """Mira whips the ogre's neck: Accuracy 9 + 8 - 4 = 13 against 12, then Power 10 on 7 is 3, + 7 - 4 = 6 damage."""
    scene = fight(mira or hero(name="Mira"), foe or ogre(name="Ogre"), **settings)
    dice = {"accuracy": [4, 5], "damage": [3, 4]}
    return scene.when("attack", "mira", target="ogre", weapon="whip", aim="neck", dice=dice)


def seq_of(scene, kind):
    return next(event.seq for event in scene.encounter.events() if event.type == kind)


def stored(scene):
    store = MemoryStore()
    scene.encounter.save(store)
    return store


def saved(scene, folder):
    scene.encounter.save(FileStore(folder / "fight.jsonl"))
    return folder / "fight.jsonl"


def forged(store, kind, *, reseal=True, **changes):
    """Return a log whose first event of a kind is changed, with or without a new hash chain."""
    lines = [log_format.parse_line(line) for line in store.kept]
    next(event for line in lines[1:] for event in line["events"] if event["type"] == kind).update(changes)
    kept = []
    for fields, old in zip(lines, store.kept, strict=True):
        line = log_format.seal(fields, log_format.stored_hash(kept[-1]) if kept else "")
        kept.append(line if reseal else line[:-66] + old[-66:])
    return MemoryStore(kept)


def data_of(html):
    return json.loads(html.partition('type="application/json">')[2].partition("</script>")[0])


def statuses_at(data, seq):
    """Read the page's tracks the plain way: a field has the last value that it was given."""
    statuses = {}
    for combatant in data["combatants"]:
        fields = {}
        for field, track in combatant["tracks"].items():
            for since, value in zip(*track, strict=True):
                if since <= seq:
                    fields[field] = value
        if fields.get("name"):
            statuses[combatant["id"]] = fields
    return statuses


def position(page):
    return int(page.input_value("#scrubber"))


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def sudden_death(evasion=5, **settings):
    """Any damage fells the ogre, and its answer fells Mira unless she evades on a double six."""
    deadly = section(hp=1, defense=0, evasion=evasion, accuracy=100, damage="2d+100")
    return fight(hero(name="Mira", weapons=[sword()]), ogre(name="Ogre", sections=[deadly]), **settings)


def lucky_blow():
    """Mira needs 11 or more to hit, and rolls it."""
    return sudden_death(11).when("attack", "mira", target="ogre", dice={"accuracy": [6, 5], "damage": [3, 4]})
