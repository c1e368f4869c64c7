"""A campaign's file, key by key, with its limits. `docs/campaigns.md` describes it for players."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from game.content.schema import ArmyUnit, Text
from game.rules.missions.goals import Percent
from game.rules.options import RuleSet
from game.rules.profiles import Name
from game.rules.scenario import Ground, Look

MAX_CHAPTERS = 10
MAX_POINTS = 3_000
# Nobody more can be recruited to an army of so many, though a reward may still join it.
MOST_UNITS = 10
MissionKind = Literal["hold", "break_through", "slay", "carry", "escort", "hold_out", "destroy"]
Coin = Annotated[int, Meta(ge=0, le=MAX_POINTS)]
Title = Annotated[str, Meta(min_length=1, max_length=80)]
Story = Annotated[str, Meta(max_length=600)]


class _Table(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class NamedUnit(ArmyUnit, frozen=True, kw_only=True):
    # A squad's leader.
    leader_name: Name = ""


Units = Annotated[tuple[NamedUnit, ...], Meta(max_length=MOST_UNITS)]


class BattleEntry(_Table, frozen=True, kw_only=True):
    name: Title
    story: Story = ""
    won: Story = ""
    lost: Story = ""
    # How the battle before must have gone for this one to be offered. A draw is no victory.
    after: Literal["either", "victory", "defeat"] = "either"
    mission: MissionKind = "hold"
    # In `hold_out`, whether it is the player who holds out.
    defending: bool = True
    # The enemy's faction and the ground are by default the campaign's.
    enemy: Text = ""
    ground: Ground | None = None
    points: Annotated[int, Meta(ge=1, le=MAX_POINTS)]
    landmark: Look = "banner"
    # The reward.
    coin: Coin = 0
    joins: NamedUnit | None = None


class Chapter(_Table, frozen=True, kw_only=True):
    name: Name = ""
    story: Story = ""
    after_defeat: Story = ""
    battles: Annotated[tuple[BattleEntry, ...], Meta(min_length=1, max_length=4)]

    def offered(self, after_victory: bool) -> list[int]:
        """The places in `battles` of those between which the player chooses."""
        barred = "defeat" if after_victory else "victory"
        return [number for number, battle in enumerate(self.battles) if battle.after != barred]


class CampaignFile(_Table, frozen=True, kw_only=True):
    name: Title
    description: Story = ""
    # The two endings.
    won: Story = ""
    lost: Story = ""
    faction: Text
    enemy: Text
    rules: RuleSet = "standard"
    # Every enemy army's points are multiplied by it.
    difficulty: Annotated[float, Meta(ge=0.25, le=4)] = 1.0
    # Each of the player's defeats takes this percentage off them, so that one bad day does not settle the rest.
    respite: Annotated[int, Meta(ge=0, le=50)] = 10
    # After every battle, won or lost.
    pay: Coin = 100
    # So many end the campaign.
    defeats: Annotated[int, Meta(ge=2, le=MAX_CHAPTERS)] = 3
    # Lower than a skirmish's, since these armies have to fight again.
    breaking_point: Percent = 50
    ground: Ground = "grass"
    country: Literal["farmland", "forest", "fen", "hills"] = "farmland"
    units: Annotated[tuple[NamedUnit, ...], Meta(min_length=1, max_length=MOST_UNITS)]
    # With none, anything that the faction can field.
    recruits: Units = ()
    chapters: Annotated[tuple[Chapter, ...], Meta(min_length=1, max_length=MAX_CHAPTERS)]
