import io
import json
import math
from random import Random

import pytest
import shapely
from PIL import Image

from game.content import pictures
from game.content.drafts import review
from game.content.imports.battlemaps import import_battlemap, import_picture
from game.content.skirmish.zones import walkable
from tests.content.samples import battlemap, complaint, picture, png_claiming, put

ROOM = [(2, 2), (8, 2), (8, 8), (2, 8), (2, 2)]


@pytest.fixture
def bring(tmp_path):
    def imported(text, scale=1):
        result = import_battlemap(put(tmp_path / "old_mill.dd2vtt", text), scale)
        assert not review(result.draft).faults
        return result

    return imported


def walls(imported):
    return shapely.union_all(
        [shapely.Polygon(piece.polygon) for piece in imported.draft.file.terrain if piece.kind == "building"]
    )


def test_walls_are_measured_from_the_origin_and_scaled(bring):
    imported = bring(battlemap([[(5, 3), (9, 3)]], origin=(2, 1)), scale=2)
    file = imported.draft.file
    assert (file.name, file.size, file.units, imported.draft.picture) == ("Old mill", (40, 30), (), picture())
    assert walls(imported).bounds == pytest.approx((6, 3.9, 14, 4.1))


def test_a_closed_room_is_sealed_and_hollow_and_a_pillar_is_solid(bring):
    pillar = [(12 + 0.4 * math.cos(step / 10), 5 + 0.4 * math.sin(step / 10)) for step in range(62)]
    imported = bring(battlemap([ROOM], props=[[*pillar, pillar[0]]]))
    assert walls(imported).covers(shapely.LineString(ROOM))
    assert not walls(imported).intersects(shapely.box(2.2, 2.2, 7.8, 7.8))
    assert walls(imported).covers(shapely.Point(12, 5).buffer(0.3))
    assert sum(len(piece.polygon) for piece in imported.draft.file.terrain) <= 24


@pytest.mark.parametrize(
    "wall", [[[(10, 0), (10, 7)], [(10, 8), (10, 15)]], [[(10, 0), (10, 15)]]], ids=["gap", "through"]
)
def test_a_door_is_left_open_to_its_full_width(bring, wall):
    imported = bring(battlemap(wall, doors=[[(10, 7), (10, 8)]]))
    reach = walkable(review(imported.draft).scenario.table)
    assert reach.covers(shapely.MultiPoint([(5, 5), (15, 5)]))
    assert not imported.warnings


def test_a_narrow_door_is_warned_of_until_the_scale_mends_it(bring):
    text = battlemap([[(10, 0), (10, 7)], [(10, 7.75), (10, 15)]], doors=[[(10, 7), (10, 7.75)]])
    assert '1 door is narrower than a 1" base: 0.8" at (10.0, 7.4)' in bring(text).warnings[0]
    assert not bring(text, scale=1.5).warnings


def test_a_door_that_is_barely_too_narrow_gets_a_figure_that_shows_it(bring):
    text = battlemap([[(0, 5), (4, 5)], [(4.997, 5), (20, 5)]], doors=[[(4, 5), (4.997, 5)]])
    assert 'narrower than a 1" base: 0.997" at' in bring(text).warnings[0]


@pytest.mark.parametrize(("closed", "kind"), [(True, "door"), (None, "door"), (False, "window")])
def test_a_portal_that_lets_light_through_is_a_window(bring, closed, kind):
    portal = {"bounds": [{"x": 5, "y": 6}, {"x": 7, "y": 6}], "closed": closed}
    imported = bring(battlemap([[(0, 6), (5, 6)], [(7, 6), (20, 6)]], portals=[portal, portal]))
    assert [piece.kind for piece in imported.draft.file.terrain] == ["building", "building", kind]
    assert walkable(review(imported.draft).scenario.table).covers(shapely.Point(6, 3)) == (kind == "door")


@pytest.mark.parametrize(
    ("lines", "gap"),
    [
        ([[(0, 10), (9.98, 10)], [(10.02, 10), (20, 10)]], (10, 10)),
        ([[(0, 10), (20, 10)], [(5, 0), (5, 9.86)]], (5, 9.88)),
        ([[(5, 2), (8, 2), (8, 8), (2, 8), (2, 2), (4.9, 2)]], (4.95, 2)),
        ([[(0.1, 10), (20, 10)]], (0.05, 10)),
        ([[(0, 3), (11.9, 3)], [(14, 3), (20, 3)]], (11.95, 3)),
    ],
    ids=["end to end", "short of a wall", "short of itself", "short of the edge", "short of a door"],
)
def test_a_slip_of_the_hand_is_closed(bring, lines, gap):
    imported = bring(battlemap(lines, doors=[[(12, 3), (14, 3)]]), scale=2)
    assert walls(imported).contains(shapely.Point(gap[0] * 2, gap[1] * 2))
    assert "Closed 1 hairline gap in the walls." in imported.notes


def test_an_arrow_slit_is_no_slip(bring):
    assert not walls(bring(battlemap([[(0, 10), (9.8, 10)], [(10.2, 10), (20, 10)]]))).intersects(shapely.Point(10, 10))


@pytest.mark.parametrize(("ink", "pale"), [("black", True), ("white", False)])
@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_ink_on_a_clear_picture_gets_a_ground_on_which_it_shows(tmp_path, ink, pale, mode):
    drawing = Image.new("RGBA", (64, 64))
    drawing.paste(ink, (0, 0, 16, 64))
    drawing.convert(mode).save(tmp_path / "ink.png")
    table = Image.open(io.BytesIO(import_picture(tmp_path / "ink.png", 36).draft.picture)).convert("L")
    assert (table.getpixel((40, 8)) > 200) == pale
    assert abs(table.getpixel((40, 8)) - table.getpixel((4, 8))) > 150


def test_a_cropped_map_is_clipped_and_says_what_it_skipped(bring):
    lines = [[(15, 5), (40, 5)], [(30, 1), (30, 9)], [(3, 3), (3, 3)]]
    imported = bring(battlemap(lines, doors=[[(30, 9), (30, 10)]], lights=[{}, {}]))
    assert walls(imported).bounds == pytest.approx((15, 4.9, 20, 5.1))
    assert [note.split(",")[0] for note in imported.notes[1:]] == [
        "Skipped 1 wall outside the picture.",
        "Skipped 1 wall of no length.",
        "Skipped 1 door outside the picture.",
        "Skipped 2 lights",
    ]


@pytest.mark.parametrize("seed", range(12))
def test_any_scribble_makes_good_polygons_that_cover_it(bring, seed):
    random = Random(seed)
    lines = [[(random.randint(1, 7), random.randint(1, 7)) for _ in range(random.randint(2, 9))] for _ in range(4)]
    lines[0].append(lines[0][0])
    assert walls(bring(battlemap(lines))).buffer(0.01).covers(shapely.MultiLineString(lines))


def test_an_outdoor_map_needs_no_walls_and_may_come_from_notepad(bring):
    bare = {key: value for key, value in json.loads(battlemap()).items() if key in ("resolution", "image")}
    imported = bring(b"\xef\xbb\xbf" + json.dumps(bare | {"portals": None}, indent=1).encode())
    assert not imported.draft.file.terrain
    assert "no walls" in imported.notes[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (battlemap()[:-40], "cut short"),
        ("", "is empty"),
        ("[]", "not as in a Universal VTT map"),
        ("{}", "missing required field `resolution`"),
        ('{"x":' + "[" * 200_000, "is not a Universal VTT map"),
        (battlemap([[(1, 1), (2, "far")]]), "line_of_sight[0][1].y: "),
        (battlemap([[(1, 1), (2, "nan")]]), "line_of_sight[0][1].y: "),
        (battlemap([[(1, 1), (2, 1e300)]]), "line_of_sight[0][1].y: "),
        (battlemap(size=(0, 5)), "resolution.map_size: should be above 0"),
        (battlemap(size=(500, 5)), 'a table of 500" x 5"'),
        (battlemap([[(1, 1)] * 50_001]), "the limit is 50,000"),
        (battlemap(image=png_claiming(30_000, 30_000)), "image: the picture is too large"),
        (battlemap(image=b"GIF89a"), "image: is not a PNG, JPEG or WebP"),
        (battlemap(image=picture((400, 300))[:200]), "image: the picture is damaged"),
        (battlemap().replace('"image": "', '"image": "\\u00e9'), "image: is not a picture in base64"),
    ],
    ids=range(15),
)
def test_a_wrong_map_is_refused(bring, text, words):
    said = complaint(bring, text)
    assert "old_mill.dd2vtt" in said
    assert words in said


@pytest.mark.parametrize("scale", [0, -1, math.nan, math.inf])
def test_a_wrong_scale_is_refused(bring, scale):
    assert "inches per cell" in complaint(bring, battlemap(), scale)


def test_a_plain_picture_takes_its_depth_from_its_shape(tmp_path):
    assert import_picture(put(tmp_path / "field.png", picture((40, 30))), 48).draft.file.size == (48, 36)


def test_a_photograph_is_set_upright_and_a_large_picture_reduced(tmp_path, monkeypatch):
    exif = Image.Exif()
    exif[0x0112] = 6
    monkeypatch.setattr(pictures, "_KEPT_PIXELS", 1_200)
    draft = import_picture(put(tmp_path / "photo.jpg", picture((80, 60), "JPEG", exif=exif)), 30).draft
    assert draft.file.size == (30, 40)
    assert Image.open(io.BytesIO(draft.picture)).size == (30, 40)
