"""Writes the golden logs: `python -m tests.golden.regenerate`.

Logs of a released format are promised to open for good, so this only adds those that are missing.
"""

import json
from pathlib import Path

from bolas.encounter import Encounter
from bolas.hosts.runner import ScenarioRun
from bolas.hosts.scenario_file import load_scenario
from bolas.replay import FileStore, log_format
from bolas.replay.stores.archive import open_archive
from tests.cast import EXAMPLES, hero, ogre
from tests.replay.forging import NECK_SHOT, SWORD_CUT, end_turn

FOLDER = Path(__file__).parent / f"format-{log_format.FORMAT}"


def scenarios():
    """Every example with steps. A log is written only if all its `expect`s hold."""
    for path in sorted(EXAMPLES.glob("*.toml")):
        scenario = load_scenario(path)
        if scenario.steps:
            playing = ScenarioRun(scenario)
            for step in playing:
                if step.failures:
                    raise step.failures[0]
            yield path.stem, playing.encounter


def time_travel():
    """Prompts for dice and choices, undo, redo, void, a join, an override, command ids, and an action left open."""
    cast = [hero(race="human", name="ミラ"), ogre()]
    fight = Encounter.start("sw2.0", cast, first="party", seed="golden", manual=True, title="Second thoughts")
    fight.do(SWORD_CUT, command_id="cut")
    fight.answer(fight.prompt)
    fight.undo(command_id="back")
    fight.do(NECK_SHOT)
    # Change Fate makes 1 and 2 into 6 and 5: 11 + 8 - 4 beats 12. Power 10 on a 7 is 3; + 7 - 4 = 6.
    fight.answer(fight.prompt, [1, 2])
    fight.undo()
    fight.redo()
    fight.answer(fight.prompt, True)
    fight.answer(fight.prompt, [3, 4])
    fight.do({"do": "join", "combatant": ogre("troll"), "reason": "It heard the noise."})
    fight.do({"do": "apply_damage", "target": "troll", "amount": 5, "reason": "落石"})
    fight.do(end_turn("mira"))
    fight.do({"do": "attack", "actor": "troll", "target": "mira"})
    fight.void()
    fight.do(end_turn("ogre"))
    assert [fight.status(who)["hp"] for who in ("mira", "ogre", "troll")] == [40, 54, 55]
    return fight


def main():
    FOLDER.mkdir(exist_ok=True)
    fork = time_travel().fork(seed="another")
    fork.answer(fork.prompt)
    with open_archive(FOLDER / "all.db") as archive:
        for name, fight in [*scenarios(), ("time-travel", time_travel()), ("fork", fork)]:
            if name not in archive:
                store = FileStore(FOLDER / f"{name}.jsonl")
                fight.save(store)
                store.copy_to(archive.store(name))
                statuses = {who: fight.status(who) for who in fight.state.combatants}
                expected = {"seq": fight.seq, "head": store.head_hash, "combatants": statuses}
                text = json.dumps(expected, ensure_ascii=False, indent=1) + "\n"
                (FOLDER / f"{name}.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
