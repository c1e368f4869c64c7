"""A unit's turn: drag it to lay out a move, and click an enemy to attack."""

from contextlib import suppress
from functools import partial

import pygame
from msgspec.structs import replace

from game.geometry.shapes import Point
from game.rules import command, engine, leaders_word
from game.rules.battle import Battle
from game.rules.combat import attacks
from game.rules.movement import allowance
from game.rules.movement.block_moves import Manoeuvre
from game.rules.movement.charges import plan_charge
from game.rules.movement.placing import Work
from game.rules.orders import Brace, Conform, EndTurn, March, Move, Order, Press, Shoot, StopAiming
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.tape import engaged_with
from game.rules.units import Band, Unit
from game.rules.wording import counted, listed
from game.ui.battle.tools import extras, specials
from game.ui.battle.tools.band_mover import BandMover
from game.ui.battle.tools.block_mover import BlockMover, doomed_by
from game.ui.battle.tools.comparing import comparisons, tag_for
from game.ui.battle.tools.modes import GAITS, Mode, Modes
from game.ui.battle.tools.move_history import Draft, MoveHistory, is_run
from game.ui.battle.tools.targeting import Choice, Verb, consider, draw_card, draw_choice
from game.ui.battle.tools.tool import Action, Tool, ToolContext, refusal_of
from game.ui.dialog import confirm
from game.ui.kit import Ui
from game.ui.overlays.move_preview import MovePreview, enemies_nearest_first, preview_move, tags_of
from game.ui.overlays.tags import Tag, Tags
from game.ui.table.pen import Pen, covers


class Commanding(Tool):
    """A move stays a draft, open to adjustment, until an attack or End turn confirms it."""

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        assert self.battle.active
        unit = self.unit = self.battle.active
        self.mode: Mode = "move"
        self.mover = (
            BandMover(context, unit, self._moved) if isinstance(unit, Band) else BlockMover(context, unit, self._moved)
        )
        self.engaged = bool(engaged_with(self.battle, unit))
        self.pinned_card: Unit | None = None
        self._verbs: tuple[Verb, ...] = ("shoot", "fight" if self.engaged else "charge", "aim")
        self._why_not: dict[Mode, Refusal | None] = {
            gait: refusal_of(partial(allowance.gait, self.battle, unit, gait)) for gait in GAITS
        }
        self._falling_back = not self._why_not["move"] and allowance.gait(self.battle, unit, "move") == "fall_back"
        self._specials = specials.of(context, self.mover)
        self._extras = extras.of(context, unit, self._give_and_go_on)
        self._sleepers = extras.could_be_roused(self.battle)
        self._modes = Modes(self.battle, unit)
        self._shoots_at_once = self._modes.gives_word and leaders_word.squad_is_next(self.battle)
        # The point is only spent with the attack, so it cannot be wasted.
        self.pressing, self._may_press = False, not engine.check(self.battle, Press())
        self._goes_on = False
        self._comparisons: dict[tuple[Verb, str], list[tuple[str, str]]] = {}
        self._choices: dict[tuple[Verb, str], Choice] = {}
        self._preview: MovePreview | None = None
        self._foreseen: Unit | None = None
        self._tags, self._history = Tags(context.view.labels), MoveHistory()
        self._why_not_divide: Refusal | None = None
        self.position, self._may_brace = self.battle, False
        self._moved()
        if not self._why_not["move"]:
            self.mover.show_reach()

    @property
    def draft(self) -> tuple[Order, ...]:
        return (order,) if (order := self.mover.order) else ()

    @property
    def has_draft(self) -> bool:
        return bool(self.pinned_card or self.mover.ghost or self.mover.dragging or self.mode != "move" or self.pressing)

    @property
    def problem(self) -> Refusal | None:
        return self.mover.problem

    @property
    def prompt(self) -> str:
        mover = self.mover
        if mover.dragging:
            may_run = mover.spent and self.mode == "move" and not self._why_not["run"]
            return (
                mover.warning
                or f"{'That is its whole Move: R runs. ' * may_run}{self._summary()} {mover.advice}".strip()
            )
        if self.mode not in ("move", "run"):
            return self._modes.tip(self.mode)
        if mover.ghost:
            targets = self._preview and self._preview.shots
            shooting = "Click a target to move and shoot. " if targets else ""
            if self.engaged and not self._draft_ends_turn:
                shooting = "Click an enemy to turn and fight. "
            ending = "braces" if self._may_brace else "ends the turn"
            return f"{mover.warning} {shooting}Enter makes the move and {ending}. {mover.advice}".strip()
        if self.mode == "run":
            return self._modes.tip("run")
        if self._sleepers:
            return f"{self._opening()} U rouses {listed([squad.name for squad in self._sleepers])}."
        return self._opening()

    def _opening(self) -> str:
        attack = (
            "click an enemy to attack"
            if not all(self._why_not.get(verb) for verb in self._verbs[:2])
            else "end its turn"
        )
        if self._modes.gives_word and not self.battle.has_moved:
            aim = (
                "" if self._why_not.get("aim") else f"click an enemy to take aim{' and shoot' * self._shoots_at_once}, "
            )
            return f"Its leader is early: {aim}give a word, or act alone. Enter stays with the squad."
        if self.battle.early_leader and not self.battle.has_moved:
            return "Its leader is quicker, and may move and attack alone now instead of with the squad. Enter declines."
        if self.engaged:
            return "Click an enemy to fight" + (", or drag away to fall back." if self._falling_back else ".")
        if why_not := self._why_not["move"]:
            # The strip names the unit already, and "It" suits a name singular or plural.
            message, name = why_not.message, self.unit.name
            return (
                f"{'It' + message.removeprefix(name) if message.startswith(f'{name} ') else message} You may {attack}."
            )
        return f"Drag it to move, or {attack}."

    def actions(self) -> list[Action]:
        actions = [self._mode_action(mode) for mode in (*GAITS, *self._verbs) if self._modes.applies(mode)]
        if self.unit.aiming_at and not self.battle.early_leader:
            actions[-1] = Action(
                "Stop aiming", "aim", "A", partial(self.context.give, StopAiming()), "Free. It may then move."
            )
        actions += self._specials
        if (
            isinstance(self.mover, BandMover)
            and self.unit.kind == "mob"
            and (self.engaged or self._modes.applies("shoot"))
        ):
            actions.append(specials.divide(self.context, self.mover, self.pressing, self._why_not_divide))
        if self._may_brace:
            label = "Move and brace" if self.draft else "Brace and end turn"
            tip = f"Ends the turn. Until its next, it has +{attacks.BRACE_DEFENCE} Defence against a charge"
            tip += "." if isinstance(self.unit, Band) else " from the front."
            return [*actions, Action(label, "shield", "Enter", self._end_turn, tip, self.problem, primary=True)]
        staying = self.battle.early_leader and not self.battle.has_moved and not self.draft
        label = "Move and end turn" if self.draft else "Stay with squad" if staying else "End turn"
        return [*actions, Action(label, "hourglass", "Enter", self._end_turn, refusal=self.problem, primary=True)]

    def extras(self) -> list[Action]:
        if not self._may_press or not (self.pressing or self._can_attack):
            return self._extras
        tip = "A command point, spent only when you attack. Point at an enemy to see what it would add."
        label = f"Press: +{command.PRESS_DICE} dice"
        return [Action(label, "fight", "Z", self._toggle_press, tip, selected=self.pressing), *self._extras]

    def resume(self, earlier: Tool) -> None:
        if isinstance(earlier, Commanding) and earlier._goes_on and earlier.unit.id == self.unit.id:
            self.pressing = earlier.pressing and self._may_press
            draft = earlier.mover.order
            self._restore(draft if draft and not engine.check(self.battle, draft) else None)

    def cancel(self) -> None:
        if self.pinned_card:
            self.pinned_card = None
        elif self.mode in ("move", "run") and (self.mover.ghost or self.mover.dragging):
            self.mover.clear()
        elif self.mode == "move" and self.pressing:
            self._toggle_press()
        else:
            self.set_mode("move")

    def can_step(self, by: int) -> bool:
        return self._history.can_step(by) and not self.mover.dragging

    def step(self, by: int) -> None:
        self._restore(self._history.step(by))

    def _restore(self, draft: Draft) -> None:
        self.mode = "run" if is_run(draft) else "move"
        self.mover.restore(draft)

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        if mode in ("charge", "aim") or (mode == "shoot" and self._draft_ends_turn):
            self.mover.clear()
        if not self._why_not["move"] and mode != "shoot":
            self.mover.set_running(mode == "run")

    def press(self, at: Point) -> bool:
        self.pinned_card = None
        if not self.mover.holds(at) or self._enemy_at(at, tagged=False):
            return False
        if self.mode not in ("move", "run"):
            self.set_mode("move")
        if refusal := self._why_not["move"] or self.mover.grab(at, bool(self.context.app.mods & pygame.KMOD_SHIFT)):
            self.context.refuse(refusal)
        return True

    def drag(self, at: Point) -> None:
        self.mover.drag(at)

    def release(self) -> None:
        if self.mover.dragging:
            self.mover.release()

    def click(self, at: Point) -> None:
        if target := self._enemy_at(at):
            self._take(self._best(target))
        elif (
            self.mode in ("move", "run") and self.mover.reach and covers(self.mover.reach, at) and not self.unit_at(at)
        ):
            self.mover.send_to(at)

    def right_click(self, at: Point) -> None:
        if target := self._enemy_at(at):
            self.pinned_card = target
        else:
            super().right_click(at)

    def turn(self, notches: int) -> None:
        if self._why_not["move"]:
            self.context.refuse(self._why_not["move"])
        else:
            self.mover.turn(notches)

    def draw_under(self, pen: Pen) -> None:
        if self.mode in ("move", "run"):
            self.mover.draw_under(pen)

    def draw_over(self, pen: Pen) -> None:
        target = self._target
        if not self._why_not["move"] and (self.draft or not target):
            self.mover.draw_over(pen)
        if target:
            draw_choice(self.context, pen, self._best(target))
        else:
            self._tags.draw(pen, self.battle.units, self._wanted_tags(), self.mover.ghost)

    def draw_cards(self, ui: Ui) -> None:
        if target := self._target:
            best = self._best(target)
            others = [
                self._choice(verb, target) for verb in self._verbs if self._modes.applies(verb) or verb == best.verb
            ]
            if (key := (best.verb, target.id)) not in self._comparisons:
                may_conform = not self.draft and isinstance(self.mover, BlockMover) and self.engaged
                self._comparisons[key] = comparisons(
                    best, others, may_conform and not engine.check(self.battle, Conform())
                )
            if chosen := draw_card(self.context, ui, best, others, self._comparisons[key], bool(self.pinned_card)):
                self._take(chosen)
            if ui.shortcut("D"):
                self.pinned_card = None if self.pinned_card else target

    @property
    def _target(self) -> Unit | None:
        target = None if self.mover.dragging else self.pinned_card or self._enemy_at(self.context.pointer)
        weighing = "targets" in self.context.tasks and "charge" in self._verbs
        # Its card waits for the charge, rather than lay that out within one frame.
        return None if target and weighing and ("charge", target.id) not in self._choices else target

    @property
    def _draft_ends_turn(self) -> bool:
        order = self.mover.order
        return is_run(order) or (isinstance(order, Move | March) and self._falling_back)

    @property
    def _scatters(self) -> bool:
        return isinstance(self.mover, BlockMover) and self.mover.scatters

    @property
    def _offers_word(self) -> bool:
        """Whether a click on an enemy means Take aim. A move, or Press with no shot to follow, means acting alone."""
        return self._modes.gives_word and not self.draft and (self._shoots_at_once or not self.pressing)

    @property
    def _can_attack(self) -> bool:
        return any(choice.is_legal for choice in self._choices.values() if choice.deed != "aim")

    def _toggle_press(self) -> None:
        self.pressing, self._choices = not self.pressing, {}
        self._moved()

    def _pressed(self, battle: Battle) -> Battle:
        return engine.play(battle, Press()).battle if self.pressing else battle

    def _give_and_go_on(self, order: Order) -> None:
        """For an order that leaves the turn open, so that the move laid out is kept."""
        self._goes_on = True
        self.context.give(order)

    def _enemy_at(self, at: Point | None, tagged: bool = True) -> Unit | None:
        """A unit's labels stand for it too."""
        unit = (
            self.context.view.unit_at([*self.battle.units.values(), self.mover.ghost or self.unit], at) if at else None
        )
        if at and tagged and not unit:
            unit = self.battle.units.get(self._tags.at(self.context.view.camera.to_screen(at)) or "")
        return unit if unit and unit.side != self.unit.side else None

    def _mode_action(self, mode: Mode) -> Action:
        label, tip = "Take aim" if mode == "aim" and self._modes.gives_word else mode.title(), self._modes.tip(mode)
        if mode == "move" and self._falling_back:
            label, tip = "Fall back", "Drag the unit clear of the enemy. That is its whole turn."
        return Action(
            label, mode, mode[0].upper(), partial(self.set_mode, mode), tip, self._why_not.get(mode), mode == self.mode
        )

    def _choice(self, verb: Verb, target: Unit) -> Choice:
        if (verb, target.id) not in self._choices:
            # A charge and an aim take the place of a move.
            battle = self._pressed(self.battle) if verb in ("charge", "aim") else self.position
            if verb == "aim" and not self._shoots_at_once:
                battle = self.battle
            choice = consider(battle, verb, target)
            if verb in ("shoot", "fight") and self._draft_ends_turn:
                choice = choice._replace(outlook=Refusal(Rule.ROUND_TURN, "A run or a fall back is the whole turn."))
            self._choices[verb, target.id] = choice
        return self._choices[verb, target.id]

    def _best(self, target: Unit) -> Choice:
        """What a click does: the verb in hand, or else a fight, a leader's word, a shot or a charge."""
        if self.mode != "move" and self.mode != "run":
            return self._choice(self.mode, target)
        if self.engaged:
            return self._choice("fight", target)
        if self._offers_word and (word := self._choice("aim", target)).is_legal:
            return word
        shot = self._choice("shoot", target)
        if shot.is_legal or self.draft:
            return shot
        if self._offers_word and self._modes.applies("aim") and self.battle.profile(self.unit).shooting:
            return word
        charge = self._choice("charge", target)
        return charge if charge.is_legal or not self._modes.applies("shoot") else shot

    def _take(self, choice: Choice) -> None:
        if isinstance(choice.outlook, Refusal):
            self.context.refuse(choice.outlook)
            return
        press = [Press()] if self.pressing and choice.deed != "aim" else []
        if choice.shoots_at_once:
            self.context.give(choice.order, *press, Shoot(choice.target.id))
        elif choice.verb not in ("shoot", "fight"):
            approach = choice.outlook.approach
            doomed = doomed_by(self.battle, approach) if isinstance(approach, Manoeuvre) else []
            self._give([*press, choice.order], doomed, "Charge anyway")
        elif self._scatters:
            self._end_turn()
        else:
            self._give([*press, *self.draft, choice.order], self._doomed)

    @property
    def _doomed(self) -> list[str]:
        return self.mover.doomed if isinstance(self.mover, BlockMover) else []

    def _end_turn(self) -> None:
        self.release()
        # A run ends the turn by itself, and so does a block's scattering.
        ends_anyway = self._draft_ends_turn or self._scatters
        last: list[Order] = [] if ends_anyway else [Brace() if self._may_brace else EndTurn()]
        self._give([*self.draft, *last], self._doomed)

    def _give(self, orders: list[Order], doomed: list[str], anyway: str = "Move anyway") -> None:
        """Asks first, if they would scatter units of the player's own."""
        give = partial(self.context.give, *orders)
        if doomed:
            warning = f"Passing through takes the last Resolve of {listed(doomed)}, which will be lost."
            self.context.app.push(confirm("This scatters your own troops", warning, anyway, give))
        else:
            give()

    def _moved(self) -> None:
        ghost = self.mover.ghost
        self._choices = {key: choice for key, choice in self._choices.items() if key[0] in ("charge", "aim")}
        self._comparisons = {}
        battle = self._pressed(self.battle)
        self.position = replace(battle.with_unit(ghost), has_moved=True) if ghost else battle
        self._may_brace = not (self._draft_ends_turn or self._scatters or engine.check(self.position, Brace()))
        if not self.mover.dragging:
            self._history.note(self.mover.order)
            self.context.tasks.start("targets", self._weigh_targets())
        if "preview" not in self.context.tasks:
            self._foresee()

    def _foresee(self) -> None:
        def seen(preview: MovePreview) -> None:
            self._preview = preview
            if self._foreseen is not (self.mover.ghost or self.unit):
                self._foresee()

        self._foreseen = self.mover.ghost or self.unit
        self.context.tasks.start(
            "preview", preview_move(self.position, self._foreseen, not self._draft_ends_turn), seen
        )

    def _weigh_targets(self) -> Work[None]:
        """Greys each attack that has no target, with the nearest enemy's reason."""
        enemies = enemies_nearest_first(self.battle, self.unit)
        for verb in self._verbs:
            outlooks = []
            for enemy in enemies:
                if verb == "charge" and (verb, enemy.id) not in self._choices:
                    # Laid out over several frames here, it is remembered when the choice asks for it.
                    with suppress(Refusal):
                        yield from plan_charge(self.battle, self.unit, enemy)
                outlooks.append(self._choice(verb, enemy).outlook)
                yield
            refusals = [outlook for outlook in outlooks if isinstance(outlook, Refusal)]
            self._why_not[verb] = refusals[0] if refusals and len(refusals) == len(outlooks) else None
            if verb == ("fight" if self.engaged else "shoot"):
                one_only = Refusal(Rule.MOB_DIVIDE, f"Dividing needs two targets to {verb}, and there is only one.")
                self._why_not_divide = self._why_not[verb] or (one_only if len(outlooks) - len(refusals) < 2 else None)

    def _wanted_tags(self) -> dict[str, list[Tag]]:
        free = self.mode in ("move", "run", "shoot") and not self.engaged
        if free and self._offers_word and self.mode == "move":
            words = (choice for choice in self._choices.values() if choice.verb == "aim" and choice.is_legal)
            if aims := {choice.target.id: [Tag(tag_for(choice))] for choice in words}:
                return aims
        tags = tags_of(self.battle, self._preview, self.mover.ghost) if free and self._preview else {}
        if not free or (self.mode == "move" and not self.mover.ghost):
            verb = self.mode if self.mode in self._verbs else self._verbs[1]
            for (considered, id), choice in self._choices.items():
                if considered == verb and not isinstance(choice.outlook, Refusal):
                    tags.setdefault(id, []).append(Tag(tag_for(choice)))
        return tags

    def _summary(self) -> str:
        if not self._preview or not self.mover.ghost:
            return ""
        shots, shooters, chargers = self._preview
        targets = f"{counted(len(shots), 'target')} from here. " if self._modes.applies("shoot") else ""
        return f"{targets}{len(shooters)} could shoot it, {len(chargers)} could charge it."
