import re
from pathlib import Path

NOT_USED = (34, 95)


def test_each_numbered_rule_has_a_test_that_names_it():
    sources = "\n".join(file.read_text(encoding="utf-8") for file in Path(__file__).parent.glob("test_*.py"))
    numbered = re.findall(r"^def test((?:_\d+)+)_", sources, re.MULTILINE)
    named = {int(number) for numbers in numbered for number in numbers.split("_")[1:]}
    assert named == set(range(1, 152)) - set(NOT_USED)
