"""The inputs that a battle of Crossroads takes: `python -m tests.benchmarks.inputs [BATTLES]`.

A plain player takes Blue against `regular`, through the real window. In each turn it clicks the nearest enemy that
it can attack; failing that it drags the unit towards the middle, and then clicks a target or presses Enter. Whatever
else it is asked, it answers with Enter. A click, a drag and a key each count as one input.
"""

import math
import os
import statistics
import sys
import tempfile
from collections import Counter

MOST_INPUTS = 55
CLICKS = {f"Click {deed}" for deed in ("shoot", "fight", "charge", "aim", "aim and shoot")}


def attack(player):
    """Whether it found an enemy to click. Pointing at one to see the odds costs nothing."""
    unit = player.battle.active
    enemies = [enemy for enemy in player.battle.units.values() if enemy.side != unit.side]
    for enemy in sorted(enemies, key=lambda enemy: math.dist(enemy.centre, unit.centre)):
        player.move(player.on(enemy.id))
        if any(text.strip() in CLICKS for text in player.texts):
            player.do(player.on(enemy.id))
            return True
    return False


def take_a_turn(player, inputs):
    from game.geometry.shapes import towards

    battle = player.battle
    if battle.phase != "turn" or "Flee" in player.labels:
        player.hit("Enter")
        inputs[battle.phase] += 1
        return
    kind = "early turn" if battle.early_leader else "turn"
    inputs[kind] += 1
    if attack(player):
        return
    if not battle.early_leader and not player.widget("Run").disabled:
        grip = battle.active.bases[0].at
        player.carry(grip, towards(grip, [length / 2 for length in battle.scenario.table.size], 6))
        inputs["drag"] += 1
        if attack(player):
            return
    player.hit("Enter")


def count_inputs(app, scenario, seed):
    from game.rules.battle import begin
    from game.rules.record import Record
    from game.ui.battle.screen import BattleScreen
    from tests.ui.battle.player import Player

    screen, inputs = (
        BattleScreen(Record(begin(scenario, seed), {"red": "regular", "blue": "human"}), keep=False),
        Counter(),
    )
    app.push(screen)
    player = Player(app, screen)
    player.settle()
    while player.battle.phase != "over":
        if app.screen is screen:
            take_a_turn(player, inputs)
        else:
            player.hit("Enter")
            inputs["question"] += 1
    return inputs


def main(battles=6):
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    from game.content.scenarios import load_scenario
    from game.ui.routes import open_app

    app, totals = open_app((1280, 720), workers=False), []
    app.settings.animation_speed = "instant"
    for seed in range(1, battles + 1):
        inputs = count_inputs(app, load_scenario("crossroads"), seed)
        totals.append(inputs.total())
        print(f"seed {seed}: {inputs.total()} {dict(inputs)}", flush=True)
    app.close()
    print(f"mean {statistics.mean(totals):.1f}, to be at most {MOST_INPUTS}")
    return statistics.mean(totals) > MOST_INPUTS


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RABBLE_HOME"] = folder
        sys.exit(main(*map(int, sys.argv[1:])))
