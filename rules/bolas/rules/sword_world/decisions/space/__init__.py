"""Where a Sword World fight is: nowhere, in the three areas, or in metres."""

from bolas.rules.sword_world.decisions.space.areas import Areas
from bolas.rules.sword_world.decisions.space.metres import Metres
from bolas.rules.sword_world.decisions.space.nowhere import Nowhere
from bolas.rules.sword_world.facts.options import Options
from bolas.rules.sword_world.facts.state import Fight

_NOWHERE, _AREAS, _METRES = Nowhere(), Areas(), Metres()


def space_for(options: Options) -> Nowhere:
    return _METRES if options.distances else _AREAS if options.areas else _NOWHERE


def space_of(state: Fight) -> Nowhere:
    """Return the space that the rules ask now. Once the fight is over, everyone can walk to everyone."""
    return _NOWHERE if state.over else space_for(state.options)
