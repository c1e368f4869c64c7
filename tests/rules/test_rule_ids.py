import re
from pathlib import Path

from game.rules.rule_ids import Rule


def test_every_rule_has_a_test_named_after_it():
    sources = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("test_*.py"))
    names = re.findall(r"^def test_(\w+)", sources, re.MULTILINE)
    rules = [rule for rule in Rule if rule != Rule.INPUT]
    assert [rule for rule in rules if not any(name.startswith(rule.replace(".", "_") + "_") for name in names)] == []
