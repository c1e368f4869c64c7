"""`rabble referee` and `rabble scenarios`."""

import json
import sys

import typer

from game.cli.common import AsJson, ScenarioName, Seed, seed_or_any

commands = typer.Typer()


@commands.command()
def referee(scenario: ScenarioName, seed: Seed = None) -> None:
    """Referee a battle: one JSON order a line in, one answer a line out."""
    from game.cli.protocol import serve
    from game.content.scenarios import load_scenario
    from game.rules.battle import begin

    serve(begin(load_scenario(scenario), seed_or_any(seed)), sys.stdin.buffer, sys.stdout.buffer)


@commands.command()
def scenarios(as_json: AsJson = False) -> None:
    """List the bundled scenarios."""
    from game.content.scenarios import bundled_scenarios, read_scenario_file
    from game.rules.missions.goals import Mission

    files = {id: read_scenario_file(path) for id, path in bundled_scenarios().items()}
    if as_json:
        print(
            json.dumps(
                [{"id": id, "name": file.name, "mission": Mission(file.goals).kind} for id, file in files.items()]
            )
        )
    else:
        for id, file in files.items():
            print(f"{id:<18}{file.name} ({file.size[0]:g} x {file.size[1]:g}), {Mission(file.goals).kind}")
