"""The chronicle: one web page of a campaign's battles, its veterans and its fallen. The template escapes every name."""

from functools import partial
from pathlib import Path

from pygame import Surface

from game.art.studio import Studio
from game.content.campaigns import camp
from game.content.campaigns.army import Veteran
from game.content.campaigns.progress import Progress
from game.content.campaigns.wording import makeup
from game.content.profile_text import ability_text
from game.content.saves.folder import file_stem
from game.content.writing import write_file
from game.folders import user_folder
from game.rules.table import Side
from game.ui.app import App
from game.ui.campaign import parts
from game.ui.campaign.map_view import draw_map
from game.ui.kit import Painter
from game.ui.report.export import Writing
from game.ui.report.page import template, title_font
from game.ui.report.pictures import image_of, webp_url

_MAP, _SCALE, _PORTRAIT = (1324, 804), 1.2, 128


def export_chronicle(app: App, progress: Progress) -> None:
    """Writes it in the player's `reports` folder, and offers to open it."""
    path = user_folder() / "reports" / f"{file_stem(progress.campaign.file.name)}.html"
    app.push(Writing("chronicle", partial(write_chronicle, progress), path.absolute()))


def write_chronicle(progress: Progress, path: Path) -> None:
    """Raises `BadFile`."""
    write_file(path, chronicle_of(progress).encode(errors="replace"), overwrite=True)


def chronicle_of(progress: Progress, painted: bool = True) -> str:
    """Unless `painted`, the pictures are flat stand-ins, and are made at once."""
    studio, painter = Studio(background=False, painted=painted), Painter(Surface(_MAP), _SCALE)
    draw_map(painter, painter.rect, studio, progress)

    def portrait(side: Side, veteran: Veteran) -> str:
        miniature = parts.emblem(veteran.unit, progress.profiles(side), side)
        return webp_url(image_of(studio.portrait(miniature, _PORTRAIT), "RGBA"))

    return template("chronicle.html").render(
        progress=progress,
        file=progress.campaign.file,
        map=webp_url(image_of(painter.surface)),
        font=title_font(),
        portrait=portrait,
        parts=parts,
        makeup=makeup,
        rank=lambda veteran: camp.RANKS[camp.rank_of(veteran)],
        ability_text=ability_text,
    )
