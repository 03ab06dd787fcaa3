"""How combatants stand: their conditions, who holds whom, and how far apart they are."""
