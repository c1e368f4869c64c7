"""The player's own factions: finding the one that a sheet made before, updating it, and deleting it."""

from collections.abc import Collection, Mapping
from pathlib import Path

from msgspec.structs import replace

from game.content.factions import profile_name
from game.content.files import BadFile
from game.content.library import Listed, own_factions
from game.content.schema import FactionFile
from game.content.user_paths import own_path
from game.rules.profiles import Profile


def earlier_faction(name: str, ids: Collection[str]) -> Listed[FactionFile] | None:
    """The one filed under that name; or else, since a sheet gets renamed, one that has most of the same profiles."""

    def likeness(listed: Listed[FactionFile]) -> float:
        known = listed.content.profiles if listed.content else {}
        shared = sum(id in known for id in ids) / max(1, len(ids), len(known))
        return shared + (bool(known) and listed.path == own_path("factions", name))

    best = max(own_factions(), key=likeness, default=None)
    return best if best and likeness(best) > 0.5 else None


def updated(old: Mapping[str, Profile], new: Mapping[str, Profile], given: Collection[str]) -> dict[str, Profile]:
    """The new profiles, with whatever was set in the game that a sheet with those `given` keys cannot speak of."""
    return {id: _updated(old[id], profile, given) if id in old else profile for id, profile in new.items()}


def _updated(old: Profile, new: Profile, given: Collection[str]) -> Profile:
    said = (
        {key.partition(".")[0] for key in given}
        | {"name", "role", "melee"}
        | ({"notes"} if "traits" in given else set())
    )
    kept = {key: getattr(old, key) for key in Profile.__struct_fields__ if key not in said}
    # What only the game can set outlasts an empty cell, or a picture's file that has gone.
    kept |= {key: getattr(new, key) or getattr(old, key) for key in ("picture", "figure", "abilities")}
    if "traits" not in given:
        kept["traits"] = tuple(dict.fromkeys(old.traits + new.traits))
    if old.role != new.role:
        kept |= {"wounds": new.wounds, "base": new.base}
    for name in ("melee", "shooting", "second_melee", "second_shooting"):
        if name in said and (before := getattr(old, name)) and (after := getattr(new, name)):
            extras = [key for key in ("name", "pierce", "area", "indirect") if f"{name}.{key}" not in given]
            unsaid = {key: getattr(before, key) for key in extras if hasattr(after, key) and not getattr(after, key)}
            kept[name] = replace(after, **unsaid)
    profile = replace(new, **kept)
    second_gun = profile.second_shooting if profile.shooting else None
    return replace(profile, armour=min(profile.armour, profile.resilience), second_shooting=second_gun)


def changes(old: Mapping[str, Profile], new: Mapping[str, Profile]) -> str:
    """What an update would do, in a few sentences."""
    groups = {
        "Changed": [profile_name(id, each) for id, each in new.items() if old.get(id, each) != each],
        "Added": [profile_name(id, each) for id, each in new.items() if id not in old],
        "Removed": [profile_name(id, each) for id, each in old.items() if id not in new],
    }
    lines = [
        f"{verb}: {', '.join(names[:8])}{f' and {len(names) - 8} more' * (len(names) > 8)}."
        for verb, names in groups.items()
        if names
    ]
    return " ".join(lines) or "Nothing has changed."


def delete_faction(path: Path) -> None:
    """Raises `BadFile`."""
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise BadFile(path, "", f"cannot be deleted ({error.strerror})") from None
