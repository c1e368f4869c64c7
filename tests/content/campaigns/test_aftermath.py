"""What the briefing promises is what is carried over."""

from msgspec.structs import replace

from game.content.campaigns import camp
from game.content.campaigns.aftermath import after_battle
from game.content.campaigns.battles import scenario_for
from game.rules.orders import Allocate, EndTurn, FormMob, Join, Shoot, SplitMob, Withdraw
from game.rules.record import Record
from game.rules.routine import routine_order
from game.ui.event_text import log_of
from tests.content.campaigns.samples import LEVY, RIFLES, RIOTERS, after, started
from tests.tabletop import horde, lay_out, lone, mob, row, scoring, squad

SQUAD = squad("blue_1", "blue", row(10, 30, 6))
MOBS = mob("blue_1", "blue", row(10, 30, 6)), mob("blue_2", "blue", row(10, 32, 6))
SNIPER = lone("sniper", "red", 10, 20)
DEADLY = (6,) * 60


class Fight:
    """One round on a table laid out by hand. The campaign's units are known by their ids."""

    def __init__(self, *units):
        start = lay_out(*units, rounds=1, options={"withdrawal": "blue", "heroes_join": True, "stragglers": False})
        self.record = Record(start, {"red": "regular", "blue": "human"})

    def order(self, unit, *orders):
        while not ((battle := self.record.battle).active and battle.active.id == unit and not battle.early_leader):
            self._pass()
        for order in orders:
            self.record.play(order)
        return self

    def settle(self, progress):
        while not self.record.battle.winner:
            self._pass()
        return after_battle(progress, 0, self.record)

    def _pass(self):
        order = routine_order(self.record.battle)
        self.record.play(replace(order, dice=(6 if self.record.battle.phase == "end" else 3,) * 99))


def shot(icons):
    return Shoot("blue_1", dice=scoring(icons, 8) + DEADLY)


def test_half_of_the_losses_are_healed_and_the_rest_stay_missing_until_paid_for(tmp_path):
    fight = Fight(SQUAD, SNIPER).order("sniper", shot(8), Allocate(("blue_1.4", "blue_1.5", "blue_1.6"), dice=DEADLY))
    progress = fight.settle(started(tmp_path))
    (told,), (veteran,) = progress.fought[0].homecomings, progress.armies["blue"].units
    assert (told.fate, told.before, told.after, told.wounded, veteran.experience) == ("stood", 6, 4, 1, 1)
    assert len(scenario_for(progress, 0).fielded["blue_1"].models) == 4
    progress = camp.refill(progress.with_army("blue", replace(progress.armies["blue"], coin=15)), "blue", veteran)
    assert (len(scenario_for(progress, 0).fielded["blue_1"].models), progress.armies["blue"].coin) == (5, 5)


def test_the_goon_who_took_over_keeps_the_post(tmp_path):
    fight = Fight(SQUAD, SNIPER).order("sniper", shot(6), Allocate(("blue_1.1",), dice=DEADLY))
    progress = fight.settle(started(tmp_path))
    army, scenario = progress.armies["blue"], scenario_for(progress, 0)
    heir = army.units[0].unit.leader_name
    assert [each.leader for each in army.fallen] == ["Pell"] and heir not in ("", "Pell")
    assert (scenario.fielded["blue_1"].head.profile, scenario.decor.people) == ("rifleman", (("blue_1.1", heir),))


def test_the_log_names_a_leader_who_falls():
    fight = Fight(SQUAD, SNIPER)
    scenario = fight.record.start.scenario
    named = replace(scenario, decor=replace(scenario.decor, people=(("blue_1.1", "Pell"),)))
    fight.record.start = replace(fight.record.start, scenario=named)
    fight.order("sniper", shot(6), Allocate(("blue_1.1",), dice=DEADLY))
    assert ("Pell", "fell") in [line[1:3] for line in log_of(fight.record)]


def test_a_destroyed_unit_is_gone_and_an_empty_army_can_pay_for_another(tmp_path):
    progress = Fight(MOBS[0], SNIPER).order("sniper", Shoot("blue_1", dice=DEADLY)).settle(started(tmp_path, RIOTERS))
    army = progress.armies["blue"]
    assert not army.units and [each.battle for each in army.fallen] == ["Ford 1"]
    assert camp.spend_sensibly(progress, "blue").armies["blue"].units


def test_a_withdrawn_unit_comes_home_with_its_hero_and_no_experience(tmp_path):
    lord = {"kind": "lone", "profile": "marksman"}
    fight = Fight(MOBS[0], lone("blue_2", "blue", 10, 32)).order("blue_2", Join("blue_1")).order("blue_1", Withdraw())
    progress = fight.settle(started(tmp_path, RIOTERS, lord))
    assert [(each.fate, each.after, each.gained) for each in progress.fought[0].homecomings] == [
        ("withdrew", 6, 0),
        ("withdrew", 1, 0),
    ]


def test_mobs_that_formed_come_home_apart_and_share_their_deeds(tmp_path):
    fight = Fight(*MOBS, mob("them", "red", row(10, 24, 6)))
    fight.order("blue_1", FormMob(("blue_2",)), Shoot("them", dice=DEADLY * 2))
    units = fight.settle(started(tmp_path, RIOTERS, RIOTERS)).armies["blue"].units
    assert [(each.missing, each.destroyed, each.experience) for each in units] == [(0, 30, 2)] * 2


def test_a_mob_that_split_comes_home_whole(tmp_path):
    parts = tuple(tuple(f"blue_1.{n}" for n in some) for some in ((1, 2, 3), (4, 5, 6)))
    progress = Fight(MOBS[0]).order("blue_1", SplitMob(parts), Withdraw()).settle(started(tmp_path, RIOTERS))
    assert [(each.fate, each.after) for each in progress.fought[0].homecomings] == [("stood", 6)]


def test_a_block_keeps_its_companies_and_begins_short_of_resolve(tmp_path):
    fight = Fight(horde("blue_1", "blue", [10, 30], 0, 6), SNIPER).order("sniper", shot(8)).order("blue_1", EndTurn())
    lost = 18 - fight.record.battle.units["blue_1"].resolve
    block = scenario_for(fight.settle(started(tmp_path, LEVY)), 0).fielded["blue_1"]
    assert lost > 1 and (block.companies, block.resolve) == (6, 18 - lost + lost // 2)


def test_a_unit_that_stayed_in_camp_neither_loses_nor_gains(tmp_path):
    progress = started(tmp_path, RIFLES, LEVY)
    assert after(progress, "blue").armies["blue"].units == progress.armies["blue"].units


def test_a_learnt_ability_goes_into_battle_and_kindred_mobs_can_learn_alike(tmp_path):
    progress = after(after(started(tmp_path, RIOTERS, RIOTERS), "red"), "red")
    for veteran in progress.armies["blue"].units:
        first, _ = camp.abilities_offered(progress, "blue", veteran)
        progress = camp.teach(progress, "blue", veteran, first)
    scenario = scenario_for(progress, 0)
    (profile,) = {scenario.fielded[id].profile for id in ("blue_1", "blue_2")}
    assert scenario.profiles[profile].abilities == (first,)
    assert not camp.abilities_offered(progress, "blue", progress.armies["blue"].units[0])
