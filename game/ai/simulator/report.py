"""A tally, for reading in a terminal."""

from rich import box
from rich.console import Console
from rich.table import Column, Table

from game.ai.simulator.tally import Share, Tally
from game.content.files import printable
from game.rules.table import SIDES
from game.rules.wording import counted


def print_tally(tally: Tally) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    heading = f"{printable(tally.scenario)}: {counted(tally.games, 'game')} from seed {tally.seed}"
    console.print(
        heading + (", swapping armies" if tally.swap else "") + (" (stopped early)" if tally.interrupted else "")
    )
    if not tally.games:
        return
    players = _table(["Player"], ["Wins", "Draws", "Score", "95% interval", "Thinks, ms: p50", "p99"])
    for side in SIDES:
        name, think = f"{side}: {printable(tally.players[side])}", tally.think_ms[side]
        figures = str(tally.wins[side]), str(tally.draws), *_worded(tally.score[side])
        players.add_row(name, *figures, f"{think.p50:.1f}", f"{think.p99:.1f}")
    units = _table(["Unit", "Army"], ["Points dealt", "Points taken", "Survives"])
    for unit in tally.units:
        units.add_row(printable(unit.name), unit.army, f"{unit.dealt:.1f}", f"{unit.taken:.1f}", f"{unit.survived:.0%}")
    console.print(players, units)
    if tally.swap:
        console.print("The red army, whoever led it, scored {} ({}).".format(*_worded(tally.army_score["red"])))
    pace = 1000 * tally.cpu_seconds / tally.rounds
    console.print(f"A game lasted {tally.rounds / tally.games:.1f} rounds, at {pace:.1f} ms of CPU a round.")


def _table(words: list[str], figures: list[str]) -> Table:
    columns = [Column(word, overflow="fold") for word in words] + [Column(each, justify="right") for each in figures]
    return Table(*columns, box=box.SIMPLE_HEAD)


def _worded(share: Share) -> tuple[str, str]:
    return f"{share.rate:.1%}", f"{share.low * 100:.1f}-{share.high:.1%}"
