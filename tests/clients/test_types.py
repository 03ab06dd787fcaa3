import subprocess

from tests.cast import ROOT
from tests.clients.javascript import CLIENT, need_packages


def test_the_typescript_types_are_those_of_the_schema(bolas):
    need_packages()
    schema = bolas("schema", "--ruleset", "sw2.0", "--ruleset", "d6").out
    generated = subprocess.check_output(["node", CLIENT / "tools/generate-types.js"], input=schema, encoding="utf-8")
    is_current = generated == (CLIENT / "protocol.d.ts").read_text(encoding="utf-8")
    assert is_current, "run: npm run types"


def test_the_types_take_real_messages_and_reject_wrong_ones(tmp_path):
    need_packages()
    command = [CLIENT / "node_modules/.bin/tsc", "--noEmit", "--strict", ROOT / "tests/clients/typed_use.ts"]
    # Away from the checkout, whose tsconfig.json tsc would refuse to pass over.
    compiled = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert compiled.returncode == 0, compiled.stdout
