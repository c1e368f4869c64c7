"""Weapons and abilities in the players' words, made from their data so that the two cannot disagree."""

from game.rules.abilities import NEAR_FRIEND
from game.rules.profiles import Ability, Condition, Effect, Foe, Shooting, Weapon
from game.rules.wording import counted, exact_inches, listed

_WHEN: dict[Condition, str] = {
    "always": "",
    "charging": "when charging",
    "charged": "when charged",
    "in_melee": "in close combat",
    "shot_at": "when shot at",
    "still": "if it has not moved",
    "in_cover": "while in cover",
    "near_friend": f"within {exact_inches(NEAR_FRIEND)} of a friend",
    "bloodied": "at half strength or less",
}
_AGAINST: dict[Foe, str] = {
    "anyone": "",
    "riders": "against riders",
    "blocks": "against blocks",
    "mobs": "against mobs",
    "squads": "against squads",
    "lone": "against lone models",
    "large": "against large models",
}


def ability_text(ability: Ability) -> str:
    """What it does, without its name: "+2 melee dice against riders when charging." """
    effects = listed([_effect(ability, effect) for effect in ability.effects])
    words = " ".join(filter(None, (effects, _AGAINST[ability.against], _WHEN[ability.when])))
    if ability.aura:
        words += f", shared with friends within {exact_inches(ability.aura)}"
    if ability.once:
        words = f"once a battle, for the rest of a round: {words}"
    return f"{words[:1].upper()}{words[1:]}."


def weapon_harm(weapon: Weapon) -> str:
    """Such as "damage 4+2d, pierce 1"."""
    words = [f"Shock {weapon.shock}" if weapon.shock else f"damage {weapon.damage}+{weapon.damage_dice}d"]
    words += [f"pierce {weapon.pierce}"] * bool(weapon.pierce) + [f"area {weapon.area}"] * bool(weapon.area)
    return ", ".join(words + ["indirect"] * (isinstance(weapon, Shooting) and weapon.indirect))


def weapon_key(weapon: Weapon) -> str:
    """What the words of `weapon_harm` and `gun_dice` mean."""
    dice = counted(weapon.damage_dice, "die", "dice")
    notes = {
        "Far is beyond half the range.": isinstance(weapon, Shooting) and weapon.long != weapon.short,
        f"Damage is {weapon.damage}, plus the Icons on {dice}.": not weapon.shock,
        "Shock builds up on a model until it is removed. Blocks ignore it.": weapon.shock,
        f"Pierce: it ignores {counted(weapon.pierce, 'point')} of armour.": weapon.pierce,
        f"Area: {counted(weapon.area, 'more hit')} on anything but a lone model.": weapon.area,
        "Indirect: it needs no sight of its target.": isinstance(weapon, Shooting) and weapon.indirect,
    }
    return " ".join(note for note, applies in notes.items() if applies)


def gun_dice(gun: Shooting, each: str = "") -> str:
    """Such as "2 dice each (1 far)"."""
    far = f" ({gun.long} far)" if gun.long != gun.short else ""
    return f"{counted(gun.short, 'die', 'dice')}{each}{far}"


def _effect(ability: Ability, effect: Effect) -> str:
    amount = getattr(ability, effect)
    dice = "die" if abs(amount) == 1 else "dice"
    words: dict[Effect, str] = {
        "melee_dice": f"{amount:+} melee {dice}",
        "shooting_dice": f"{amount:+} shooting {dice}",
        "damage": f"{amount:+} damage",
        "defence": f"{amount:+} Defence",
        "move": f'{amount:+}" Move',
        "nerve": f"{amount:+} {dice} for Resolve and Discipline tests",
        "ignores_cover": "ignores cover",
    }
    return words[effect]
