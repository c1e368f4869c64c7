"""Plays a lesson through the engine, and works out what to say and draw at each step."""

from collections.abc import Iterable, Iterator
from functools import cache, partial, reduce
from typing import NamedTuple

import jinja2
from msgspec.structs import replace

from game.content.files import BadFile
from game.content.rulebook import marks
from game.content.rulebook.facts import facts
from game.content.rulebook.lessons import Lesson, Scene, Step, cast
from game.content.rulebook.marks import Ghost, Mark
from game.content.rulebook.scripts import initiative_roll
from game.content.rulebook.text import Origin, rule_text
from game.content.scenarios import build_scenario
from game.geometry.shapes import Bounds, bounds_of
from game.rules import engine, limits, orders
from game.rules.battle import Battle, begin
from game.rules.events import Event
from game.rules.movement import block_moves, drill
from game.rules.orders import Order
from game.rules.refusal import Refusal
from game.rules.routine import routine_order
from game.rules.rule_ids import Rule
from game.rules.units import Band, Block, Unit
from game.rules.wording import counted


class Moment(NamedTuple):
    """A step as it came out. After a refusal, or with no order, `after` is `before`."""

    caption: str
    # Whose rule the step shows.
    origin: Origin
    before: Battle
    after: Battle
    order: Order | None
    events: tuple[Event, ...]
    refusal: Refusal | None
    marks: tuple[Mark, ...]
    # Each of the step's claims, and whether it held.
    claims: dict[str, bool]

    @property
    def bounds(self) -> Bounds:
        """Bounds that contain everything drawn."""
        units = [*self.before.units.values(), *self.after.units.values()]
        scenario = self.before.scenario
        outlines = [piece.polygon for piece in scenario.table.terrain]
        places = [*map(marks.corners_of, units), *map(marks.points_of, self.marks), *outlines, scenario.objectives]
        return bounds_of(point for points in places for point in points)


def spoken(value: object, lengths: Iterable[float] = ()) -> str:
    """A float is always a distance, and a tuple a roll of dice. `lengths` are the limits in play."""
    if isinstance(value, float):
        return limits.reading(value, lengths)
    if isinstance(value, tuple | list):
        *most, last = map(spoken, value)
        return f"{', '.join(most)} and {last}" if most else last
    return str(value)


@jinja2.pass_context
def _in_caption(context: jinja2.runtime.Context, value: object) -> str:
    return spoken(value, context.get("limits", ()))


_JINJA = jinja2.Environment(undefined=jinja2.StrictUndefined, finalize=_in_caption)
_JINJA.filters |= {
    "of": counted,
    "dice": lambda number: counted(number, "die", "dice"),
    "bonus_dice": lambda number: counted(number, "bonus die", "bonus dice"),
    "icons": lambda number: counted(number, "Icon"),
    "spoken": spoken,
}
_template = cache(_JINJA.from_string)
_expression = cache(partial(_JINJA.compile_expression, undefined_to_none=False))


def run(lesson: Lesson) -> tuple[Moment, ...]:
    """Raises `BadFile` if the engine refuses what the lesson expects it to allow, or the reverse."""
    moments = []
    for scene_number, scene in enumerate(lesson.scenes, 1):
        start = battle = set_up(lesson, scene)
        for number, step in enumerate(scene.steps, 1):
            try:
                moments.append(_play(step, start if step.again else battle, lesson.rules[0]))
            except (Refusal, jinja2.TemplateError, LookupError) as error:
                raise BadFile(lesson.path, f"scenes[{scene_number}].steps[{number}]", str(error)) from error
            battle = moments[-1].after
    return tuple(moments)


def set_up(lesson: Lesson, scene: Scene) -> Battle:
    return begin(
        build_scenario(replace(scene, name=lesson.title, profiles=cast() | scene.profiles), lesson.path), seed=0
    )


def _play(step: Step, battle: Battle, rule: Rule) -> Moment:
    for order in step.first:
        battle = engine.play(battle, order).battle
    before = pass_until(battle, step.turn) if step.turn else battle
    refusal = engine.check(before, step.order) if step.order else None
    if (refusal.rule if refusal else None) != step.refused:
        raise refusal or LookupError(f"The order is allowed, though {step.refused} should refuse it.")
    after, events = engine.play(before, step.order) if step.order and not refusal else (before, ())
    ghost = _imagined(before, step.order) if refusal else None
    # A refused move is measured where it would have ended.
    names = facts(before, after.with_unit(ghost) if ghost else after, events)
    drawn = [mark for each in step.show for mark in _expression(each)(names) or ()]
    usual = [mark for event in events for mark in marks.marks_for(before, event)]
    if refusal and not drawn:
        usual += _refused_marks(before, step.order)
    return Moment(
        caption=_template(step.say).render(names, limits=limits.of_battle(before)),
        origin=step.origin or rule_text(rule).origins[0],
        before=before,
        after=after,
        order=step.order,
        events=events,
        refusal=refusal,
        marks=(*([Ghost(ghost)] if ghost else []), *usual, *drawn),
        claims={claim: bool(_expression(claim)(names)) for claim in step.claims},
    )


def pass_until(battle: Battle, unit_id: str) -> Battle:
    """Everyone passes until it is this unit's turn. In a new round it rolls sixes for initiative, and the rest twos."""
    if unit_id not in battle.units:
        raise LookupError(f"There is no unit {unit_id!r}.")
    while not (battle.active and battle.active.id == unit_id):
        order = routine_order(battle)
        if battle.phase == "initiative":
            order = initiative_roll(battle, {unit_id: (6,)})
        battle = engine.play(battle, order).battle
    return battle


def _imagined(battle: Battle, order: Order | None) -> Unit | None:
    """The unit where a refused order would have put it."""
    match order, battle.active:
        case orders.Move(to=places), Band() as band:
            return band.moved_to(places)
        case orders.March(steps=steps), Block() as block:
            return reduce(block_moves.stepped, steps, block)
        case orders.Reform(formation=formation, facing=facing), Block() as block:
            return drill.reformed(block, formation, facing)
        case orders.Deploy(unit=id, models=places), _:
            (waiting,) = (unit for unit in battle.reserves if unit.id == id and isinstance(unit, Band))
            return waiting.moved_to({model.id: at for model, at in zip(waiting.models, places, strict=True)})
    return None


def _refused_marks(battle: Battle, order: Order | None) -> Iterator[Mark]:
    """For an attack that is refused, and that the lesson draws nothing of its own for."""
    target = order.target if isinstance(order, orders.Shoot | orders.Charge | orders.Aim) else None
    if target and battle.active:
        yield marks.pointing(battle.active, battle.units[target], "bad")
