"""Seeded dice. They need none of the model, so that `bolas roll` starts without it."""

import os
import re
from hashlib import sha256

from bolas.encounter.codec.written import Reader
from bolas.encounter.text.errors import InvalidInput


def seeded_face(seed: str, number: int) -> int:
    """Return die `number` of a seed, from 0. A hash keeps it the same on every Python and after a restart."""
    digest = sha256(f"{seed}:{number}".encode()).digest()
    return int.from_bytes(digest[:16]) % 6 + 1


def new_seed() -> str:
    """Return a fresh 128-bit seed that no player can guess."""
    return os.urandom(16).hex()


def is_guessable(seed: str | None) -> bool:
    """Tell whether a seed looks chosen by a person: short, repetitive, or words with at most a date after them.

    The audit lets only such a seed be replaced, so what has counted as guessable must always count.
    """
    return seed is not None and (len(seed) < 20 or len(set(seed)) < 6 or bool(re.fullmatch(r"\D*[\d-]{0,10}", seed)))


def read_faces(value: object) -> tuple[int, ...]:
    """Return a list of die faces, or refuse anything that six-sided dice cannot show."""
    faces = Reader().read(tuple[int, ...], value)
    for face in faces:
        if not 1 <= face <= 6:
            raise InvalidInput("bad_face", value=face)
    return faces
