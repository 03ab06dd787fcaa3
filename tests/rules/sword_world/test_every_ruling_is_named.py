import re
from pathlib import Path


def test_each_fumble_and_tangling_ruling_has_a_test_that_names_it():
    sources = [file.read_text(encoding="utf-8") for file in Path(__file__).parent.rglob("test_*.py")]
    names = [name for source in sources for name in re.findall(r"^\s*def (test_\w+)", source, re.MULTILINE)]
    named = {word for name in names for word in name.split("_")}
    rulings = [*(f"f{number}" for number in range(1, 29)), *(f"t{number}" for number in range(1, 69))]
    assert [ruling for ruling in rulings if ruling not in named] == []
