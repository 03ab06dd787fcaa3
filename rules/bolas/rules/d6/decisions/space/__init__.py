"""Where a D6 fight is: in range bands, or in metres."""

from bolas.rules.d6.decisions.space.bands import Bands
from bolas.rules.d6.decisions.space.metres import Metres
from bolas.rules.d6.facts.names import BANDS, Band
from bolas.rules.d6.facts.sheets import Options
from bolas.rules.d6.facts.state import Fight

_BANDS, _METRES = Bands(), Metres()


def space_for(options: Options) -> Bands:
    return _METRES if options.distances else _BANDS


def space_of(state: Fight) -> Bands:
    return space_for(state.options)


def band_between(state: Fight, one: str, other: str) -> Band:
    return space_for(state.options).band_between(state, one, other)


def distance(state: Fight, one: str, other: str) -> int:
    """Return how many bands lie between two: 0 in Melee."""
    return BANDS.index(band_between(state, one, other))
