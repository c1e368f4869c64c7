"""The target's half: rolls an attack, and lands its hits."""

from collections.abc import Sequence

from msgspec.structs import replace

from game.rules.battle import Battle, PendingHits
from game.rules.casualties import keep_survivors
from game.rules.combat import damage
from game.rules.dice import icons
from game.rules.events import Attack, Attacked, DamageRolled, Hurt, Slain
from game.rules.kinds import hordes, squads
from game.rules.modifiers import total
from game.rules.profiles import Weapon
from game.rules.refusal import Refusal
from game.rules.resolution import Resolution
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block, Model

PIN_DN = 2


def strike(now: Resolution, attacks: Sequence[Attack]) -> None:
    """Rolls the attacks one after another and ends the turn, or stops where a squad's owner must allocate."""
    for number, planned in enumerate(attacks):
        attack = _with_aim_kept_or_lost(now, planned)
        target = now.battle.units[attack.target]
        dice, guard = now.roll(attack.dice), now.roll(attack.guard_dice)
        scored, dn = icons(dice) + total(attack.free_icons), total(attack.defence) + icons(guard)
        hits = damage.hits(target.kind, len(attack.line_up), scored - dn)
        rule = Rule.MOB_HITS if target.kind == "mob" else Rule.ATTACK_HITS
        now.tell(Attacked(attack, dice, guard, scored, dn, hits, rule=rule))
        if attack.how != "shoot":
            now.end_aim(target.id)
        if not hits:
            continue
        if target.kind == "squad":
            pending = PendingHits(attack, hits, tuple(attacks[number + 1 :]))
            now.battle = replace(now.battle, phase="allocate", pending=pending)
            now.ends_turn = False
            return
        if isinstance(target, Block):
            _hit_block(now, target, attack.weapon, hits)
        else:
            _hit_band(now, attack, attack.line_up, hits, scored - dn)
    now.ends_turn = True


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
    _hit_band(now, pending.attack, line_up, pending.hits, 0)
    strike(now, pending.later)


def _with_aim_kept_or_lost(now: Resolution, attack: Attack) -> Attack:
    """Attacking anything else ends an aim, even for a mob's group that was about to use it."""
    aiming_at = now.battle.units[attack.unit].aiming_at
    if aiming_at != attack.target and not now.battle.early_leader:
        now.end_aim(attack.unit)
        return replace(attack, free_icons=())
    return attack


def _hit_block(now: Resolution, block: Block, weapon: Weapon, hits: int) -> None:
    resilience, lost = now.battle.profile(block).resilience, 0
    for _ in range(hits if weapon.shock is None else 0):
        faces = now.roll(weapon.damage_dice)
        dealt = damage.damage(weapon, icons(faces))
        now.tell(DamageRolled(block.id, (), faces, dealt, resilience, rule=Rule.ATTACK_DAMAGE))
        lost += damage.costs_resolve(weapon, icons(faces), resilience)
        if lost == block.resolve:
            break
    hordes.lose_resolve(now, block.id, lost, Rule.HORDE_RESOLVE)


def _hit_band(now: Resolution, attack: Attack, line_up: Sequence[str], hits: int, margin: int) -> None:
    band, weapon = now.band(attack.target), attack.weapon
    standing = {model.id: model for model in band.models}
    dice = damage.damage_dice(weapon, band.kind, margin)
    if band.kind == "mob":
        _land(now, band, standing, line_up[:hits], weapon, dice)
    else:
        for _ in range(hits):
            if first := next((id for id in line_up if id in standing), None):
                _land(now, band, standing, [first], weapon, dice)
    keep_survivors(now, band, tuple(standing.values()), Rule.ATTACK_DAMAGE)
    if standing and attack.how == "shoot" and band.kind != "mob" and not band.pinned:
        survivor = now.band(band.id)
        if not now.test(survivor, now.battle.profile(survivor.head).discipline, PIN_DN, Rule.ATTACK_PIN).passed:
            now.put(replace(survivor, pinned=True))


def _land(
    now: Resolution, band: Band, standing: dict[str, Model], victims: Sequence[str], weapon: Weapon, dice: int
) -> None:
    """One damage roll, which stands for all the victims. Updates `standing`."""
    profile = now.battle.profile(standing[victims[0]])
    faces = now.roll(dice)
    damage_rule = Rule.MOB_WOUNDS if band.kind == "mob" else Rule.ATTACK_DAMAGE
    shock_rule = Rule.MOB_SHOCK if band.kind == "mob" else Rule.ATTACK_SHOCK
    dealt = damage.damage(weapon, icons(faces))
    if weapon.shock is None:
        now.tell(DamageRolled(band.id, tuple(victims), faces, dealt, profile.resilience, rule=damage_rule))
    rule = damage_rule if weapon.shock is None and dealt > profile.resilience else shock_rule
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
