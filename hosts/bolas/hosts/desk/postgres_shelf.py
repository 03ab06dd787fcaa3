"""A shelf in the store's PostgreSQL database, so that every server knows the same links and rooms."""

from bolas.hosts.desk.shelf import Shelf
from bolas.replay.stores.archive_base import Archive
from bolas.replay.stores.postgres.archive import PostgresArchive, digest_of


class PostgresShelf(Shelf):
    """A `name`d shelf in the table `bolas_kept`."""

    def __init__(self, archive: Archive, name: str) -> None:
        assert isinstance(archive, PostgresArchive)
        self._database = archive.database
        self._name = name

    def _rows(self, key: str | None) -> dict[str, str]:
        condition, values = ("", ()) if key is None else ("AND digest = %s", (digest_of(key),))
        query = f"SELECT key, value FROM bolas_kept WHERE shelf = %s {condition} ORDER BY place"
        return {kept.decode(): text for kept, text in self._database.read(query, self._name, *values)}

    def _write(self, key: str, text: str, *, replace: bool) -> None:
        action = "UPDATE SET value = excluded.value" if replace else "NOTHING"
        query = f"INSERT INTO bolas_kept VALUES (%s, %s, %s, %s) ON CONFLICT (shelf, digest) DO {action}"
        self._run(query, digest_of(key), key.encode(), text)

    def _forget(self, key: str) -> None:
        self._run("DELETE FROM bolas_kept WHERE shelf = %s AND digest = %s", digest_of(key))

    def _run(self, query: str, *values: object) -> None:
        self._database.write(lambda connection, _: connection.execute(query, (self._name, *values)))
