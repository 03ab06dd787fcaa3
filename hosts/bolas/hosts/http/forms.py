"""Reads a field of a form."""

from urllib.parse import parse_qs


def form_field(content_type: str, body: bytes, name: str) -> str | None:
    """Return one field of a multipart or urlencoded form in UTF-8, or None if the body has no such field."""
    if not content_type.lower().startswith("multipart/"):
        return next(iter(parse_qs(body.decode(errors="replace")).get(name, ())), None)
    from email import message_from_bytes

    try:
        parts = list(message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode("latin-1") + body).walk())
    except RecursionError:
        return None
    values = (
        part.get_payload(decode=True) for part in parts if part.get_param("name", header="content-disposition") == name
    )
    return next((value.decode(errors="replace") for value in values if isinstance(value, bytes)), None)
