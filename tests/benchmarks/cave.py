"""Orders, overlays and frames in a cave of 2,200 wall segments: `python -m tests.benchmarks.cave [PART...]`.

Times are CPU time on one core, and each figure is the worst that was seen.
"""

import os
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from msgspec.structs import replace

from game.ai.players import decide
from game.content.scenarios import load_scenario
from game.rules import engine
from game.rules.battle import begin
from game.rules.orders import Charge, EndRound, Flee, Move, RollInitiative
from game.rules.record import Record
from game.rules.refusal import Refusal
from tests.tabletop import altered, lay_out, turn_of

TARGETS = {"charge_ms": 500, "flight_ms": 500, "move_ms": 500, "frame_ms": 100}
TARGETS |= {"sight_ms": 1000, "threat_ms": 1000, "reach_ms": 1000}
FRAME = 1 / 60
# The mob has run round a wall, and stands with another between it and most of the squad.
AT_THE_WALL = [(21.998, 17.99), (21.398, 19.029), (22.598, 19.029), (23.198, 17.99), (22.598, 16.951)]
AT_THE_WALL += [(20.798, 17.99), (21.398, 16.951), (20.198, 19.029), (21.998, 20.069)]
_load = cache(load_scenario)


@cache
def cave(move):
    """With the mob's Move as given: the time of a search grows with the ground that it covers."""
    scenario = _load(str(Path(__file__).with_name("cave.toml")))
    profiles = scenario.profiles | {"scythehand": replace(scenario.profiles["scythehand"], move=move)}
    return begin(replace(scenario, profiles=profiles, rounds=4), 1)


def at_the_wall(move):
    battle = cave(move)
    places = {f"a.{number}": at for number, at in enumerate(AT_THE_WALL, 1)}
    return turn_of(battle.with_unit(battle.units["a"].moved_to(places)), "a")


def took(work, *arguments):
    began = time.process_time()
    with suppress(Refusal):
        work(*arguments)
    return 1000 * (time.process_time() - began)


def orders():
    """Every charge and flight that could be tried in the course of some battles, and the computer's own turns."""
    for move in (12, 6):
        yield "charge_ms", took(engine.play, at_the_wall(move), Charge("b"))
        for seed in range(3):
            battle = cave(move).with_dice(seed)
            while battle.phase != "over":
                if not battle.side_to_act:
                    battle = engine.play(
                        battle, RollInitiative() if battle.phase == "initiative" else EndRound()
                    ).battle
                    continue
                if battle.phase == "turn" and not battle.early_leader:
                    unit = battle.active
                    for target in battle.units.values():
                        yield "charge_ms", took(engine.play, battle, Charge(target.id))
                    if unit.kind == "mob":
                        yield "flight_ms", took(engine.play, altered(battle, unit.id, fleeing=True), Flee())
                yield "thinking_ms", took(decide, "regular", battle)
                for order in decide("regular", battle).orders:
                    if isinstance(order, Move):
                        yield "move_ms", took(engine.play, battle, order)
                    battle = engine.play(battle, order).battle


def window():
    from game.ui import frame_tasks
    from game.ui.battle.screen import BattleScreen
    from game.ui.routes import open_app
    from tests.ui.battle.player import Player

    # A frame's share of the work is then the same however busy the machine is.
    frame_tasks.time = SimpleNamespace(perf_counter=time.thread_time)
    app = open_app((1366, 768))
    # A window's first frame loads its fonts, whatever the table.
    app.push(BattleScreen(Record(turn_of(lay_out(), "red baggage"), {"red": "human", "blue": "human"})))
    app.frame(0)
    app.pop()
    for battle in (turn_of(cave(6), "a"), at_the_wall(6), at_the_wall(12), turn_of(at_the_wall(12), "b")):
        app.push(screen := BattleScreen(Record(battle, {"red": "human", "blue": "human"})))
        yield from a_turn(Player(app, screen))
        app.pop()
    app.close()


def a_turn(player):
    """An overlay's time is that of its frames, each counted as no less than a sixtieth of a second."""
    tasks = player.screen.tasks

    def one_frame(act, *arguments):
        with player.one_frame():
            act(*arguments)

    def frames(name, job, *deed):
        """Does the deed, and waits for that job or else for all."""
        times = [took(one_frame, *deed)]
        while job in tasks if job else tasks:
            times.append(took(one_frame, bool))
        yield "frame_ms", max(times)
        yield name, sum(max(each, 1000 * FRAME) for each in times)

    yield from frames("targets_ms", None, bool)
    player.until(lambda: not player.app.studio.busy, frames=100_000, pause_ms=15)
    for name, key in (("sight_ms", "L"), ("threat_ms", "X")):
        yield from frames(name, None, player.key, key)
        player.key(key)
    yield from frames("reach_ms", "reach", player.key, "R")
    x, y = player.battle.active.models[0].at
    player.move(player.at(x, y))
    player.press()
    for right, down in ((2, 0), (6, 3), (0, 7), (-7, 2), (-4, -6), (9, -5)):
        yield from frames("drag_ms", "place", player.move, player.at(x + right, y + down))
    yield from frames("warning_ms", None, player.release)


def main():
    worst = {}
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "RABBLE_HOME": home}
        for part in (window, orders):
            for key, value in part() if part.__name__ in sys.argv or len(sys.argv) == 1 else ():
                worst[key] = max(worst.get(key, 0), value)
    for key, value in worst.items():
        verdict = f"target {TARGETS[key]}: {'met' if value <= TARGETS[key] else 'MISSED'}" if key in TARGETS else ""
        print(f"{key:<16}{value:>8.0f}  {verdict}")


if __name__ == "__main__":
    main()
