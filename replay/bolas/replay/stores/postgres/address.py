"""A PostgreSQL URL, and how to name it without its password."""

import os
import re
from urllib.parse import unquote

import attrs

from bolas.encounter.text.errors import InvalidInput

_SCHEME = re.compile("postgres(ql)?://", re.IGNORECASE)
# A mistyped scheme, another tool's, or libpq's `key=value` form. Taken for a path, it would show the password.
_NEARLY = re.compile(r"\s*(jdbc:)?(postg|psql|pg)[\w+]*:/|(\w+=\S*\s+)*(dbname|password)=", re.IGNORECASE)
_HOST = r"(?:\[[^\]@/#]*\]|[^:,@/?#]*)(?::[0-9]*)?"
# Stricter than libpq, which would take the rest of a password that holds @, / or # for a host, and then print it.
_URL = re.compile(
    r"(?:(?P<user>[^:@/#]*)(?::(?P<password>[^@/#]*))?@)?"
    rf"(?P<place>{_HOST}(?:,{_HOST})*(?:/[^@?#]*|(?!.*@)))"
    r"(?:\?(?P<query>\w+=[^&#]*(?:&\w+=[^&#]*)*))?(?:#(?P<id>.*))?",
    re.DOTALL,
)
_SECRET_KEY = re.compile("password|secret|_key$", re.IGNORECASE)


@attrs.frozen
class Address:
    """A database's `url`, the `name` to show for it, and the `encounter_id` that came after a `#`, if one did."""

    url: str = attrs.field(repr=False)
    name: str
    encounter_id: str | None
    secrets: tuple[str, ...] = attrs.field(repr=False)

    def without_secrets(self, text: str) -> str:
        """Return what the driver or the server said, fit to show."""
        for secret in self.secrets:
            text = text.replace(secret, "***")
        return text


def is_url(text: str) -> bool:
    """Tell whether a store's name is meant as a PostgreSQL URL, even one that is written wrongly."""
    return bool(_SCHEME.match(text) or (_NEARLY.match(text) and not os.path.lexists(text)))


def read_address(text: str) -> Address:
    """Take a URL apart. One that cannot be is refused without being quoted."""
    parts = _URL.fullmatch(text.partition("://")[2])
    if parts is None or not _SCHEME.match(text):
        raise InvalidInput("bad_database_url")
    settings = [each.partition("=") for each in (parts["query"] or "").split("&") if each]
    written = [parts["password"], *(value for key, _, value in settings if _SECRET_KEY.search(key))]
    query = "&".join("".join(each) for each in settings if not _SECRET_KEY.search(each[0]))
    user = f"{parts['user']}@" if parts["user"] else ""
    return Address(
        url="postgresql://" + parts.string.partition("#")[0],
        name=f"postgresql://{user}{parts['place']}{'?' * bool(query)}{query}",
        encounter_id=parts["id"],
        secrets=tuple(form for each in written if each for form in (each, unquote(each))),
    )
