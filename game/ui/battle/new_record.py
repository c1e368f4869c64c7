"""The record of a battle that is about to begin."""

import secrets

from game.rules.battle import begin
from game.rules.record import Record
from game.rules.scenario import Scenario
from game.rules.table import Side


def new_record(scenario: Scenario, players: dict[Side, str], seed: int | None = None) -> Record:
    return Record(begin(scenario, secrets.randbits(48) if seed is None else seed), players)
