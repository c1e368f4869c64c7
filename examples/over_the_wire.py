"""A bot that needs nothing but JSON lines, as one in any language would. It plays both sides, standing still.

python examples/over_the_wire.py the_last_well
"""

import json
import subprocess
import sys

ROUTINE = {"initiative": "roll_initiative", "allocate": "allocate", "end": "end_round"}


def main(scenario: str) -> None:
    command = [sys.executable, "-m", "game", "referee", scenario, "--seed", "1"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as referee:

        def say(line: dict) -> dict:
            print(json.dumps(line), file=referee.stdin, flush=True)
            return json.loads(referee.stdout.readline())

        def choose(state: dict) -> dict:
            if state["phase"] in ROUTINE:
                return {"do": ROUTINE[state["phase"]]}
            if state["phase"] == "deploy":
                sys.exit("This bot does not deploy. Give it a scenario whose units all start on the table.")
            if "fleeing" in state["units"][state["active"]]["status"]:
                return {"do": "flee"}
            best, most = {"do": "end_turn"}, 0.0
            for target in state["units"]:
                odds = say({"ask": "odds", "do": "shoot", "target": target})
                expected = sum(lost * chance for lost, chance in enumerate(odds.get("losses", [])))
                if expected > most:
                    best, most = {"do": "shoot", "target": target}, expected
            return best

        state = say({"ask": "state"})["state"]
        while state["phase"] != "over":
            state = say(choose(state))["state"]
    print("Winner:", state["winner"])


if __name__ == "__main__":
    main(sys.argv[1])
