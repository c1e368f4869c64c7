"""The scratch pad on which one accepted order is carried out."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.rules.battle import Battle, Progress
from game.rules.dice import Faces, icons
from game.rules.events import AimEnded, Event, HeroFell, Tested, UnitLost
from game.rules.rule_ids import Rule
from game.rules.table import Side
from game.rules.units import Band, Block, Unit


class Resolution:
    def __init__(self, battle: Battle, faces: Sequence[int]) -> None:
        self.battle = battle
        self.events: list[Event] = []
        self.ends_turn = False
        self._faces = tuple(faces)

    def band(self, id: str) -> Band:
        band = self.battle.units[id]
        assert isinstance(band, Band)
        return band

    def block(self, id: str) -> Block:
        block = self.battle.units[id]
        assert isinstance(block, Block)
        return block

    def roll(self, count: int) -> Faces:
        """The order's own faces while they last, then the battle's dice."""
        given, self._faces = self._faces[:count], self._faces[count:]
        if len(given) == count:
            return given
        rolled, dice = self.battle.dice.roll(count - len(given))
        self.battle = replace(self.battle, dice=dice)
        return given + rolled

    def test(self, unit: Unit, pool: int, dn: int, rule: Rule) -> Tested:
        faces = self.roll(pool)
        tested = Tested(unit.id, faces, icons(faces), dn, icons(faces) >= dn, rule=rule)
        self.tell(tested)
        return tested

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def put(self, unit: Unit) -> None:
        self.battle = self.battle.with_unit(unit)

    def put_moved(self, unit: Unit, ends_turn: bool) -> None:
        self.battle = replace(self.battle.with_unit(unit), has_moved=True)
        self.ends_turn = ends_turn

    def add_score(self, side: Side, points: int) -> None:
        self.battle = replace(self.battle, score=self.battle.score | {side: self.battle.score[side] + points})

    def note_progress(self, goal: int, progress: Progress) -> None:
        self.battle = replace(self.battle, progress=self.battle.progress | {goal: progress})

    def end_aim(self, unit_id: str) -> None:
        unit = self.battle.units[unit_id]
        if unit.aiming_at is not None:
            self.put(replace(unit, aiming_at=None))
            self.tell(AimEnded(unit_id, rule=Rule.AIM_BONUS))

    def take_off(self, unit_id: str) -> None:
        """Takes a unit's id off the table, and with it every aim at it."""
        self.battle = replace(self.battle, units={id: unit for id, unit in self.battle.units.items() if id != unit_id})
        for unit in self.battle.units.values():
            if unit.aiming_at == unit_id:
                self.end_aim(unit.id)

    def lose(self, unit_id: str, rule: Rule) -> None:
        if hero := self.battle.units[unit_id].hero:
            self.tell(HeroFell(unit_id, hero.id, rule=Rule.HERO_JOIN))
        self.tell(UnitLost(unit_id, rule=rule))
        self.take_off(unit_id)
