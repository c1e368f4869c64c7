"""The palette, the text styles and the finishes of boxes. Sizes are design units: pixels at 1920 x 1080."""

from typing import Literal, NamedTuple

SURROUND = "#171513"
WELL_DARK = "#12100e"
LINE = "#463d30"
BRASS = "#6b5730"
INK = "#efe6d2"
MUTED = "#bbb19b"
FAINT = "#8d8472"
WHITE = "#ffffff"
ON_GOLD = "#241a06"
GOLD = "#f2c14e"
TAPE = "#f6d264"
LINK = "#8fc7c0"
GOOD = "#b7d690"
WARNING = "#ff9660"
FELT = "#24433a"
SIDE_FILL = {"blue": "#1f7fd0", "red": "#e6521c"}
SIDE_TEXT = {"blue": "#7dbdf5", "red": "#ff9660"}

Face = Literal["regular", "bold", "italic", "display"]


class Style(NamedTuple):
    """How text is set. The display face is Cinzel, whose 1 is hard to tell from I: it is for names, not figures."""

    size: float
    face: Face = "regular"
    colour: str = INK


BANNER = Style(64, "display", "#ecc877")
TITLE = Style(25, "display", "#ecc877")
NAME = Style(21, "display", WHITE)
HEADING = Style(15, "display", "#dfbd72")
STAT = Style(20, "bold")
LABEL = Style(15, "bold")
PROSE = Style(16)
BODY = Style(14)
STRONG = Style(14, "bold")
DETAIL = Style(13, "regular", MUTED)
SMALL = Style(12, "regular", MUTED)
ASIDE = Style(13, "italic", MUTED)
KEY = Style(11, "bold", MUTED)


class Finish(NamedTuple):
    """How a box is painted: a fill, which may fade to `lower` at its foot, and an edge. Colours may be #rrggbbaa."""

    fill: str | None
    edge: str | None = None
    lower: str | None = None
    radius: float = 6
    edge_width: float = 1


BAR = Finish("#2b251e", None, "#1a1714", 0)
PANEL = Finish("#26221d", BRASS, "#1e1b17", 7)
POPUP = Finish("#27221c", "#c9a45a", "#191613", 7)
CARD = Finish("#221f1b", "#352f26")
CARD_HOVER = Finish("#2d2821", BRASS)
CARD_SELECTED = Finish("#1d3650", GOLD, "#182636")
CURSOR = Finish(None, GOLD)  # Round the row of a list that the keys act on.
WELL = Finish(WELL_DARK, LINE, radius=4)
SIDE_HEADER = {"blue": Finish("#22639f", None, "#153e68"), "red": Finish("#a8401a", None, "#652410")}


class ButtonLook(NamedTuple):
    finish: Finish
    ink: str
    cap: Finish
    cap_ink: str


KEY_CAP = Finish("#14110e", "#5b503e", radius=4)
PLAIN = ButtonLook(Finish("#40372b", "#6f5e40", "#2a241c", 5), INK, KEY_CAP, MUTED)
PRIMARY = ButtonLook(Finish("#f0c968", "#fbe6ac", "#bd8c2e", 5), ON_GOLD, Finish("#4a370e", radius=4), "#f7dc94")
SELECTED = ButtonLook(Finish("#2f86d6", "#cfe8ff", "#175392", 5), WHITE, Finish("#123e6c", "#7fb4e4", radius=4), WHITE)
DISABLED = ButtonLook(Finish("#201d19", "#37312a", radius=5), "#827a6a", Finish("#181512", "#37312a", radius=4), FAINT)
