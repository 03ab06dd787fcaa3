"""One language for the abilities of any game: when, who, if, cost and do.

`definitions` is what people write, and `expressions` its arithmetic. `holders` is what a combatant keeps of them.
A game's `Language` says which effects apply at a moment, and its `AbilityRuleset` plays triggers and verbs.
"""
