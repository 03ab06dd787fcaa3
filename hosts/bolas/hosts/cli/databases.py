"""The PostgreSQL URLs on the command line. Commands see only names with no password, so none can print one."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from bolas.encounter.text.errors import InvalidInput

if TYPE_CHECKING:
    from bolas.replay.stores.archive_base import Archive
    from bolas.replay.stores.postgres.address import Address

# Only these are looked at closely, which takes an import that `--help` can do without.
_MAY_BE_URL = re.compile(":/|dbname=|password=", re.IGNORECASE)
_named: dict[Path, "Address"] = {}


def with_names_for_urls(arguments: list[str]) -> list[str]:
    """Return the arguments with a name in place of each URL. `database_at` knows the names until the next call."""
    _named.clear()
    return [_with_name(each) if _MAY_BE_URL.search(each) else each for each in arguments]


def database_at(place: str | Path) -> "Address | None":
    """Return the database that an argument stands for, if it stands for one."""
    return _named.get(Path(place))


def open_store(store: str) -> "Archive":
    """Open the archive that `--store` names."""
    from bolas.replay.stores.archive import open_archive

    address = database_at(store)
    if address is not None and address.encounter_id is not None:
        raise InvalidInput("store_takes_no_id").in_file(address.name)
    return open_archive(store if address is None else address.url)


def _with_name(argument: str) -> str:
    from bolas.replay.stores.postgres.address import is_url, read_address

    option, equals, value = argument.partition("=") if argument.startswith("-") else ("", "", argument)
    if not is_url(value):
        return argument
    address = read_address(value)
    name = address.name if address.encounter_id is None else f"{address.name}#{address.encounter_id}"
    _named[Path(name)] = address
    return option + equals + name
