"""The JavaScript that Bolas ships, and the tabletop mod that is packed from it."""

import io
import json
import zipfile
from importlib.metadata import version
from pathlib import Path

import tomli_w

from bolas.encounter.text.catalogue import LANGUAGES, Catalogue, package_templates

_HERE = Path(__file__).parent
# The wheel holds a copy of each folder of `clients`. A checkout has them at its top.
CLIENT, _PLANARALLY = (
    _HERE / in_wheel if (_HERE / in_wheel).is_dir() else _HERE.parents[3] / "clients" / in_checkout
    for in_wheel, in_checkout in (("client", "js"), ("planarally", "planarally"))
)
_SCRIPTS = ("client.js", "http.js", "panel.js", "panel/*.js", "tabletop/*.js")


def planarally_mod() -> bytes:
    """Return the mod's ZIP. It holds no secret, and its bytes are the same each time, so PlanarAlly keeps it once."""
    about = Catalogue("en").text("mod.about")
    names = {"apiSchema": "1", "tag": "bolas", "name": "Bolas", "author": "Bolas", "version": version("bolas")}
    files = {
        "mod.toml": tomli_w.dumps({"mod": names | {"shortDescription": about, "description": about}}),
        "index.js": 'export { events } from "./planarally/index.js";\n',
        "words.json": json.dumps({language: _words(language) for language in LANGUAGES}, sort_keys=True),
    }
    for name, folder, patterns in (("js", CLIENT, _SCRIPTS), ("planarally", _PLANARALLY, ("*.js",))):
        for path in (path for pattern in patterns for path in folder.glob(pattern)):
            files[f"{name}/{path.relative_to(folder).as_posix()}"] = path.read_text(encoding="utf-8")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _words(language: str) -> dict[str, str]:
    own = package_templates("bolas.hosts", language).items()
    return {code.removeprefix("tabletop."): text for code, text in own if code.startswith("tabletop.")}
