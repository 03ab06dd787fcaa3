"""The feats that open weapon ranks, as the builder and the importer name them."""

PROFICIENCY = {"A": "Weapon Proficiency", "S": "Weapon Proficiency II", "SS": "Weapon Master"}
"""The feat that opens each weapon rank. The first two are taken for one category."""


def proficiency_feat(rank: str, category: str) -> str:
    """Return the name of the feat that opens a rank of a category."""
    return PROFICIENCY[rank] if rank == "SS" else f"{PROFICIENCY[rank]}/{category.title()}"
