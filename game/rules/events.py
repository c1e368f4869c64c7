"""What happened, as data. The interface turns these into words and motion."""

from typing import Literal

from msgspec import Struct

from game.geometry.shapes import Point
from game.rules.dice import Faces
from game.rules.modifiers import Modifier, total
from game.rules.profiles import Weapon
from game.rules.rule_ids import Rule
from game.rules.table import Side
from game.rules.units import Pose

Gait = Literal["move", "run", "charge", "fall_back", "flee", "give_ground"]
Drill = Literal["about_face", "conform", "reform", "square_up"]
Winner = Literal["red", "blue", "draw"]


class Attack(Struct, frozen=True, kw_only=True):
    """An attack worked out up to the roll. The dice and the exact odds both start from this."""

    unit: str
    target: str
    how: Literal["shoot", "fight", "charge"]
    # The first `leader_dice` of the pool are a squad leader's.
    pool: tuple[Modifier, ...]
    leader_dice: int = 0
    free_icons: tuple[Modifier, ...] = ()
    defence: tuple[Modifier, ...]
    guard_dice: int = 0
    weapon: Weapon
    # The weapons of specialists or of a hero, which make the first hits, one each.
    specials: tuple[Weapon, ...] = ()
    # What abilities have added to the damage of all these weapons.
    more_damage: tuple[Modifier, ...] = ()
    # The ends of the tape, where the rules measure.
    tape: tuple[Point, Point]
    # The target's models, in the order that hits reach them unless their owner allocates.
    line_up: tuple[str, ...] = ()

    @property
    def dice(self) -> int:
        return total(self.pool)

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        """In the order that they hit."""
        return (*self.specials, self.weapon)


class _Event(Struct, frozen=True, kw_only=True, tag_field="type"):
    rule: Rule


class Deployed(_Event, frozen=True, tag="deployed"):
    unit: str


class RoundBegan(_Event, frozen=True, tag="round_began"):
    round: int


class InitiativeRolled(_Event, frozen=True, tag="initiative_rolled"):
    """A squad's first die is its leader's. `score` is None if the squad fumbled."""

    unit: str
    dice: Faces
    score: int | None
    leader_score: int | None = None


class TurnBegan(_Event, frozen=True, tag="turn_began"):
    unit: str
    leader_only: bool


class Moved(_Event, frozen=True, tag="moved"):
    unit: str
    how: Gait
    paths: dict[str, tuple[Point, ...]]
    distance: float
    slowed: bool


class Marched(_Event, frozen=True, tag="marched"):
    """`poses` has where the block began, and where it stood after each step."""

    unit: str
    how: Gait | Drill
    poses: tuple[Pose, ...]
    distance: float = 0.0
    slowed: bool = False


class Crossed(_Event, frozen=True, tag="crossed"):
    """The companies of each block that overlapped the other, numbered from 0 as in `Block.bases`."""

    unit: str
    through: str
    own_companies: tuple[int, ...]
    their_companies: tuple[int, ...]
    own_loss: int
    their_loss: int


class Attacked(_Event, frozen=True, tag="attacked"):
    """`icons` includes the free ones, and `dn` the guard. `rule` is the one that counted the hits."""

    attack: Attack
    dice: Faces
    guard: Faces
    icons: int
    dn: int
    hits: int


class DamageRolled(_Event, frozen=True, tag="damage_rolled"):
    unit: str
    models: tuple[str, ...]
    dice: Faces
    damage: int
    resilience: int


class Hurt(_Event, frozen=True, tag="hurt"):
    """A model that lives, and all that it has now suffered."""

    unit: str
    model: str
    wounds: int
    shock: int


class Slain(_Event, frozen=True, tag="slain"):
    unit: str
    model: str
    at: Point


class ResolveLost(_Event, frozen=True, tag="resolve_lost"):
    unit: str
    lost: int
    left: int


class Tested(_Event, frozen=True, tag="tested"):
    """Discipline (`attack.pin`, `squad.word`), or Resolve: not to flee (`mob.resolve`, its first die the Wrath die),
    to rally (`mob.flee`), or not to slink off (`mob.stragglers`)."""

    unit: str
    dice: Faces
    icons: int
    dn: int
    passed: bool


class Trampled(_Event, frozen=True, tag="trampled"):
    unit: str
    die: int
    troops: int


class Aimed(_Event, frozen=True, tag="aimed"):
    unit: str
    target: str


class AimEnded(_Event, frozen=True, tag="aim_ended"):
    unit: str


class LeaderReplaced(_Event, frozen=True, tag="leader_replaced"):
    unit: str
    leader: str


class MobFormed(_Event, frozen=True, tag="mob_formed"):
    unit: str
    joined: tuple[str, ...]
    troops: int


class MobSplit(_Event, frozen=True, tag="mob_split"):
    unit: str
    parts: dict[str, tuple[str, ...]]


class WordGiven(_Event, frozen=True, tag="word_given"):
    unit: str
    word: Literal["take_aim", "follow_me", "steady"]


class Watched(_Event, frozen=True, tag="watched"):
    """The unit is about to shoot at one that charges it."""

    unit: str
    target: str


class Braced(_Event, frozen=True, tag="braced"):
    unit: str


class Waited(_Event, frozen=True, tag="waited"):
    unit: str


class CommandSpent(_Event, frozen=True, tag="command_spent"):
    """`rule` says on what. `die` is a roused leader's."""

    side: Side
    unit: str
    left: int
    die: int | None = None


class DrivenBack(_Event, frozen=True, tag="driven_back"):
    """Its move follows, if it has room."""

    unit: str
    by: str
    room: bool


class Wavered(_Event, frozen=True, tag="wavered"):
    unit: str


class Rallied(_Event, frozen=True, tag="rallied"):
    """A block has won back so much Resolve, and now has `resolve`."""

    unit: str
    regained: int
    resolve: int


class AbilityUsed(_Event, frozen=True, tag="ability_used"):
    unit: str
    name: str


class HeroJoined(_Event, frozen=True, tag="hero_joined"):
    unit: str
    hero: str


class HeroLeft(_Event, frozen=True, tag="hero_left"):
    unit: str
    hero: str


class HeroFell(_Event, frozen=True, tag="hero_fell"):
    """With the unit that the hero had joined."""

    unit: str
    hero: str


class Departed(_Event, frozen=True, tag="departed"):
    """It has left the table, and is not lost."""

    unit: str


class Withdrew(_Event, frozen=True, tag="withdrew"):
    """It has left the battle alive, with any hero, and counts as lost."""

    unit: str


class Carried(_Event, frozen=True, tag="carried"):
    """An objective is picked up or, if `unit` is None, dropped."""

    objective: int
    unit: str | None
    at: Point


class Battered(_Event, frozen=True, tag="battered"):
    """`left` is what remains of the objective's toughness."""

    objective: int
    unit: str
    dice: Faces
    left: int


class GoalAchieved(_Event, frozen=True, tag="goal_achieved"):
    """`goal` counts from 0. `worth` is None if it wins the battle."""

    goal: int
    side: Side
    worth: int | None


class Arriving(_Event, frozen=True, tag="arriving"):
    unit: str


class UnitLost(_Event, frozen=True, tag="unit_lost"):
    unit: str


class ObjectiveScored(_Event, frozen=True, tag="objective_scored"):
    """`objective` counts from 0. `side` is None if nobody holds it."""

    objective: int
    side: Side | None
    strength: dict[Side, int]
    # What it scores for the side that holds it.
    worth: int = 1


class RoundEnded(_Event, frozen=True, tag="round_ended"):
    round: int


class BattleEnded(_Event, frozen=True, tag="battle_ended"):
    winner: Winner
    by: Literal["wipe_out", "army_broken", "score", "points_destroyed", "tie", "mission"]


Event = (
    Deployed
    | RoundBegan
    | InitiativeRolled
    | TurnBegan
    | Moved
    | Marched
    | Crossed
    | Attacked
    | DamageRolled
    | Hurt
    | Slain
    | ResolveLost
    | Tested
    | Trampled
    | Aimed
    | AimEnded
    | LeaderReplaced
    | MobFormed
    | MobSplit
    | WordGiven
    | Watched
    | Braced
    | Waited
    | CommandSpent
    | DrivenBack
    | Wavered
    | Rallied
    | AbilityUsed
    | HeroJoined
    | HeroLeft
    | HeroFell
    | Departed
    | Withdrew
    | Carried
    | Battered
    | GoalAchieved
    | Arriving
    | UnitLost
    | ObjectiveScored
    | RoundEnded
    | BattleEnded
)
