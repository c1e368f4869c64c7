"""The save file, written and read. `docs/saves.md` describes it; every released version must open for ever."""

import base64
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from game.content.file_types import SAVE_MARK
from game.content.files import BadFile, read_bytes
from game.content.pictures import picture_header
from game.content.saves import changes, migrations, validation
from game.content.saves.changes import Change
from game.content.writing import write_file
from game.rules.battle import Battle
from game.rules.events import Event, Winner
from game.rules.orders import Order
from game.rules.profiles import Name
from game.rules.record import Entry, Record
from game.rules.scenario import Scenario
from game.rules.table import SIDES, Side

T = TypeVar("T")
FORMAT = SAVE_MARK
VERSION = migrations.NEWEST
PLAYERS = ("human", "recruit", "regular", "veteran", "warlord", "random")
MAX_SAVE_BYTES = 150_000_000
MAX_ORDERS_BYTES = 25_000_000
MAX_PART_BYTES = 10_000_000
MAX_ORDERS = 100_000
# Every state is kept in memory, with a list of its units.
MAX_ORDERS_TIMES_UNITS = 50_000_000
# Migrating decodes a save with no types to stop at the first fault. The largest real save has fewer than these.
MAX_OLD_TABLES = 1_000_000
MAX_OLD_LISTS = 3_000_000
_JSON_PARTS = ("summary", "scenario", "start", "orders", "state")
_MAX_FIRST_LINE = 10_000
_MAX_REASON = 2_000
# A multiple of 3, so that the pieces of base64 join up; small, so that a frame never waits long for one.
_PICTURE_PIECE = 3 << 16
# Orders worked out with numpy may hold its numbers.
_encode = msgspec.json.Encoder(enc_hook=lambda number: number.item()).encode


class Summary(Struct, frozen=True, kw_only=True):
    """What a list of saves shows. `name` is empty unless a player named the save."""

    name: Name = ""
    scenario: Name
    round: int
    rounds: int
    players: dict[Side, Name]
    score: dict[Side, int]
    winner: Winner | None
    saved: Annotated[datetime, Meta(tz=True)]


class _Step(Struct, frozen=True, omit_defaults=True):
    order: Order
    events: tuple[Event, ...]
    change: Change
    reason: Annotated[str, Meta(max_length=_MAX_REASON)] = ""


class _Mark(Struct):
    format: Raw = Raw()
    version: int = 0


class _Head(Struct):
    format: str
    version: int
    summary: Summary


class _Parts(Struct):
    summary: Raw
    scenario: Raw
    start: Raw
    orders: Raw
    state: Raw
    picture: Raw = Raw(b"null")


class Writer:
    """Writes one battle again and again, encoding only what is new. Asks no rule, so any one thread may use it."""

    def __init__(self, start: Battle, players: dict[Side, str]) -> None:
        self._start, self._players = start, players
        self._opening = b""
        self._picture: list[bytes] = []
        self._entries: list[Entry] = []
        self._lines: list[bytes] = []

    def write(self, entries: list[Entry], path: Path, name: str = "") -> None:
        """All or nothing. Raises `BadFile`."""
        self._catch_up(entries)
        battle = entries[-1].after if entries else self._start
        # Better an earlier save that opens than a later one that does not.
        _check_length(len(entries), len(battle.roster), path)
        orders = b"[\n%b\n]" % b",\n".join(self._lines)
        _check_size(orders, MAX_ORDERS_BYTES, path, "orders")
        head = _encode(_Head(FORMAT, VERSION, self._summary(battle, name)))
        state = _encode(changes.whole(battle))
        pieces = [head[:-1], self._opening, orders, b',\n"state":', state, *self._picture, b"}\n"]
        write_file(path, b"".join(pieces), overwrite=True)

    def _catch_up(self, entries: list[Entry]) -> None:
        if not self._opening:
            self._encode_opening()
        kept = min(len(entries), len(self._entries))
        while kept and entries[kept - 1] is not self._entries[kept - 1]:
            kept -= 1
        del self._lines[kept:], self._entries[kept:]
        for entry in entries[kept:]:
            change = changes.between(self._entries[-1].after if self._entries else self._start, entry.after)
            self._lines.append(_encode(_Step(entry.order, entry.events, change, entry.reason[:_MAX_REASON])))
            self._entries.append(entry)

    def _encode_opening(self) -> None:
        scenario = self._start.scenario
        if picture := scenario.decor.picture:
            places = range(0, len(picture), _PICTURE_PIECE)
            pieces = [base64.b64encode(picture[place : place + _PICTURE_PIECE]) for place in places]
            self._picture = [b',\n"picture":"', *pieces, b'"']
        self._opening = b',\n"scenario":%b,\n"start":%b,\n"orders":' % (
            _encode(_with_picture(scenario, None)),
            _encode(changes.whole(self._start)),
        )

    def _summary(self, battle: Battle, name: str) -> Summary:
        return Summary(
            name=name,
            scenario=battle.scenario.name,
            round=battle.round,
            rounds=battle.scenario.rounds,
            players=self._players,
            score=battle.score,
            winner=battle.winner,
            saved=datetime.now(UTC),
        )


def write_save(record: Record, path: Path, name: str = "") -> None:
    """Makes the folder if need be. Raises `BadFile`."""
    Writer(record.start, record.players).write(record.entries, path, name)


def read_save(path: Path) -> Record:
    """The whole battle, with every state checked for sense and no rule run. Raises `BadFile`."""
    return decode_save(read_bytes(path, MAX_SAVE_BYTES), path)[1]


def decode_save(data: bytes, path: Path) -> tuple[Summary, Record]:
    """As `read_save`, where `path` is only for the messages."""
    parts = _parts(data, path)
    summary = _decoded(parts.summary, Summary, path, "summary")
    players = summary.players
    scenario = _decoded(parts.scenario, Scenario, path, "scenario")
    picture = _decoded(parts.picture, bytes, path, "picture") if len(parts.picture) > 4 else None
    if picture is not None:
        picture_header(picture, path, "picture")
    first, last = _decoded(parts.start, Change, path, "start"), _decoded(parts.state, Change, path, "state")
    steps = _decoded(parts.orders, list[_Step], path, "orders")
    _check_length(len(steps), len(first.roster) + sum(len(step.change.roster) for step in steps), path)
    place, entries = "summary", []
    try:
        validation.check(all(players.get(side) in PLAYERS for side in SIDES), "a side has no known player")
        place = "scenario"
        scenario = _with_picture(scenario, picture)
        validation.check_scenario(scenario)
        place, blank = "start", changes.blank(scenario)
        start = battle = changes.applied(blank, first)
        validation.check_state(blank, start)
        for number, step in enumerate(steps, 1):
            place, before, battle = f"order {number}", battle, changes.applied(battle, step.change)
            validation.check_state(before, battle)
            validation.check_events(before, step.events, battle)
            entries.append(Entry(step.order, step.events, battle, step.reason))
        place = "state"
        validation.check(changes.applied(blank, last) == battle, "the orders do not lead to this state")
        place, claimed = "summary", (summary.round, summary.score, summary.winner)
        validation.check(
            claimed == (battle.round, battle.score, battle.winner), "its round or result is not the battle's"
        )
    except validation.InvalidSave as invalid:
        raise BadFile(path, place, f"the save is damaged: {invalid}") from None
    return summary, Record(start, players, tuple(entries))


def read_summary(path: Path) -> Summary:
    """Reads only the first line of a save as the game wrote it. Raises `BadFile`."""
    try:
        with path.open("rb") as file:
            head = msgspec.json.decode(file.readline(_MAX_FIRST_LINE).rstrip(b",\r\n") + b"}", type=_Head)
        if head.format == FORMAT and 1 <= head.version <= VERSION:
            return head.summary
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        pass
    return _decoded(_parts(read_bytes(path, MAX_SAVE_BYTES), path).summary, Summary, path, "summary")


def _parts(data: bytes, path: Path) -> _Parts:
    data = data.removeprefix(b"\xef\xbb\xbf")
    if FORMAT.encode() not in data:
        raise BadFile(path, "", "is not a Rank & Rabble save" if data.strip() else "is empty")
    mark = _decoded(data, _Mark, path, "")
    if bytes(mark.format) != _encode(FORMAT) or mark.version < 1:
        raise BadFile(path, "", "is not a Rank & Rabble save")
    if mark.version > VERSION:
        cause = f"was saved by a newer version of the game (format {mark.version}; this one reads up to {VERSION})"
        raise BadFile(path, "", cause)
    parts = _decoded(data, _Parts, path, "")
    for place in _JSON_PARTS:
        _check_size(getattr(parts, place), MAX_ORDERS_BYTES if place == "orders" else MAX_PART_BYTES, path, place)
    # A rough count first, since decoding too many would take too long.
    _check_length(bytes(parts.orders).count(b'"events":'), 1, path)
    return parts if mark.version == VERSION else _migrated(parts, mark.version, path)


def _migrated(parts: _Parts, version: int, path: Path) -> _Parts:
    """The picture is left as it is, since it may be large."""
    text = b"".join(getattr(parts, place) for place in _JSON_PARTS)
    if text.count(b"{") > MAX_OLD_TABLES or text.count(b"[") > MAX_OLD_LISTS:
        raise BadFile(path, "", f"has more than the limit of {MAX_OLD_TABLES:,} objects or {MAX_OLD_LISTS:,} lists")
    save = {place: _decoded(getattr(parts, place), object, path, place) for place in _JSON_PARTS}
    migrations.migrate(save, version)
    return replace(parts, **{place: Raw(_encode(value)) for place, value in save.items()})


def _decoded(data: bytes | Raw, kind: type[T], path: Path, place: str) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except RecursionError:
        raise BadFile(path, place, "the save is damaged: it is nested too deep") from None
    except (ValueError, msgspec.DecodeError) as error:
        raise BadFile(path, place, f"the save is damaged: {str(error)[:200]}") from None


def _check_size(data: bytes | Raw, limit: int, path: Path, place: str) -> None:
    if len(data) > limit:
        raise BadFile(path, place, f"is larger than the limit of {limit / 1e6:g} MB")


def _check_length(orders: int, units: int, path: Path) -> None:
    if orders > (most := min(MAX_ORDERS, MAX_ORDERS_TIMES_UNITS // max(units, 1))):
        raise BadFile(path, "orders", f"has {orders:,} orders; the limit for {units:,} units is {most:,}")


def _with_picture(scenario: Scenario, picture: bytes | None) -> Scenario:
    return replace(scenario, decor=replace(scenario.decor, picture=picture))
