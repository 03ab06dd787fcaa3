"""Plays a hand-written fight with typed dice, so that its log stops at every prompt."""

import sys
from collections import Counter

from bolas.encounter import Encounter, InvalidInput, Refused
from bolas.replay import MemoryStore

MOST_REPEATS = 4
"""After this many the seed rolls, since a face that the rules roll again would come up for ever."""


class Table:
    """A command that today's rules refuse is reported and left out, so one script serves every version of them."""

    def __init__(self, game, *sheets, manual=True, first="party", **settings):
        self.store = MemoryStore()
        self.fight = Encounter.start(game, sheets, first=first, seed=1, manual=manual, store=self.store, **settings)
        self.answer()

    def act(self, actor, do, replies=None, **arguments):
        """Let the others pass until it is the actor's turn, then play the command."""
        while self.fight.next_actors() and actor not in self.fight.next_actors() and self.fight.state[actor].active:
            self.end_turn()
        return self.play({"do": do, "actor": actor, **arguments}, replies)

    def gm(self, do, replies=None, **arguments):
        return self.play({"do": do, "reason": "GM", **arguments}, replies)

    def end_turn(self):
        self.fight.do({"do": "end_turn", "actor": self.fight.next_actors()[0]})
        return self.answer()

    def play(self, command, replies):
        try:
            self.fight.do(command)
        except (Refused, InvalidInput) as refusal:
            print(f"left out: {command}: {refusal}", file=sys.stderr)
        return self.answer(replies)

    def answer(self, replies=None):
        """Reply by purpose, or by (purpose, who), with a choice or the face that every die shows. The rest decline."""
        replies, rolls = replies or {}, Counter()
        while prompt := self.fight.prompt:
            reply = replies.get((prompt.purpose, prompt.who), replies.get(prompt.purpose))
            if prompt.dice is None:
                self.fight.answer(prompt, prompt.options[0] if reply is None else reply)
            else:
                rolls[prompt.purpose, prompt.who] += 1
                repeats = rolls[prompt.purpose, prompt.who]
                self.fight.answer(prompt, [reply or 3] * prompt.dice if repeats <= MOST_REPEATS else None)
        return self
