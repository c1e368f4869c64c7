"""Frame times, start-up and memory of the real battle screen: `python -m tests.benchmarks.frames [--json]`.

A frame is timed from its input events to its flip, at 1920 x 1080 with the dummy video driver, while the painter's
process works beside it. Each measurement runs in a fresh process, so that nothing is cached.

`--against FOLDER` compares the frames with those of another checkout instead: turn about, and by CPU time.
"""

import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZE = (1920, 1080)
FRAMES = 600
TARGETS = {"drag_p99_ms": 16, "zoom_p99_ms": 16, "big_p99_ms": 33, "title_s": 1.5, "battle_s": 2, "peak_mb": 500}


def crowded(columns, rows):
    """A 16" x 12" plot for each 25 bases: a mob of 20 and a squad of 5, or a mob of 17 and a horde, and terrain."""
    from game.content.scenarios import build_scenario
    from game.content.schema import ScenarioFile
    from game.content.typed_loading import convert
    from tests import tabletop

    units, terrain = [], []
    for number in range(columns * rows):
        left, top = number % columns * 16, number // columns * 12
        side = "red" if number // columns < rows // 2 else "blue"
        troops = [[left + 1.5 + n % 5 * 1.3, top + 1.5 + n // 5 * 1.3] for n in range(17 if number % 3 == 2 else 20)]
        units.append(tabletop.mob(f"mob {number}", side, troops, ("hedge_fowler", "scythehand")[number % 2]))
        if number % 3 == 2:
            units.append(tabletop.horde(f"horde {number}", side, [left + 11.7, top + 1], 0, profile="reed_levy"))
        else:
            models = tabletop.row(left + 9, top + 3, 5, 1.4)
            units.append(tabletop.squad(f"squad {number}", side, models, "charter_fusilier", "lantern_ensign"))
        for kind, x in (("rock", 4), (("wood", "ruin", "water", "rough")[number % 4], 11)):
            radius = 1.2 if kind == "rock" else 2
            ring = [[left + x + radius * math.cos(n * 0.7), top + 9 + radius * math.sin(n * 0.7)] for n in range(9)]
            terrain.append({"kind": kind, "polygon": ring})
    data = {"name": "Crowd", "size": [columns * 16, rows * 12], "factions": ["charter", "chaffwake", "sedge"]}
    return build_scenario(convert(data | {"units": units, "terrain": terrain}, ScenarioFile, "crowd"), Path("crowd"))


def sit_down(scenario, active):
    from game.rules.battle import begin
    from game.rules.record import Record
    from game.ui.battle.screen import BattleScreen
    from game.ui.routes import open_app
    from tests.tabletop import turn_of
    from tests.ui.battle.player import Player

    app = open_app(SIZE)
    screen = BattleScreen(Record(turn_of(begin(scenario, 1), active), {"red": "human", "blue": "human"}))
    app.push(screen)
    player = Player(app, screen)
    player.frames(3)
    player.until(lambda: not app.studio.busy, frames=100_000, pause_ms=15)
    return player


def timed(player, act):
    """Milliseconds for each of the frames in which `act(number)` is done, played at 60 a second."""
    times = []
    for number in range(FRAMES):
        began = time.perf_counter()
        with player.one_frame():
            act(number)
        times.append(time.perf_counter() - began)
        time.sleep(max(0.0, 1 / 60 - times[-1]))
    times.sort()
    return round(1000 * times[len(times) // 2], 1), round(1000 * times[math.ceil(len(times) * 0.99) - 1], 1)


def wander(number, middle, radius):
    return middle[0] + radius * math.sin(number / 17), middle[1] + radius * math.sin(number / 29)


def peak_mb(app):
    """The high-water marks of this process and of all that it started, added up. Needs Linux's /proc."""
    children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
    statuses = [Path(f"/proc/{pid}/status").read_text() for pid in ("self", *children)]
    return round(sum(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) / 1024)


def three_hundred():
    import pygame

    scenario = crowded(3, 4)
    assert sum(len(unit.bases) for unit in scenario.units) == 300
    player = sit_down(scenario, "mob 6")
    player.app.ai_worker.warm_up()
    mob = player.battle.active
    assert len(mob.models) == 20
    player.move(player.at(*mob.models[7].at))
    player.press()
    ghosts = set()

    def drag(number):
        player.move(player.at(*wander(number, mob.models[7].at, 7)))
        ghosts.add(player.screen.tool.mover.ghost)

    figures = dict(zip(("drag_p50_ms", "drag_p99_ms"), timed(player, drag), strict=True))
    figures["drag_layouts_a_second"] = round(len(ghosts) * 60 / FRAMES)
    player.release()
    player.key("Esc")
    middle = player.screen.view.camera.rect.center
    player.move(middle)
    player.press(pygame.BUTTON_MIDDLE)

    def zoom(number):
        player.move(wander(number, middle, 300))
        player.post(pygame.MOUSEWHEEL, x=0, y=1, precise_x=0.0, precise_y=0.15 if number % 120 < 60 else -0.15)

    figures |= zip(("zoom_p50_ms", "zoom_p99_ms"), timed(player, zoom), strict=True)
    player.release(pygame.BUTTON_MIDDLE)
    player.until(lambda: not player.app.studio.busy, frames=100_000, pause_ms=15)
    figures["peak_mb"] = peak_mb(player.app)
    pygame.time.set_timer(pygame.QUIT, 5000, 1)
    began = time.process_time()
    player.app.run()
    return figures | {"idle_cpu_percent": round((time.process_time() - began) / 5 * 100, 1)}


def two_thousand():
    import pygame

    scenario = crowded(8, 10)
    assert sum(len(unit.bases) for unit in scenario.units) == 2000
    player = sit_down(scenario, "mob 42")
    middle = player.screen.view.camera.rect.center
    player.wheel(2, middle)
    player.press(pygame.BUTTON_MIDDLE)
    times = timed(player, lambda number: player.move(wander(number, middle, 200)))
    player.app.close()
    return dict(zip(("big_p50_ms", "big_p99_ms"), times, strict=True))


def launch():
    """Through the real command, up to its first flip; then from the click on a battle until a unit can be dragged."""
    from game.cli.main import main
    from game.ui.app import App
    from tests.ui.driver import Driver

    figures = {}

    def run(app):
        player = Driver(app)
        player.frames()
        figures["title_s"] = round(time.time() - float(os.environ["LAUNCHED"]), 2)
        player.resize(*SIZE)
        player.click("Play a battle")
        player.click("Human", nth=0)
        began = time.perf_counter()
        player.click("Crossroads")
        player.click("To battle")
        player.key("Enter")
        player.key("Space")
        player.until(lambda: app.screen.tool, dt=1 / 60)
        figures["battle_s"] = round(time.perf_counter() - began, 2)
        app.close()

    App.run, sys.argv = run, ["rabble"]
    try:
        main()
    except SystemExit as leaving:
        assert not leaving.code
    return figures


PARTS = {part.__name__: part for part in (launch, three_hundred, two_thousand)}


# Runs a checkout's own copy of a part, with the frames timed by the CPU that the window's thread uses.
ON_CPU_TIME = """
import json, sys, time, types
from tests.benchmarks import frames
frames.time = types.SimpleNamespace(**vars(time) | {"perf_counter": time.thread_time})
print(json.dumps(frames.PARTS[sys.argv[1]]()))
"""
ROUNDS = 3


def run_afresh(*arguments, folder="."):
    with tempfile.TemporaryDirectory() as home:
        quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        own = {"RABBLE_HOME": home, "LAUNCHED": str(time.time()), "PYTHONPATH": os.path.abspath(folder)}
        return json.loads(
            subprocess.check_output([sys.executable, *arguments], env=os.environ | quiet | own, cwd=folder)
        )


def compare(other):
    """For each figure, its median here and there."""
    runs = {}
    for part in ("three_hundred", "two_thousand") * ROUNDS:
        for name, folder in (("here", "."), ("there", other)):
            for key, value in run_afresh("-c", ON_CPU_TIME, part, folder=folder).items():
                runs.setdefault(key, {}).setdefault(name, []).append(value)
    return {
        key: {name: statistics.median(values) for name, values in both.items()}
        for key, both in runs.items()
        if key.endswith("_ms")
    }


def main():
    if sys.argv[1:] and sys.argv[1] in PARTS:
        print(json.dumps(PARTS[sys.argv[1]]()))
        return
    if "--against" in sys.argv:
        print(
            json.dumps(compare(sys.argv[sys.argv.index("--against") + 1]), indent=None if "--json" in sys.argv else 2)
        )
        return
    figures = {}
    for part in PARTS:
        figures |= run_afresh("-m", __spec__.name, part)
    if "--json" in sys.argv:
        print(json.dumps(figures))
        return
    for key, value in figures.items():
        verdict = f"target {TARGETS[key]}: {'met' if value <= TARGETS[key] else 'MISSED'}" if key in TARGETS else ""
        print(f"{key:<24}{value:>8}  {verdict}")


if __name__ == "__main__":
    main()
