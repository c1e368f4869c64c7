"""What the campaign's screens and its chronicle say and draw alike."""

from pygame import Rect

from game.art.subjects import Miniature
from game.content.campaigns.army import Profiles, Veteran
from game.content.campaigns.progress import Fought, Progress
from game.content.campaigns.schema import BattleEntry, NamedUnit
from game.rules.events import Winner
from game.rules.missions.briefing import KINDS
from game.rules.table import Side
from game.rules.wording import counted
from game.ui.cards.portraits import figure
from game.ui.kit import Ui, theme

STORY = theme.PROSE._replace(face="italic")
_SOLO_RESULTS = {"blue": "Victory", "red": "Defeat"}


def emblem(unit: NamedUnit, profiles: Profiles, side: Side) -> Miniature:
    id = unit.leader or unit.profile
    return figure(id, profiles[id], side)


def strength_text(veteran: Veteran, profiles: Profiles) -> str:
    full = veteran.full_strength(profiles)
    return f"{veteran.strength(profiles)} of {f'{full} Resolve' if veteran.unit.companies else counted(full, 'model')}"


def record_text(veteran: Veteran) -> str:
    if not veteran.battles:
        return "Yet to fight"
    return f"{counted(veteran.battles, 'battle')}, {veteran.destroyed} points destroyed"


def mission_text(progress: Progress, battle: BattleEntry) -> str:
    if battle.mission == "hold_out" and (progress.is_hotseat or not battle.defending):
        return f"{'Blue' if battle.defending else 'Red'} holds out"
    return KINDS[battle.mission]


def result_text(progress: Progress, winner: Winner) -> str:
    if winner == "draw":
        return "A draw"
    return f"{progress.commander(winner)} wins" if progress.is_hotseat else _SOLO_RESULTS[winner]


def outcome_story(progress: Progress, battle: BattleEntry, fought: Fought) -> str:
    return "" if progress.is_hotseat else battle.won if fought.winner == "blue" else battle.lost


def ending_story(progress: Progress) -> str:
    file = progress.campaign.file
    if progress.is_hotseat:
        tallies = (f"{progress.commander(side)} won {progress.victories(side)}" for side in progress.armies)
        return f"Of {counted(len(progress.fought), 'battle')}, {' and '.join(tallies)}."
    return file.won if progress.winner == "blue" else file.lost


def standing_text(progress: Progress) -> str:
    if winner := progress.winner:
        return result_text(progress, winner)
    return f"Battle {len(progress.fought) + 1} of {len(progress.campaign.file.chapters)}"


def flow(ui: Ui, room: Rect, text: str, style: theme.Style = theme.BODY, colour: str | None = None) -> None:
    """A paragraph, if there is one, at the top of the room, which it takes from it."""
    if text:
        ui.cut_top(room, ui.paragraph(text, room, style, colour).height / ui.scale, 10)


def flow_height(ui: Ui, width: int, text: str, style: theme.Style = theme.BODY) -> int:
    return ui.paragraph_height(text, width, style) + ui.px(10) + 1 if text else 0
