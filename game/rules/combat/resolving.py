"""The target's half: rolls an attack, and lands its hits."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.rules.battle import Battle, PendingHits
from game.rules.casualties import keep_survivors
from game.rules.combat import damage
from game.rules.dice import icons
from game.rules.events import Attack, Attacked, DamageRolled, Hurt, Slain, Watched
from game.rules.kinds import hordes, squads
from game.rules.modifiers import total
from game.rules.movement import giving_ground
from game.rules.profiles import Weapon
from game.rules.refusal import Refusal
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block, Model

PIN_DN = 2


def strike(now: Resolution, attacks: Sequence[Attack]) -> None:
    """Rolls the attacks one after another and ends the turn, or stops where a squad's owner must allocate."""
    for number, planned in enumerate(attacks):
        # An earlier group's attack, or the charge itself, may have scattered either.
        if not {planned.unit, planned.target} <= now.battle.units.keys():
            continue
        attack = _with_aim_kept_or_lost(now, planned)
        hits, margin = _roll(now, attack)
        if attack.how != "shoot":
            now.end_aim(attack.target)
        if hits and now.battle.units[attack.target].kind == "squad":
            pending = PendingHits(attack, hits, tuple(attacks[number + 1 :]))
            now.battle = replace(now.battle, phase="allocate", pending=pending)
            now.ends_turn = False
            return
        if hits:
            _suffer(now, attack, attack.line_up, hits, margin)
    now.ends_turn = True


def shoot_on_watch(now: Resolution, attack: Attack) -> None:
    """`aim.watch`: the hits land in the default order, and pin nobody."""
    now.tell(Watched(attack.unit, attack.target, rule=Rule.AIM_WATCH))
    hits, margin = _roll(now, attack)
    now.end_aim(attack.unit)
    if hits:
        _land_hits(now, attack, attack.line_up, hits, margin)


def _roll(now: Resolution, attack: Attack) -> tuple[int, int]:
    """The hits, and the margin by which the test passed."""
    kind = now.battle.units[attack.target].kind
    dice, guard = now.roll(attack.dice), now.roll(attack.guard_dice)
    scored, dn = icons(dice) + total(attack.free_icons), total(attack.defence) + icons(guard)
    hits = damage.hits(kind, len(attack.line_up), scored - dn, attack.weapons)
    now.tell(Attacked(attack, dice, guard, scored, dn, hits, rule=Rule.MOB_HITS if kind == "mob" else Rule.ATTACK_HITS))
    return hits, scored - dn


def allocation_matters(battle: Battle, pending: PendingHits) -> bool:
    """Whether the hits could reach a goon unlike the first in line, so that the choice is worth asking for."""
    squad = battle.units[pending.attack.target]
    if not isinstance(squad, Band):
        return False
    goons = [squad.model(id) for id in pending.attack.line_up if id != squad.leader]
    return len({model.profile for model in goons[: pending.hits]}) > 1


def check_allocation(battle: Battle, pending: PendingHits, named: Sequence[str]) -> tuple[str, ...]:
    """The whole squad, in the order that it takes the hits."""
    squad = battle.units[pending.attack.target]
    assert isinstance(squad, Band)
    if strangers := [id for id in named if id not in pending.attack.line_up]:
        raise Refusal(Rule.INPUT, f"{squad.name} has no model {strangers[0]!r}.")
    if len(set(named)) < len(named):
        raise Refusal(Rule.INPUT, "Name each model once at most: hits land on it until it falls.")
    return squads.line_up(squad, named)


def allocate(now: Resolution, pending: PendingHits, line_up: Sequence[str]) -> None:
    now.battle = replace(now.battle, phase="turn", pending=None)
    _suffer(now, pending.attack, line_up, pending.hits, 0)
    strike(now, pending.later)


def _with_aim_kept_or_lost(now: Resolution, attack: Attack) -> Attack:
    """`aim.bonus`: attacking anything else ends an aim, even for a mob's group that was about to use it."""
    aiming_at = now.battle.units[attack.unit].aiming_at
    if aiming_at != attack.target and not now.battle.early_leader:
        now.end_aim(attack.unit)
        return replace(attack, free_icons=())
    return attack


def _suffer(now: Resolution, attack: Attack, line_up: Sequence[str], hits: int, margin: int) -> None:
    """The hits, and what follows from them: a shot may pin, and close combat may drive back."""
    before = now.battle.units[attack.target]
    _land_hits(now, attack, line_up, hits, margin)
    if attack.target not in now.battle.units:
        return
    if attack.how != "shoot":
        giving_ground.drive_if_beaten(now, before, attack.unit)
    elif isinstance(before, Band) and before.kind != "mob" and not before.pinned:
        survivor = now.band(before.id)
        if not now.test(survivor, squads.discipline_dice(now.battle, survivor), PIN_DN, Rule.ATTACK_PIN).passed:
            now.put(replace(survivor, pinned=True))


def _land_hits(now: Resolution, attack: Attack, line_up: Sequence[str], hits: int, margin: int) -> None:
    target = now.battle.units[attack.target]
    if isinstance(target, Block):
        _hit_block(now, target, damage.hit_by_hit(attack.weapons, hits))
        return
    standing = {model.id: model for model in target.models}
    if target.kind == "mob":
        for weapon, made in damage.hits_by_weapon(attack.weapons, hits):
            _land(now, target, standing, line_up[:made], weapon, damage.damage_dice(weapon, "mob", margin))
            line_up = line_up[made:]
    else:
        for weapon in damage.hit_by_hit(attack.weapons, hits):
            if first := next((id for id in line_up if id in standing), None):
                _land(now, target, standing, [first], weapon, damage.damage_dice(weapon, target.kind, margin))
    keep_survivors(now, target, tuple(standing.values()), Rule.ATTACK_DAMAGE)


def _hit_block(now: Resolution, block: Block, hits: Sequence[Weapon]) -> None:
    profile, lost = now.battle.profile(block), 0
    for weapon in hits:
        if weapon.shock is None and lost < block.resolve:
            faces = now.roll(weapon.damage_dice)
            dealt = damage.damage(weapon, icons(faces))
            resilience = damage.resilience_against(weapon, profile.resilience, profile.armour)
            now.tell(DamageRolled(block.id, (), faces, dealt, resilience, rule=Rule.ATTACK_DAMAGE))
            lost += damage.costs_resolve(weapon, icons(faces), profile.resilience, profile.armour)
    hordes.lose_resolve(now, block.id, lost, Rule.HORDE_RESOLVE)


def _land(
    now: Resolution, band: Band, standing: dict[str, Model], victims: Sequence[str], weapon: Weapon, dice: int
) -> None:
    """One damage roll, which stands for all the victims. Updates `standing`."""
    profile = now.battle.profile(standing[victims[0]])
    faces = now.roll(dice)
    damage_rule = Rule.MOB_WOUNDS if band.kind == "mob" else Rule.ATTACK_DAMAGE
    shock_rule = Rule.MOB_SHOCK if band.kind == "mob" else Rule.ATTACK_SHOCK
    dealt = damage.damage(weapon, icons(faces))
    resilience = damage.resilience_against(weapon, profile.resilience, profile.armour)
    if weapon.shock is None:
        now.tell(DamageRolled(band.id, tuple(victims), faces, dealt, resilience, rule=damage_rule))
    rule = damage_rule if weapon.shock is None and dealt > resilience else shock_rule
    for id in victims:
        model = standing[id]
        before = damage.Health.of(profile, model.wounds, model.shock)
        after = before.after_hit(weapon, icons(faces))
        if after is None:
            del standing[id]
            now.tell(Slain(band.id, id, model.at, rule=rule))
        elif after != before:
            standing[id] = replace(model, wounds=after.wounds, shock=after.shock)
            now.tell(Hurt(band.id, id, after.wounds, after.shock, rule=rule))
