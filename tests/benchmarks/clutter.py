"""How readable the table is: `python -m tests.benchmarks.clutter [--json] [SCENARIO...]`.

`regular` plays each bundled scenario against itself, and the real battle screen is laid out at 1366 x 768 at the start
of every turn, as a human would be given it. Overlaps are worked out with shapely from the true bases, so that they do
not share the layout's own idea of what is free.
"""

import json
import os
import sys
import tempfile
from collections import Counter

import shapely

SIZE = (1366, 768)
LEAST_NAMED, MOST_COVERING = 0.95, 0.02


def labels_on(screen):
    """Every name, objective's strength, facing arrow and note of odds on the table, as rects."""
    labels, tags = screen.view.labels, getattr(screen.tool, "_tags", None)
    return [
        *labels.rects.values(),
        *labels.other_rects,
        *labels.arrows.values(),
        *(tags.places.values() if tags else ()),
    ]


def count_clutter(screen):
    from game.ui.table.pen import area_of

    camera, labels, units = screen.view.camera, screen.view.labels, screen.battle.units
    bases = area_of(shape for unit in units.values() for shape in unit.footprint)
    rects = labels_on(screen)
    counts = Counter(turns=1, units=len(units), labels=len(rects))
    for rect in rects:
        box = shapely.box(*camera.to_table(rect.topleft), *camera.to_table(rect.bottomright))
        counts["covering"] += box.intersects(bases) or len(rect.collidelistall(rects)) > 1
    for id, rect in labels.rects.items():
        if camera.rect.contains(rect):
            counts["named"] += 1
            counts["in_full"] += not labels.units[id].short
    return counts


def turns_of(record):
    """How many orders had been given when each turn began."""
    from game.rules.events import TurnBegan

    entries = enumerate(record.entries, 1)
    return [count for count, entry in entries if any(isinstance(event, TurnBegan) for event in entry.events)]


def measure(name, size=SIZE):
    from game.ai.headless_battle import play_battle
    from game.content.scenarios import load_scenario
    from game.rules.record import HUMAN, Record
    from game.ui.battle.screen import BattleScreen
    from game.ui.routes import open_app

    played, humans = play_battle(load_scenario(name), "regular", "regular", 1), {"red": HUMAN, "blue": HUMAN}
    app = open_app(size, workers=False)
    app.settings.animation_speed = "instant"
    app.push(screen := BattleScreen(Record(played.start, humans), keep=False))
    counts = Counter()
    for orders in turns_of(played):
        screen.load(Record(played.start, humans, tuple(played.entries[:orders])))
        app.redraw()
        app.frame(0)
        while screen.tasks:
            screen.update(0)
        app.redraw()
        app.frame(0)
        counts += count_clutter(screen)
    app.close()
    return counts


def shares(counts):
    return {
        "named": round(counts["named"] / counts["units"], 4),
        "named_in_full": round(counts["in_full"] / counts["units"], 4),
        "covering": round(counts["covering"] / counts["labels"], 4),
        "turns": counts["turns"],
        "labels": counts["labels"],
    }


def main():
    with tempfile.TemporaryDirectory() as home:
        quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        os.environ.update(quiet, RABBLE_HOME=home)
        from game.content.scenarios import bundled_scenarios

        names = [word for word in sys.argv[1:] if word != "--json"] or bundled_scenarios()
        counts = {name: measure(name) for name in names}
    whole = shares(sum(counts.values(), Counter()))
    each = {name: shares(own) for name, own in counts.items()}
    if "--json" in sys.argv:
        print(json.dumps(whole | {"scenarios": each}))
        return
    print(f"{'':<24}" + "".join(f"{key:>15}" for key in whole))
    for name, figures in (each | {"all": whole}).items():
        print(f"{name:<24}" + "".join(f"{figure:>15}" for figure in figures.values()))
    met = whole["named"] >= LEAST_NAMED and whole["covering"] <= MOST_COVERING
    print(f"targets, named at least {LEAST_NAMED} and covering at most {MOST_COVERING}: {'met' if met else 'MISSED'}")


if __name__ == "__main__":
    main()
