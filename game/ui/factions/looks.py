"""Choosing what stands for a profile on the table: a miniature, or the player's own picture, cropped."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from msgspec.structs import replace
from PIL import Image
from pygame import Event, Rect, Surface, Vector2

from game.art.subjects import FIGURES
from game.content.factions import profile_name, title
from game.content.file_types import PICTURE_SUFFIXES
from game.content.files import BadFile
from game.content.pictures import read_picture
from game.content.tokens import Crop, first_crop, make_token, open_picture
from game.rules.profiles import Profile
from game.ui.cards.portraits import TURF, draw_portrait, figure
from game.ui.dialog import Dialog
from game.ui.file_browser import Browser
from game.ui.kit import Ui, theme
from game.ui.screen import Screen

_ACROSS = 8
_LEAST_ZOOM, _MOST_ZOOM = 0.6, 6.0
_STAGE = 440
# The share of the stage that the base takes.
_BASE = 0.76


class LookPicker(Screen):
    """`choose` gets the profile with its new `figure` and `picture`. Pictures are first looked for in `folder`."""

    overlay = True

    def __init__(self, id: str, profile: Profile, choose: Callable[[Profile], object], folder: Path | None = None):
        self.id, self.profile, self.choose, self.folder = id, profile, choose, folder

    def handle(self, event: Event) -> None:
        if event.type == pygame.DROPFILE:
            self._open(Path(event.file))

    def draw(self, ui: Ui) -> None:
        body, profile = ui.dialog("Choose a look", 1120, 760), self.profile
        foot = ui.cut_bottom(body, 36, 12)
        ui.heading("Miniatures", ui.cut_top(body, 22, 8), f"for {profile_name(self.id, profile)}")
        names = ("", *FIGURES)
        lines = [names[start : start + _ACROSS] for start in range(0, len(names), _ACROSS)]
        for line, row in ui.listing(body, "Miniatures", lines, 128):
            for name, tile in zip(line, ui.columns(row, _ACROSS, 5), strict=False):
                self._draw_tile(ui, tile, name)
        tip = "A PNG, JPEG or WebP: a cut-out, a round token or a photo. Dropping one on the window does the same."
        if ui.button(ui.cut_left(foot, 220, 8), "Your own picture", icon="folder", primary=True, tip=tip):
            self.app.push(Browser(self._open, PICTURE_SUFFIXES, self.folder))
        if profile.picture and ui.button(ui.cut_left(foot, 160, 8), "Crop again", icon="edit"):
            self._crop(lambda: profile.picture or b"", Path("The picture"))
        if ui.button(ui.cut_right(foot, 130), "Cancel", key="Esc"):
            self.app.pop()

    def _draw_tile(self, ui: Ui, tile: Rect, name: str) -> None:
        label, look = title(name) or "Whatever suits", replace(self.profile, figure=name, picture=None)
        if ui.card(tile, label, selected=look == self.profile):
            self._finish(look)
        inner = ui.inset(tile, 4)
        ui.text(label, ui.cut_bottom(inner, 20, 2), theme.SMALL._replace(size=11.5), align="centre")
        draw_portrait(ui, inner, self.app.studio, figure(self.id, look, "blue"))

    def _finish(self, profile: Profile) -> None:
        self.app.pop()
        self.choose(profile)

    def _open(self, path: Path) -> None:
        self._crop(partial(read_picture, path), path)

    def _crop(self, read: Callable[[], bytes], path: Path) -> None:
        try:
            image = open_picture(read(), path)
        except BadFile as error:
            self.app.push(Dialog("This picture cannot be used", str(error)))
            return
        square = self.profile.role == "company"
        self.app.push(Cropper(image, square, lambda token: self._finish(replace(self.profile, picture=token))))


class Cropper(Screen):
    """The picture is dragged and zoomed under the outline of the base."""

    overlay = True

    def __init__(self, image: Image.Image, square: bool, keep: Callable[[bytes], object]) -> None:
        self.image, self.square, self.keep = image, square, keep
        self._start()
        self._shown: tuple[object, Surface] | None = None

    def _start(self) -> None:
        self._first = first_crop(self.image)
        self.centre, self.zoom = Vector2(self._first[:2]), 1.0

    @property
    def crop(self) -> Crop:
        return Crop(self.centre.x, self.centre.y, self._first.side / self.zoom)

    def draw(self, ui: Ui) -> None:
        body = ui.dialog("Crop the picture", _STAGE + 330, _STAGE + 102)
        stage = ui.cut_left(body, _STAGE, 20)
        pixels = stage.width * _BASE / self.crop.side
        shift, notches = ui.pad(stage, "Picture")
        self.centre -= Vector2(shift) / pixels
        self.centre.update(min(self.image.width, max(0, self.centre.x)), min(self.image.height, max(0, self.centre.y)))
        self.zoom = min(_MOST_ZOOM, max(_LEAST_ZOOM, self.zoom * 1.1**notches))
        self._draw_stage(ui, stage)
        words = "Drag the picture until the model fills its base. The top of the picture is the model's front."
        ui.cut_top(body, ui.paragraph(words, body, theme.PROSE).height / ui.scale, 16)
        ui.text("Zoom", ui.cut_top(body, 22), theme.DETAIL)
        self.zoom = ui.slider(ui.cut_top(body, 28, 16), "Zoom", self.zoom, _LEAST_ZOOM, _MOST_ZOOM, 0.05)
        if ui.button(ui.cut_top(body, 36, 8), "Turn a quarter", icon="redo", key="R"):
            self.centre.update(self.image.height - self.centre.y, self.centre.x)
            self.image = self.image.transpose(Image.Transpose.ROTATE_270)
        if ui.button(ui.cut_top(body, 36, 8), "Start again", icon="undo"):
            self._start()
        if ui.button(ui.cut_bottom(body, 36, 8), "Use it", icon="check", key="Enter", primary=True):
            self.app.pop()
            self.keep(make_token(self.image, self.crop))
        elif ui.button(ui.cut_bottom(body, 36), "Cancel", key="Esc"):
            self.app.pop()

    def _draw_stage(self, ui: Ui, stage: Rect) -> None:
        key = (id(self.image), self.crop, stage.size)
        if not self._shown or self._shown[0] != key:
            self._shown = key, self._picture(stage.size)
        ui.box(stage, TURF)
        ui.surface.blit(self._shown[1], stage)

    def _picture(self, size: tuple[int, int]) -> Surface:
        (x, y), (across, down) = self.centre, Vector2(size) * self.crop.side / (size[0] * _BASE) / 2
        extent = (x - across, y - down, x + across, y + down)
        view = self.image.transform(size, Image.Transform.EXTENT, extent, Image.Resampling.BILINEAR)
        picture, shade = pygame.image.frombytes(view.tobytes(), size, "RGBA"), Surface(size, pygame.SRCALPHA)
        base = Rect(0, 0, size[0] * _BASE, size[0] * _BASE).move_to(center=shade.get_rect().center)
        corner = 4 if self.square else base.width // 2
        shade.fill("#000000a0")
        pygame.draw.rect(shade, "#00000000", base, border_radius=corner)
        pygame.draw.rect(shade, theme.SIDE_FILL["blue"], base.inflate(8, 8), 4, border_radius=corner + 4)
        picture.blit(shade, (0, 0))
        return picture
