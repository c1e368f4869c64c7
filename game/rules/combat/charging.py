"""A charge from start to finish: the move, the shot that may meet it, and the attack."""

from typing import NamedTuple

from game.rules.battle import Battle
from game.rules.casualties import keep_survivors
from game.rules.combat import attacks, resolving
from game.rules.combat.odds import Odds, blended, odds_of
from game.rules.events import Attack
from game.rules.kinds import hordes
from game.rules.movement import band_moves, block_moves, charges
from game.rules.movement.band_moves import Walk
from game.rules.movement.block_moves import Manoeuvre
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.units import Band, Unit

NO_ATTACK = Odds((1.0,), 0.0)


class Onset(NamedTuple):
    """A checked charge. `attack` is None if the block scatters on the way. `watch` is the target's shot at it."""

    target: str
    approach: Walk | Manoeuvre
    attack: Attack | None
    watch: Attack | None = None

    @property
    def arrived(self) -> Unit:
        return self.approach.block if isinstance(self.approach, Manoeuvre) else self.approach.band


def check(battle: Battle, unit: Unit, target: Unit) -> Onset:
    onset = Onset(target.id, charges.check_charge(battle, unit, target), None)
    surge = 0
    if isinstance(onset.approach, Manoeuvre) and onset.approach.crossings:
        if unit.id not in _after_the_move(battle, onset).units:
            return onset
        surge = hordes.surge_dice(battle, onset.approach.crossings)
    attack = attacks.melee_attack(battle, onset.arrived, target, charging=True, surge=surge)
    return onset._replace(attack=attack, watch=None if surge else attacks.watch_shot(battle, target, onset.arrived))


def charge(now: Resolution, onset: Onset) -> None:
    before, attack = now.battle, onset.attack
    _move(now, onset)
    if attack and onset.watch:
        resolving.shoot_on_watch(now, onset.watch)
        attack = _with_survivors(before, attack, onset.arrived, now.battle.units.get(attack.unit))
    resolving.strike(now, [attack] if attack else [])


def odds(battle: Battle, onset: Onset) -> tuple[Odds, Odds | None]:
    """Those of the attack, with what the shot may take from it allowed for; and those of the shot."""
    attack, arrived = onset.attack, onset.arrived
    if attack is None or onset.watch is None:
        return odds_of(battle, attack) if attack else NO_ATTACK, None
    moved = _after_the_move(battle, onset)
    met, shares = odds_of(moved, onset.watch), []
    for lost, chance in enumerate(met.losses):
        now = Resolution(moved, ())
        if isinstance(arrived, Band):
            fallen = onset.watch.line_up[:lost]
            keep_survivors(
                now, arrived, tuple(each for each in arrived.models if each.id not in fallen), Rule.AIM_WATCH
            )
        else:
            hordes.lose_resolve(now, arrived.id, lost, Rule.AIM_WATCH)
        left = _with_survivors(battle, attack, arrived, now.battle.units.get(arrived.id))
        shares.append((chance, odds_of(battle, left) if left else NO_ATTACK))
    return blended(shares), met


def _with_survivors(before: Battle, attack: Attack, arrived: Unit, left: Unit | None) -> Attack | None:
    if isinstance(left, Band) and len(left.bases) < len(arrived.bases):
        return attacks.after_losses(before, attack, left)
    return attack if left else None


def _move(now: Resolution, onset: Onset) -> None:
    if isinstance(onset.approach, Manoeuvre):
        block_moves.march(now, onset.approach, sparing=onset.target)
    else:
        band_moves.move(now, onset.approach)


def _after_the_move(battle: Battle, onset: Onset) -> Battle:
    _move(now := Resolution(battle, ()), onset)
    return now.battle
