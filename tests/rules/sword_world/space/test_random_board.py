"""Random play in metres, held to the board's own invariants as well as every other."""

from collections import Counter
from itertools import combinations, pairwise
from math import dist
from random import Random

from hypothesis import settings, strategies as st
from hypothesis.stateful import invariant, precondition, rule

from bolas.encounter.record.fold import Fold
from bolas.hosts.simulation import Policy
from bolas.hosts.testing.strategies import points, walls
from bolas.hosts.testing.sword_world_strategies import fights
from bolas.rules.sword_world.decisions.combat.movement import legs_in
from tests.rules.sword_world import test_random_play

REACH = 3
SLACK = 1e-4


def side_of(start, end, point):
    (ax, ay), (bx, by), (x, y) = ([round(10 * each) for each in at] for at in (start, end, point))
    return (bx - ax) * (y - ay) - (by - ay) * (x - ax)


def crosses_a_wall(state, start, end):
    return any(
        side_of(*wall, start) * side_of(*wall, end) < 0
        and side_of(start, end, wall[0]) * side_of(start, end, wall[1]) <= 0
        for wall in state.options.walls
    )


def lines_of(state):
    """Each held line by its two ends, with the range of its weapon."""
    found = {}
    for victim in state.present():
        for line in (each for each in victim.body_bindings if each.holder):
            sheet = state[line.holder].sheet
            arms = [each for each in (*sheet.weapons, *getattr(sheet, "sections", ())) if each.id == line.weapon]
            found[line.holder, victim.id, line.weapon] = max((each.range or 0 for each in arms), default=0)
    return found


def metres_between(state, *pair):
    return dist(*(state[who].skirmish or state[who].position for who in pair))


def radius_of(members):
    return min(6, 3 + (sum(len(each.standing) for each in members) - 1) // 5)


class BoardMachine(test_random_play.SwordWorldMachine):
    fights = fights(distances=True)

    @precondition(lambda self: self.fight.next_actors())
    @rule(path=st.lists(points(), min_size=1, max_size=3), is_from_here=st.booleans())
    def walk_any_path(self, path, is_from_here):
        who = self.fight.next_actors()[0]
        x, y = self.fight.state[who].position if is_from_here else (0, 0)
        *via, to = ([x + across, y + down] for across, down in path)
        self.leaves_no_trace_if_refused(lambda: self.fight.do({"do": "move", "actor": who, "via": via, "to": to}))

    @precondition(lambda self: self.fight.next_actors())
    @rule(seed=st.integers(0, 99), count=st.integers(4, 12))
    def the_simulator_gives_only_legal_commands(self, seed, count):
        for _ in range(count):
            for who in self.fight.next_actors()[:1]:
                self.fight.do(Policy().command(self.fight, who, Random(seed)), choose={})

    @precondition(lambda self: self.fight.prompt is None and not self.fight.state.over)
    @rule(data=st.data(), to=points())
    def a_line_is_never_stretched(self, data, to):
        before = self.fight.state
        ends = [who for line in lines_of(before) for who in line[:2]] or [each.id for each in before.present()]
        self.fight.do({"do": "place", "target": data.draw(st.sampled_from(ends)), "to": list(to)}, choose={})
        state = self.fight.state
        for (holder, victim, _), metres in lines_of(state).items():
            longest = max(REACH, metres, metres_between(before, holder, victim))
            # Only a skirmish that moves or ends can change the measure of a line whose ends stay put.
            is_moved = any(before[who].position != state[who].position for who in (holder, victim))
            assert not is_moved or metres_between(state, holder, victim) <= longest + SLACK
            assert not (is_moved and crosses_a_wall(state, state[holder].position, state[victim].position))

    @precondition(lambda self: self.fight.prompt is None)
    @rule(walls=walls())
    def new_walls_cut_the_lines_across_them(self, walls):
        self.leaves_no_trace_if_refused(
            lambda: self.fight.do({"do": "set_walls", "walls": [[*map(list, each)] for each in walls]}, choose={})
        )
        state = self.fight.state
        for holder, victim, _ in lines_of(state) if state.options.walls == walls else ():
            assert not crosses_a_wall(state, state[holder].position, state[victim].position)

    @precondition(lambda self: self.fight.prompt is None and not self.fight.state.over)
    @invariant()
    def skirmishes_are_mutual_and_match_the_board(self):
        state, by_centre = self.fight.state, {}
        for each in state.combatants.values():
            if each.skirmish is not None:
                by_centre.setdefault(each.skirmish, []).append(each)
        for each, status in self.statuses():
            assert status["skirmish"] == sorted(other.id for other in by_centre.get(each.skirmish, ()))
        for centre, members in by_centre.items():
            assert len({each.side for each in members}) > 1
            assert all(each.active and not each.hidden for each in members)
            assert not any(crosses_a_wall(state, each.position, centre) for each in members)
        for (one, ours), (other, theirs) in () if state.options.walls else combinations(by_centre.items(), 2):
            assert dist(one, other) + SLACK >= radius_of(ours) + radius_of(theirs)

    def check_record(self):
        super().check_record()
        fold, walked = Fold(self.fight.head), Counter()
        for event in self.fight.events():
            state = fold.state
            fold.apply(event)
            if event.type == "position_changed" and event.cause == "move":
                mover = state[event.who]
                path, legs = [mover.position, *event.via, event.to], legs_in(state)(mover)
                assert not any(crosses_a_wall(state, *leg) for leg in pairwise(path))
                assert all(event.who not in line[:2] for line in lines_of(state))
                assert mover.posture != "prone"
                walked[mover.id] = (walked[mover.id] if mover.walked else 0) + sum(dist(*leg) for leg in pairwise(path))
                most = {"limited": legs.limited, "normal": legs.normal, "full": 3 * legs.normal}[mover.movement]
                assert walked[mover.id] <= most + SLACK
            elif event.type in ("action_undone", "action_redone", "action_voided"):
                walked = Counter({each.id: each.walked for each in fold.state.combatants.values()})


TestRandomBoard = BoardMachine.TestCase
TestRandomBoard.settings = settings(stateful_step_count=30)
