"""The referee protocol: one JSON line in, one out. `docs/referee.md` is its public description."""

from collections.abc import Iterator
from typing import BinaryIO

import msgspec

from game.rules import abilities, engine
from game.rules.battle import Battle
from game.rules.missions import briefing, objectives
from game.rules.modifiers import total
from game.rules.movement import giving_ground
from game.rules.movement.block_moves import Manoeuvre
from game.rules.orders import Charge, Fight, Order, Shoot
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.status import statuses
from game.rules.units import Block, Unit

MAX_LINE = 1_000_000
Json = dict[str, object]


class Referee:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle

    def answer(self, line: bytes) -> Json:
        try:
            return {"ok": True} | self._accepted(_decoded(line))
        except Refusal as refusal:
            return {"ok": False, "rule": refusal.rule, "message": refusal.message}

    def _accepted(self, message: Json) -> Json:
        if "ask" not in message:
            self.battle, events = engine.play(self.battle, _order(message))
            return {"events": events, "state": state_of(self.battle)}
        question = message.pop("ask")
        if question == "state" and not message:
            return {"state": state_of(self.battle)}
        if question != "odds" or not isinstance(order := _order(message), Shoot | Fight | Charge):
            raise Refusal(Rule.INPUT, 'Ask for the "state", or for the "odds" of a shoot, fight or charge.')
        if not isinstance(order, Charge) and len(order.groups) > 1:
            raise Refusal(Rule.INPUT, "Ask for the odds of one group at a time.")
        attack, odds, approach, watch = engine.forecast(self.battle, order)
        answer: Json = {"pool": 0, "defence": 0, "losses": odds.losses}
        if isinstance(approach, Manoeuvre) and approach.crossings:
            answer["crossings"] = approach.crossings
        if attack is None:
            return answer
        answer |= {"pool": attack.dice, "defence": total(attack.defence)}
        if chance := giving_ground.chance(self.battle, attack, odds):
            answer["driven_back"] = chance
        return answer | ({"watch": {"pool": watch[0].dice, "losses": watch[1].losses}} if watch else {})


def serve(battle: Battle, requests: BinaryIO, answers: BinaryIO) -> None:
    referee = Referee(battle)
    for line in _lines(requests):
        answers.write(msgspec.json.encode(referee.answer(line)) + b"\n")
        answers.flush()


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Of a line past the limit, only enough to tell so."""
    while line := stream.readline(MAX_LINE + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE)
        yield line


def _decoded(line: bytes) -> Json:
    if len(line) > MAX_LINE:
        raise Refusal(Rule.INPUT, f"The line is longer than the limit of {MAX_LINE:,} bytes.")
    try:
        return msgspec.json.decode(line.decode("utf-8-sig"), type=Json)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(Rule.INPUT, f"The line is not one JSON object: {error}") from None


def _order(message: Json) -> Order:
    try:
        order: Order = msgspec.convert(message, Order)
    except msgspec.ValidationError as error:
        raise Refusal(Rule.INPUT, f"That is no valid order: {error}") from None
    return order


def state_of(battle: Battle) -> Json:
    state: Json = {
        "round": battle.round,
        "phase": battle.phase,
        "active": battle.active.id if battle.active else None,
        "to_act": battle.side_to_act,
        "winner": battle.winner,
        "score": battle.score,
        "queue": [{"unit": turn.unit, "score": turn.score, "leader_only": bool(turn.leader)} for turn in battle.queue],
        "units": {id: _unit(battle, unit) for id, unit in battle.units.items()},
    }
    if battle.pending:
        state["allocate"] = {"unit": battle.pending.attack.target, "hits": battle.pending.hits}
    for key in ("reserves", "expected", "departed", "withdrawn"):
        if units := getattr(battle, key):
            state[key] = {unit.id: _off_the_table(battle, unit) for unit in units}
    if battle.command:
        state |= {"command": battle.command, "fumbled": battle.fumbled}
    if battle.scenario.options.wait:
        state["waits_used"] = battle.waited
    if reports := briefing.reports(battle):
        state["objectives"] = objectives.places(battle)
        state["goals"] = [
            {
                "goal": each.goal,
                "state": each.state,
                "share": each.share,
                "carrier": battle.progress_of(each.goal).carrier,
            }
            for each in reports
        ]
    return state


def _off_the_table(battle: Battle, unit: Unit) -> Json:
    listed: Json = {"kind": unit.kind, "side": unit.side, "profile": unit.profile, "bases": len(unit.bases)}
    arrival = battle.scenario.arrivals.get(unit.id)
    return listed | ({"round": arrival.round, "zone": arrival.zone} if arrival else {})


def _unit(battle: Battle, unit: Unit) -> Json:
    common: Json = {"kind": unit.kind, "side": unit.side, "profile": unit.profile, "status": statuses(battle, unit)}
    if unit.hero:
        common["hero"] = unit.hero.id
    if unspent := abilities.unspent(battle, unit):
        common["abilities"] = [ability.name for ability in unspent.values()]
    if isinstance(unit, Block):
        return common | {
            "resolve": unit.resolve,
            "at": unit.at,
            "facing": unit.facing,
            "files": unit.files,
            "ranks": unit.ranks,
        }
    models = {model.id: {"at": model.at, "wounds": model.wounds, "shock": model.shock} for model in unit.models}
    return common | {"models": models} | ({"leader": unit.leader} if unit.leader else {})
