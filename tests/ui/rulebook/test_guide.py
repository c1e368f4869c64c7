import pytest

from game.content.player_record import wins
from game.content.rulebook.guided import Note, guided_battles
from game.content.rulebook.scripts import PUPIL
from game.rules import engine, events, orders
from game.rules.units import Block
from game.ui.rulebook.guide import GuidedBattle
from game.ui.screens.title import Title

# The keys that a tip names, pressed before any drag or click.
KEYS = {"Form a mob": ["J", "Enter"], "Press the attack": ["Z"], "Divide the attack": ["V", "Enter"], "Split": ["P"]}
TAUGHT = {
    "squads": {orders.Move, orders.Shoot, orders.Allocate, orders.TakeAim, orders.Press, orders.Fight},
    "mobs": {orders.FormMob, orders.Charge, orders.Shoot, orders.SplitMob, orders.Move, orders.Fight},
    "hordes": {orders.March, orders.Brace, orders.Charge},
}
every_battle = pytest.mark.parametrize("guided", guided_battles(), ids=lambda guided: guided.id)


def do_as_told(player, guide):
    tip, unit, on_screen = guide.tip, guide.battle.active, guide.view.camera.to_screen
    if isinstance(tip, Note):
        player.click("Got it")
        return
    for key in KEYS.get(tip.title, ()):
        player.key(key)
    if tip.title == "Split":
        for model in sorted(unit.models, key=lambda model: -model.at[1])[:5]:
            player.click(on_screen(model.at))
        player.key("Enter")
    elif tip.drag_to:
        held = unit.centre if isinstance(unit, Block) else unit.head.at
        player.drag(on_screen(held), on_screen(tip.drag_to))
        player.until(lambda: not guide.tasks)
        player.frames(2)
        if guide.tip == tip:
            player.key("Enter")
    elif tip.point_at:
        player.click(on_screen(guide.battle.units[tip.point_at].bases[0].at))
    elif tip.title not in KEYS:
        player.key("Enter")


@every_battle
def test_doing_as_the_coach_says_teaches_its_orders_under_fire_and_wins(drive, guided):
    guide = GuidedBattle(guided)
    player = drive(guide)
    player.app.settings.animation_speed = "instant"
    for _ in range(40):
        player.until(lambda: (guide.tool and not guide.tasks) or guide.controller.paused or guide.battle.winner)
        player.frames(3)
        if guide.battle.winner:
            break
        do_as_told(player, guide)
    record = guide.record
    given = [entry.order for n, entry in enumerate(record.entries) if record.after(n).side_to_act == PUPIL]
    attacks = [event for entry in record.entries for event in entry.events if isinstance(event, events.Attacked)]
    assert TAUGHT[guided.id] <= set(map(type, given))
    assert sum(event.hits > 0 and guide.battle.roster[event.attack.unit].side != PUPIL for event in attacks) >= 2
    assert (guide.battle.round, guide.battle.winner, guided.id in wins("guided")) == (3, PUPIL, True)
    assert guide.read == set(guided.notes)
    assert any(step.wheel for order in given for step in getattr(order, "steps", ())) == (guided.id == "hordes")
    assert any(getattr(order, "groups", ()) for order in given) == (guided.id == "mobs")
    player.key("Enter")
    following = guided_battles()[guided_battles().index(guided) + 1 :]
    assert player.app.screen.guided is following[0] if following else isinstance(player.app.screen, Title)


@every_battle
def test_the_enemy_attacks_even_a_player_who_does_nothing(guided):
    battle, rounds = guided.begin(guided.seed), set()
    while not battle.winner:
        battle, told = engine.play(battle, guided.order_in(battle))
        rounds |= {battle.round for event in told if isinstance(event, events.Attacked)}
    assert {1, 2} <= rounds


def test_a_newcomer_starts_at_once_and_later_chooses(drive):
    player = drive(Title())
    for _ in range(2):
        assert not player.app.settings.guided_battle_done
        player.click("Learn to play")
        assert player.app.screen.guided is guided_battles()[0]
        player.app.pop()
        player.frames()
    player.app.settings.guided_battle_done = True
    player.app.redraw()
    player.frames()
    player.click("Learn to play")
    player.click(guided_battles()[2].name)
    assert player.app.screen.guided is guided_battles()[2]
