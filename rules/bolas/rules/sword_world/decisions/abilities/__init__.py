"""How the rules ask what the abilities in play say. Nothing here, or in the rules, names one."""
