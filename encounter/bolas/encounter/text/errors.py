"""What can go wrong. Each error has a stable code; its words come from the catalogue."""

from typing import ClassVar, Self

from bolas.encounter.text.catalogue import Catalogue


class BolasError(Exception):
    """The base of every error: a stable `code`, its `details`, and the `place` in the input, if any."""

    _section: ClassVar[str] = "error"

    def __init__(self, code: str, /, **details: object) -> None:
        super().__init__(code)
        self.code = code
        self.details = details
        self.place = ""
        self.file = ""

    def at(self, outer: str) -> Self:
        """Put a key, or an index such as `[2]`, in front of the place."""
        joint = "." if self.place and not self.place.startswith("[") else ""
        self.place = outer + joint + self.place
        return self

    def in_file(self, file: object) -> Self:
        """Name the file that the error is in, unless an inner one is already named."""
        self.file = self.file or str(file)
        return self

    def text(self, catalogue: Catalogue | None = None) -> str:
        """Say where and what went wrong, in the catalogue's language and with its names."""
        return ": ".join(part for part in (self.file, self.place, self.cause(catalogue)) if part)

    def cause(self, catalogue: Catalogue | None = None) -> str:
        """Say what went wrong, without where."""
        catalogue = catalogue or Catalogue()
        details = {k: v.text(catalogue) if isinstance(v, BolasError) else v for k, v in self.details.items()}
        if details.get("more") and isinstance(known := details.get("known"), list):
            details["known"] = [*known, catalogue.text("hint.and_more", count=details["more"])]
        cause = catalogue.text(f"{self._section}.{self.code}", **details)
        if self.details.get("suggestion"):
            cause += catalogue.text("hint.did_you_mean", **self.details)
        return cause

    def __str__(self) -> str:
        return self.text()


class InvalidInput(BolasError):
    """Input that means nothing: a mistyped key, an unknown id, a number out of range."""


class Refused(BolasError):
    """A well-formed command that the rules do not allow now."""

    _section = "refusal"


class LogError(BolasError):
    """A log that cannot be read or written."""


class Conflict(LogError):
    """Someone else wrote to the log first. Open it again and retry."""


class IllegalTransition(LogError):
    """An event asks a machine for a transition that is not in its table."""


class InputWarning(BolasError):
    """Something in the input that loads but may not be what was meant. It is listed, never raised."""

    _section = "warning"
