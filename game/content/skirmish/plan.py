"""All that has been chosen for a skirmish so far. It draws nothing."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from msgspec.structs import replace

from game.content.drafts import Draft, open_draft
from game.content.factions import bundled_factions, faction_title
from game.content.files import BadFile
from game.content.schema import ArmyUnit
from game.content.skirmish.armies import Army, new_army, on_parade, unit_name
from game.content.skirmish.landscapes import generate_table, table_size_for
from game.content.skirmish.missions import drawn_kind, kinds_for
from game.content.skirmish.skirmishes import Battlefield
from game.rules.options import RULE_SETS
from game.rules.profiles import Profile
from game.rules.record import HUMAN
from game.rules.refusal import Refusal
from game.rules.scenario import Scenario
from game.rules.table import SIDES, Side

LAST_SEED = 9_999
_TRIES_TO_MATCH = 4
# So many armies are tried against the other side's, unless one comes this near to an even chance.
_TRIES_TO_EVEN, _EVEN_ENOUGH = 8, 0.025


@dataclass
class Force:
    """One side. An army that the game mustered is mustered again as the battle changes; one `by_hand` never is."""

    army: Army
    faction_name: str
    player: str
    by_hand: bool = False
    unsaved: bool = False


class Plan:
    """It starts ready to play: a generated table, two factions at random, and the player as Blue.

    `reds_chance` judges a battle before it is fought. With it, the game musters the army that makes the evenest.
    """

    def __init__(self, random: Random, reds_chance: Callable[[Scenario], float] | None = None) -> None:
        self.random, self._reds_chance = random, reds_chance
        self.points, self.rounds, self.options = 500, 6, RULE_SETS["standard"]
        self.seed = random.randint(1, LAST_SEED)
        self.table_file: Path | None = None
        # The kind of mission that the player chose, if any.
        self.wanted_mission: str | None = None
        self.field = self._generated()
        red, blue = random.sample(list(bundled_factions()), 2)
        self.forces: dict[Side, Force] = {
            "red": Force(new_army(red), faction_title(red), "regular"),
            "blue": Force(new_army(blue), faction_title(blue), HUMAN),
        }
        self._muster_again()

    @property
    def players(self) -> dict[Side, str]:
        return {side: force.player for side, force in self.forces.items()}

    @property
    def missions(self) -> list[str]:
        """The kinds that this table allows."""
        return kinds_for(self.field.draft.file)

    @property
    def mission(self) -> str:
        """The kind that is wanted, if the table allows it. Otherwise the seed draws one."""
        if self.wanted_mission and self.wanted_mission in self.missions:
            return self.wanted_mission
        return drawn_kind(self.field.draft.file, self.seed)

    @property
    def armies(self) -> dict[Side, Army]:
        return {side: force.army for side, force in self.forces.items()}

    @property
    def is_cramped(self) -> bool:
        """Whether an army that the game mustered falls well short of the points."""
        return any(not force.by_hand and force.army.points < 0.9 * self.points for force in self.forces.values())

    @property
    def mismatch(self) -> str | None:
        """A word of warning, if the table has no way for some unit, or one army is much the weaker."""
        for side, force in self.forces.items():
            for unit in force.army.units:
                if not self.field.lets_out(side, unit, force.army.profiles):
                    name = f"{side.title()}'s {unit_name(unit, force.army.profiles)} {unit.kind}"
                    return f"{name} has no way out of its zone on this table."
        (few, weaker), (many, _) = sorted((force.army.points, side) for side, force in self.forces.items())
        return f"{weaker.title()} is outmatched, with {few} points against {many}." if few < 0.85 * many else None

    def why_not(self) -> str | None:
        """What stands in the way of battle."""
        reasons = (self.why_not_army(side) for side in reversed(SIDES))
        return next(filter(None, reasons), None)

    def why_not_army(self, side: Side) -> str | None:
        force = self.forces[side]
        if not force.army.units and not force.by_hand:
            return f"Nothing of {force.faction_name} fits in {self.points} points and {side.title()}'s zone."
        return self.field.why_not(side, force.army, self.points)

    def scenario(self) -> Scenario:
        """Raises `BadFile`."""
        return self.field.skirmish(self.armies, self.options, self.rounds, self.mission, self.seed)

    def draft(self) -> Draft:
        """The same, to be saved."""
        return self.field.with_armies(self.armies, self.options, self.rounds, self.mission, self.seed)

    def set_points(self, points: int) -> None:
        before, self.points = table_size_for(self.points), points
        if self.table_file is None and table_size_for(points) != before:
            self.field = self._generated()
        self._muster_again()

    def generate_table(self, seed: int | None = None) -> None:
        self.seed = self.random.randint(1, LAST_SEED) if seed is None else seed
        self.table_file = None
        self._move_to(self._generated())

    def open_table(self, path: Path) -> None:
        """Raises `BadFile`, and then nothing has changed."""
        field = Battlefield(open_draft(path))
        self.table_file = path
        self._move_to(field)

    def set_faction(self, side: Side, faction: str) -> None:
        """A bundled id or a full path. Raises `BadFile`."""
        force = self.forces[side]
        force.army, force.faction_name = new_army(faction), faction_title(faction)
        self.muster(side)
        if self.is_cramped:
            self._muster_again()

    def set_army(self, side: Side, army: Army, saved: bool = False) -> None:
        """Raises `BadFile` if one of its factions has gone."""
        force = self.forces[side]
        if army.factions != force.army.factions:
            force.faction_name = " and ".join(map(faction_title, army.factions)) or army.name
        force.army, force.by_hand, force.unsaved = army, True, bool(army.units) and not saved

    def follow_factions(self) -> None:
        """Takes in changes to the player's own factions. An army keeps the units that can still be made."""
        for side, force in self.forces.items():
            if len(force.army.factions) != 1 or (faction := force.army.factions[0]) in bundled_factions():
                continue
            try:
                profiles, force.faction_name = new_army(faction).profiles, faction_title(faction)
            except BadFile:
                self.set_faction(side, next(iter(bundled_factions())))
                continue
            if profiles != force.army.profiles:
                units = tuple(unit for unit in force.army.units if _can_be_made(unit, profiles))
                force.army = replace(force.army, profiles=profiles, units=units)
                if not force.by_hand:
                    self.muster(side)

    def muster(self, side: Side, to_match: bool = True) -> None:
        force = self.forces[side]
        nameless, tried = Army("", force.army.factions, force.army.profiles), []
        for _ in range(_TRIES_TO_EVEN):
            force.army = self.field.muster(side, nameless, self.points, self.random.getrandbits(32))
            tried.append((self._unevenness() if to_match else 0.0, force.army))
            if tried[-1][0] < _EVEN_ENOUGH:
                break
        force.army = min(tried, key=lambda each: each[0])[1]
        force.by_hand = force.unsaved = False

    def _unevenness(self) -> float:
        """How far Red's chance is from a half. A battle that cannot be fought as it stands is not judged."""
        if self._reds_chance and not self.why_not():
            with suppress(BadFile):
                return abs(self._reds_chance(self.scenario()) - 0.5)
        return 0.0

    def _generated(self) -> Battlefield:
        return Battlefield(Draft(generate_table(self.seed, table_size_for(self.points))))

    def _move_to(self, field: Battlefield) -> None:
        """Armies that suited the last table, and suit this one, stay as they are."""
        smaller = any(field.room(side) < 0.8 * self.field.room(side) for side in SIDES)
        self.field = field
        if smaller or self.is_cramped or self.why_not():
            self._muster_again()

    def _muster_again(self) -> None:
        mustered = [side for side in SIDES if not self.forces[side].by_hand]
        for side in mustered:
            self.muster(side, to_match=side == mustered[-1])
        if len(mustered) == len(SIDES) and self.is_cramped:
            self._match_armies()

    def _match_armies(self) -> None:
        """Where a small zone holds one army far below the limit, the other is held to match it."""
        for _ in range(_TRIES_TO_MATCH):
            weaker, stronger = sorted(SIDES, key=lambda side: self.forces[side].army.points)
            points, force = self.forces[weaker].army.points, self.forces[stronger]
            if not points or points >= 0.97 * force.army.points:
                return
            matched = self.field.muster(stronger, force.army, points, self.random.getrandbits(32))
            force.army = matched if matched.units else force.army


def _can_be_made(unit: ArmyUnit, profiles: dict[str, Profile]) -> bool:
    try:
        on_parade(unit, profiles)
    except Refusal:
        return False
    return True
