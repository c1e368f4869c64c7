"""How a campaign stands, as a value."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.content.campaigns.army import CampaignArmy, Count, Profiles, enlist
from game.content.campaigns.campaign import Campaign
from game.content.campaigns.schema import BattleEntry, Chapter
from game.rules.events import Winner
from game.rules.profiles import Name
from game.rules.record import HUMAN
from game.rules.table import Side, greater

Level = Literal["human", "recruit", "regular", "veteran", "warlord", "random"]
Fate = Literal["stood", "withdrew", "fled", "absent", "destroyed"]


class Homecoming(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What became of one unit in one battle. Its strength is in models or, for a block, Resolve."""

    side: Side
    number: Count
    name: str
    fate: Fate
    before: Count
    after: Count = 0
    # Those of `after` who fell and were only wounded.
    wounded: Count = 0
    # The enemy's points, and its own experience.
    destroyed: Count = 0
    gained: Count = 0
    notes: tuple[str, ...] = ()


class Fought(Struct, frozen=True, kw_only=True):
    """`choice` is the battle's place in its chapter."""

    choice: Count
    winner: Winner
    rounds: Count
    score: dict[Side, int]
    points: dict[Side, int]
    # Whether the computer commanded the player's army.
    delegated: bool
    turning_point: str
    homecomings: tuple[Homecoming, ...]
    coin: dict[Side, int]


class UnderWay(Struct, frozen=True):
    """A battle that has begun. Its autosave begins in `file`. If it has to move, it is known by its seed, `dice`."""

    choice: Count
    dice: int
    title: str
    file: str


class Progress(Struct, frozen=True, kw_only=True):
    """The player's army is Blue's. Red has one only if a second player commands it."""

    campaign: Campaign
    seed: int
    # Who plays Red.
    level: Level
    armies: dict[Side, CampaignArmy]
    fought: tuple[Fought, ...] = ()
    under_way: UnderWay | None = None
    # Whether the player has yet to see what came of the last battle.
    unread: bool = False

    @property
    def is_hotseat(self) -> bool:
        return self.level == HUMAN

    @property
    def chapter(self) -> Chapter:
        """The one to be fought next or, at the end, the last."""
        chapters = self.campaign.file.chapters
        return chapters[min(len(self.fought), len(chapters) - 1)]

    @property
    def battles_left(self) -> int:
        return len(self.campaign.file.chapters) - len(self.fought)

    @property
    def after_victory(self) -> bool:
        return not self.fought or self.fought[-1].winner == "blue"

    @property
    def story(self) -> str:
        return self.chapter.story if self.after_victory else self.chapter.after_defeat or self.chapter.story

    @property
    def defeats_to_spare(self) -> int:
        """Below 0, the campaign is lost."""
        return self.campaign.file.defeats - 1 - self.victories("red")

    @property
    def enemy_share(self) -> float:
        """What the player's defeats have left of every enemy army to come."""
        return 1.0 if self.is_hotseat else (1 - self.campaign.file.respite / 100) ** self.victories("red")

    @property
    def winner(self) -> Winner | None:
        """Alone, the last battle decides. Between two players, the number of victories does."""
        if not self.is_hotseat and self.defeats_to_spare < 0:
            return "red"
        if self.battles_left:
            return None
        if self.is_hotseat:
            return greater(self.victories("red"), self.victories("blue")) or "draw"
        return "blue" if self.after_victory else "red"

    @property
    def chooser(self) -> Side:
        """Who picks the next battle: of two players, the one who lost the last."""
        return "red" if self.is_hotseat and self.fought and self.after_victory else "blue"

    def victories(self, side: Side) -> int:
        return sum(each.winner == side for each in self.fought)

    def profiles(self, side: Side) -> Profiles:
        return self.campaign.factions[self.armies[side].faction].profiles

    def points(self, side: Side) -> int:
        return self.armies[side].points(self.profiles(side))

    def commander(self, side: Side) -> str:
        """The player's name, or else the faction's."""
        army = self.armies[side]
        return army.player or self.campaign.factions[army.faction].name

    def history(self) -> list[tuple[BattleEntry, Fought]]:
        chapters = self.campaign.file.chapters
        return [(chapters[number].battles[each.choice], each) for number, each in enumerate(self.fought)]

    def with_army(self, side: Side, army: CampaignArmy) -> "Progress":
        return replace(self, armies=self.armies | {side: army})


def set_out(campaign: Campaign, seed: int, level: Level, player: Name = "") -> Progress:
    file = campaign.file
    army = CampaignArmy(faction=file.faction, player=player)
    for unit in file.units:
        army = enlist(army, unit, campaign.factions[file.faction].profiles, seed)
    return Progress(campaign=campaign, seed=seed, level=level, armies={"blue": army})
