"""The paints: each side's livery, the common materials, and how each ground dresses the table."""

from typing import NamedTuple

GOLD = "#f2c14e"
BRASS = "#e6b94e"
BONE = "#f3e9d2"
WALNUT = "#7d431a"
OAK = "#b0612a"
PLANKS = "#b48d5a"
GLASS = "#62c6f0"
FELT = "#35302f"
SOOT = "#1a0f0c"
# Nothing in a sprite but the model itself is more opaque than this, so a ghost can shed its shadow.
DEEPEST_SHADOW = 0.72


class Livery(NamedTuple):
    rim: str
    coat: str
    bright: str
    dark: str
    toothed: bool


LIVERIES = {
    "blue": Livery(rim="#1f7fd0", coat="#2560b8", bright="#58aef7", dark="#183a72", toothed=False),
    "red": Livery(rim="#ff6a2c", coat="#c23b17", bright="#ff8140", dark="#6e1f10", toothed=True),
}
# For the cloth of an objective that nobody holds.
UNCLAIMED = Livery(rim=BRASS, coat="#d9ccb0", bright=BONE, dark=FELT, toothed=False)


class Climate(NamedTuple):
    """The colours of one ground. Pairs run from dark to light."""

    earth: str
    sunlit: str
    shaded: str
    worn: str
    verge: str
    road: str
    rut: str
    wood_floor: str
    litter: str
    rough: str
    plate_edge: str
    shore: str
    shallows: str
    depths: str
    stone: str
    crag: str
    scarp: str
    hilltop: str
    moss: str
    tuft: str
    bush: str
    roofs: tuple[str, ...]
    foliage: tuple[tuple[str, str], ...]


CLIMATES = {
    "grass": Climate(
        earth="#63793f",
        sunlit="#8a9148",
        shaded="#4a643a",
        worn="#8b7a4c",
        verge="#857c47",
        road="#b39868",
        rut="#7c6442",
        wood_floor="#535c2f",
        litter="#75592f",
        rough="#86765a",
        plate_edge="#b09a66",
        shore="#94845a",
        shallows="#5f8c78",
        depths="#1f5059",
        stone="#c2baa4",
        crag="#98938a",
        scarp="#94764a",
        hilltop="#a3ad5a",
        moss="#66763a",
        tuft="#a5ac55",
        bush="#56792f",
        roofs=("#a85a3a", "#5f6b79", "#96603f"),
        foliage=(("#2a4922", "#86a545"), ("#22412b", "#648f4c"), ("#3a5220", "#adb545"), ("#5d4a1c", "#d0a63e")),
    ),
    "snow": Climate(
        earth="#bfcbd7",
        sunlit="#d5dbe0",
        shaded="#a6b8cd",
        worn="#a5a59a",
        verge="#b4b9bd",
        road="#a39a8e",
        rut="#6b6259",
        wood_floor="#98a7ab",
        litter="#6c695a",
        rough="#8b8a88",
        plate_edge="#f0f3f6",
        shore="#e6edf3",
        shallows="#8fb9cb",
        depths="#27506e",
        stone="#a29f9b",
        crag="#777b84",
        scarp="#858a96",
        hilltop="#eef2f6",
        moss="#eef3fa",
        tuft="#a8925f",
        bush="#4d6353",
        roofs=("#8d4f3c", "#535f6e", "#6d5642"),
        foliage=(("#15302a", "#4a7a5c"), ("#183033", "#477672"), ("#1d3524", "#5c8352"), ("#15302a", "#3f6d55")),
    ),
    "desert": Climate(
        earth="#c6a46c",
        sunlit="#dbbf88",
        shaded="#b08a57",
        worn="#a87a50",
        verge="#b79866",
        road="#a48458",
        rut="#7d6040",
        wood_floor="#84814a",
        litter="#8f7242",
        rough="#9a744e",
        plate_edge="#e3cb98",
        shore="#8f8d52",
        shallows="#62b0a0",
        depths="#1b6473",
        stone="#dcc299",
        crag="#b27e58",
        scarp="#b06f44",
        hilltop="#ecd5a2",
        moss="#d8bb84",
        tuft="#a39a52",
        bush="#77803f",
        roofs=("#b9643c", "#c07f4c", "#a8573a"),
        foliage=(("#2f4d20", "#8fb048"), ("#2a4a28", "#73a050"), ("#46561f", "#b0b64c"), ("#2f4d20", "#7fa340")),
    ),
}

# How terrain is marked over an imported picture, which may be of any colour. Doors and windows are modelled instead.
MARKINGS = {
    "rough": "#a8642c",
    "wood": "#9be07a",
    "wall": "#ffffff",
    "ruin": "#e2b8f0",
    "building": "#ffd9a8",
    "rock": "#d5d8de",
    "water": "#8fd4ff",
    "hill": "#f0d878",
    "ford": "#c8f5e6",
    "bridge": "#e0a868",
}
