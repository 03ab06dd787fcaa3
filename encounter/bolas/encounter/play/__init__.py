"""How a command becomes events: rules, the referee, turns, dice and answers."""
