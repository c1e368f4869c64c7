"""How the rules say no."""

from game.rules.rule_ids import Rule


class Refusal(Exception):
    """An order that breaks a rule. Nothing has changed, and no die was used."""

    def __init__(self, rule: Rule, message: str) -> None:
        super().__init__(rule, message)
        self.rule, self.message = rule, message

    def __str__(self) -> str:
        return f"{self.message} [{self.rule}]"


def check_switch(on: bool, rule: Rule) -> None:
    """For an order that belongs to a house rule."""
    if not on:
        raise Refusal(rule, "This battle is played without that rule.")
