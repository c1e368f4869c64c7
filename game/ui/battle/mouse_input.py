"""Sorts out what the mouse means on the table: a drag for the tool, a click, the tape, or a look about."""

import math
from typing import Literal

import pygame
from pygame import Event

from game.geometry.shapes import Point
from game.rules.battle import Battle
from game.ui.battle.overlay_toggles import OverlayToggles
from game.ui.battle.tools.tool import Tool
from game.ui.table.view import TableView

# A press that moves fewer pixels than this is a click.
_TREMOR = 5


class MouseInput:
    def __init__(self, view: TableView, toggles: OverlayToggles) -> None:
        self.view, self.toggles = view, toggles
        self.holding: Literal["tool", "tape", "table"] | None = None
        self._button = 0
        self._pressed_at: Point = (0, 0)
        self._moved = False
        self._tool: Tool | None = None

    @property
    def panning(self) -> bool:
        return self.holding == "table" and self._moved

    def handle(self, event: Event, mouse: Point, tool: Tool | None, battle: Battle) -> Point | None:
        """Returns where on the table a plain click fell."""
        at = self.view.camera.to_table(mouse)
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._press(event, at, tool, battle)
        elif event.type == pygame.MOUSEMOTION and self.holding:
            self._moved = self._moved or math.dist(mouse, self._pressed_at) >= _TREMOR
            if self._moved:
                self._drag(event, at, tool, battle)
        elif event.type == pygame.MOUSEBUTTONUP and self.holding and event.button == self._button:
            return self._release(event, at, tool)
        elif event.type == pygame.MOUSEWHEEL and self.holding == "tool" and tool:
            tool.turn(-event.y)
        elif event.type in (pygame.MOUSEWHEEL, pygame.KEYDOWN):
            self.view.handle(event, mouse)
        return None

    def _press(self, event: Event, at: Point, tool: Tool | None, battle: Battle) -> None:
        if self.holding:
            if self.holding == "tool" and tool and event.button == pygame.BUTTON_RIGHT:
                tool.cancel()
            return
        self._button, self._pressed_at, self._moved, self._tool = event.button, event.pos, False, tool
        left = event.button == pygame.BUTTON_LEFT
        if left and self.toggles.measuring:
            self.holding = "tape"
            self.toggles.measure(battle, at, begin=True)
        elif left and tool and tool.press(at):
            self.holding = "tool"
        else:
            self.holding = "table"
            self.view.handle(event, event.pos)

    def _drag(self, event: Event, at: Point, tool: Tool | None, battle: Battle) -> None:
        if self.holding == "tape":
            self.toggles.measure(battle, at, begin=False)
        elif self.holding == "table":
            self.view.handle(event, event.pos)
        elif tool and tool is self._tool:
            tool.drag(at)

    def _release(self, event: Event, at: Point, tool: Tool | None) -> Point | None:
        held, self.holding = self.holding, None
        # A press that began before this tool was chosen is ignored.
        tool = tool if tool is self._tool else None
        if held == "tool" and tool:
            tool.release()
        elif held == "table":
            self.view.handle(event, event.pos)
            if not self._moved and event.button == pygame.BUTTON_LEFT:
                if tool:
                    tool.click(at)
                return at
            if not self._moved and event.button == pygame.BUTTON_RIGHT and tool:
                tool.right_click(at)
        return None
