"""What a battle does to a campaign: who comes home, what they have earned, and the pay."""

from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from game.content.battle_stats import Deeds, story_of
from game.content.campaigns.army import CampaignArmy, Fallen, Profiles, Veteran, enlist
from game.content.campaigns.battles import unit_id
from game.content.campaigns.camp import RANKS, rank_of, recruits
from game.content.campaigns.names import person_name
from game.content.campaigns.progress import Fate, Fought, Homecoming, Progress
from game.content.campaigns.schema import NamedUnit
from game.content.skirmish.armies import points_of
from game.rules import events, losses
from game.rules.record import HUMAN, Record
from game.rules.rule_ids import Rule
from game.rules.table import SIDES
from game.rules.units import Band, Block, Model, Unit, models_in

# The fates of those who are lost to the battle, and live.
_LEFT_ALIVE: dict[Rule, Fate] = {Rule.MOB_FLEE: "fled", Rule.MOB_STRAGGLERS: "fled", Rule.TABLE_DEPLOY: "absent"}
# A mob whose parts met different fates is said to have met the first of them.
_BEST_FIRST: tuple[Fate, ...] = ("stood", "withdrew", "fled", "absent")


class _Survivors:
    """Everyone who is alive after a battle. A model is known by its id, whatever mob it ended in."""

    def __init__(self, record: Record) -> None:
        self.units: dict[str, Unit] = {}
        self.models: dict[str, Model] = {}
        # By the id of a unit or a model.
        self.fates: dict[str, Fate] = {}
        slain = set()
        for count, entry in enumerate(record.entries):
            for event in entry.events:
                if isinstance(event, events.Slain):
                    slain.add(event.model)
                elif isinstance(event, events.UnitLost) and event.rule in _LEFT_ALIVE:
                    before = losses.not_lost(record.after(count))
                    self._add(next(unit for unit in before if unit.id == event.unit), _LEFT_ALIVE[event.rule])
        for unit in record.battle.withdrawn:
            self._add(unit, "withdrew")
        for unit in losses.not_lost(record.battle):
            self._add(unit, "stood")
        self.models = {id: model for id, model in self.models.items() if id not in slain}

    def _add(self, unit: Unit, fate: Fate) -> None:
        self.units[unit.id] = unit
        self.models |= {model.id: model for model in models_in(unit)}
        self.fates |= dict.fromkeys([unit.id, *(model.id for model in models_in(unit))], fate)


def after_battle(progress: Progress, choice: int, record: Record) -> Progress:
    """The record is that of `scenario_for(progress, choice)`, played to its end."""
    winner, battle, story = record.battle.winner, progress.chapter.battles[choice], story_of(record)
    assert winner
    survivors, deeds = _Survivors(record), {each.id: each for each in story.deeds}
    homecomings, coin, after = [], {}, progress
    for side, army in progress.armies.items():
        profiles = progress.profiles(side)
        for veteran in army.units:
            began = record.start.scenario.fielded[unit_id(side, veteran)]
            unit = _Return(army, veteran, began, profiles, battle.name, progress.seed)
            homecomings.append(unit.come_home(survivors, deeds[began.id]))
            army = unit.army
        if winner == side and battle.joins:
            army = enlist(army, battle.joins, profiles, progress.seed)
        coin[side] = progress.campaign.file.pay + battle.coin * (winner == side)
        if not army.units:
            # Enough to go on with, so that the campaign can be played to its end.
            coin[side] = max(coin[side], points_of(recruits(progress, side)[0], profiles) - army.coin)
        after = after.with_army(side, replace(army, coin=army.coin + coin[side]))
    greatest = max(story.turning_points, key=lambda point: (point.favours == winner, point.weight), default=None)
    fought = Fought(
        choice=choice,
        winner=winner,
        rounds=record.battle.round,
        score=record.battle.score,
        points={side: round(losses.points_at_start(record.start, side)) for side in SIDES},
        delegated=record.players["blue"] != HUMAN,
        turning_point=greatest.text if greatest else "",
        homecomings=tuple(homecomings),
        coin=coin,
    )
    return replace(after, fought=(*progress.fought, fought), under_way=None, unread=True)


class _Return:
    """One unit's way home. `army` is the army once it has come, or failed to."""

    def __init__(
        self, army: CampaignArmy, veteran: Veteran, began: Unit, profiles: Profiles, battle: str, seed: int
    ) -> None:
        self.army, self._veteran, self._began, self._profiles = army, veteran, began, profiles
        self._battle, self._seed = battle, seed
        self._notes: list[str] = []

    def come_home(self, survivors: _Survivors, deeds: Deeds) -> Homecoming:
        veteran, began, before = self._veteran, self._began, self._veteran.strength(self._profiles)
        ended = survivors.units.get(began.id)
        alive = [model.id for model in models_in(began) if model.id in survivors.models]
        left = ended.resolve if isinstance(ended, Block) else len(alive)
        credit = round(deeds.credit)
        told = Homecoming(
            side=began.side, number=veteran.number, name=veteran.name, fate="destroyed", before=before, destroyed=credit
        )
        veteran = replace(veteran, battles=veteran.battles + 1, destroyed=veteran.destroyed + credit)
        if not left:
            units = tuple(each for each in self.army.units if each.number != veteran.number)
            self.army = replace(self.army, units=units, fallen=(*self.army.fallen, Fallen(veteran, self._battle)))
            return told
        fate = min((survivors.fates[id] for id in alive or [began.id]), key=_BEST_FIRST.index)
        if fate == "absent":
            return replace(told, fate=fate, after=before)
        if isinstance(began, Band) and began.kind == "squad":
            veteran = replace(veteran, unit=self._squad(began, alive, ended))
        wounded = (before - left) // 2
        gained = self._gain_experience(
            replace(veteran, missing=veteran.missing + before - left - wounded), fate, credit
        )
        return replace(told, fate=fate, after=left + wounded, wounded=wounded, gained=gained, notes=tuple(self._notes))

    def _squad(self, began: Band, alive: Collection[str], ended: Unit | None) -> NamedUnit:
        """Whoever led it at the end leads it from now on. Fallen specialists are replaced by plain goons."""
        unit = self._veteran.unit
        specialists = dict(zip((each.id for each in began.models if each.specialist), unit.specialists, strict=True))
        if began.leader not in alive:
            heir = ended.head.id if isinstance(ended, Band) else ""
            name = person_name(Random(f"heir {self._seed} {self._battle} {began.id}"), self.army.names())
            fallen = Fallen(self._veteran, self._battle, unit.leader_name)
            self.army = replace(self.army, fallen=(*self.army.fallen, fallen))
            self._notes.append(f"{unit.leader_name} fell. {name} took over, and keeps the post.")
            unit = replace(unit, leader=specialists.pop(heir, None), leader_name=name)
        return replace(unit, specialists=tuple(profile for id, profile in specialists.items() if id in alive))

    def _gain_experience(self, veteran: Veteran, fate: Fate, destroyed: int) -> int:
        did_well = 2 * destroyed >= self._veteran.points(self._profiles)
        gained = (fate == "stood") + did_well
        notes = [f"Destroyed {destroyed} points."] * did_well + self._notes
        deeds_now = tuple(f"{self._battle}: {note}" for note in notes)
        veteran = replace(veteran, experience=veteran.experience + gained, deeds=veteran.deeds + deeds_now)
        if rank_of(veteran) > rank_of(self._veteran):
            self._notes.append(f"Now {RANKS[rank_of(veteran)].lower()}, with an ability to choose.")
        self.army = self.army.with_veteran(veteran)
        return gained
