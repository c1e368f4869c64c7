"""No circle of imports. grimp also sees those inside functions and under TYPE_CHECKING."""

import subprocess
import sys
from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def packages_of(module):
    """`a.b.c` gives a, a.b and a.b.c."""
    parts = module.split(".")
    return {".".join(parts[: count + 1]) for count in range(len(parts))}


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("game", cache_dir=None)
    needs = {}
    for module in graph.modules:
        imported = graph.find_modules_directly_imported_by(module)
        # Importing from another package runs its __init__ too.
        needs[module] = imported | (
            {package for name in imported for package in packages_of(name)} - packages_of(module)
        )
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as circle:
        pytest.fail(" imports ".join(reversed(circle.args[1])))


def test_the_title_is_shown_without_importing_the_other_screens():
    script = "import sys, game.ui.crashes, game.ui.routes, game.ui.screens.title; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "game.ui.screens.title" in loaded
    assert not loaded & {f"game.ui.{name}" for name in ("battle.screen", "editor", "replay", "rulebook", "skirmish")}
