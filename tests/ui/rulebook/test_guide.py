from game.ui.rulebook.guide import GuidedBattle


def test_doing_as_the_coach_says_teaches_the_controls_in_order_and_ends_the_battle(drive):
    guide = GuidedBattle()
    player = drive(guide)
    player.app.settings.animation_speed = "instant"

    def told(title):
        player.until(lambda: guide.tip.title == title, frames=100)
        player.frames(3)

    def drag_as_shown():
        camera = guide.view.camera
        player.drag(camera.to_screen(guide.battle.active.bases[0].at), camera.to_screen(guide.tip.drag_to))
        player.until(lambda: not guide.tasks)

    player.frames(5)
    assert guide.battle.phase == "initiative"
    player.key("Space")
    told("Move")
    drag_as_shown()
    told("Shoot")
    player.click(guide.view.camera.to_screen(guide.battle.units["scythes"].head.at))
    told("Read the dice")
    assert len(guide.battle.units["scythes"].models) < 14
    player.click("Got it")
    told("Damage")
    player.click("Got it")
    told("March a block")
    player.drag(guide.view.camera.to_screen(guide.battle.active.at), guide.view.camera.to_screen(guide.tip.drag_to))
    player.key("Enter")
    told("Run")
    player.key("R")
    drag_as_shown()
    player.key("Enter")
    assert guide.record.entries[-1].events[0].how == "run"
    seen = set()
    while guide.battle.phase != "over":
        player.until(lambda: guide.tool or guide.controller.paused or guide.battle.phase == "over")
        player.frames(2)
        seen.add(guide.tip.title)
        if player.app.screen is guide:
            player.key("Space" if "Got it" in player.labels else "Enter")
    assert {"Score", "Ask for help"} <= seen
    assert {"Charge", "Fight"} & seen
    player.app.reset(GuidedBattle())
    assert player.app.settings.guided_battle_done


def test_leaving_at_once_does_not_count_as_having_learnt(drive):
    player = drive(GuidedBattle())
    player.app.reset(GuidedBattle())
    assert not player.app.settings.guided_battle_done
