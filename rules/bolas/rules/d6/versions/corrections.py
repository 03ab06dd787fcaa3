"""Each change to the D6 rulings, with the version that brought it."""

from bolas.encounter.authoring import Correction

VERSION = 3

# A target who cannot act, and wins a grapple's contest, only avoids the hold (58).
HELPLESS_ONLY_AVOID = Correction(2)
# Sweep and Throw follow any attack on the Lower-Hand, hit or miss (68).
ANY_ATTACK_OPENS = Correction(2)
# A creature two classes larger is climbed rather than held, and no strike at its legs fells it (104, 150).
GIANTS_STAND_FIRM = Correction(2, before=False)
