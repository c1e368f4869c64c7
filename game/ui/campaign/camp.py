"""The camp: refill, recruit, and choose a veteran's ability."""

from functools import partial

from pygame import Rect

from game.content.campaigns import camp
from game.content.campaigns.army import Veteran
from game.content.campaigns.schema import NamedUnit
from game.content.campaigns.wording import makeup
from game.content.factions import profile_name
from game.content.profile_text import ability_text, gun_dice, weapon_harm
from game.content.skirmish.armies import points_of
from game.rules.profiles import Profile
from game.rules.table import Side
from game.rules.wording import counted, exact_inches
from game.ui.campaign.parts import emblem, record_text, strength_text
from game.ui.campaign.session import Session
from game.ui.cards.page import page
from game.ui.cards.portraits import draw_portrait
from game.ui.dialog import Renaming
from game.ui.kit import Run, Ui, theme
from game.ui.screen import Screen

_UNIT_ROW, _RECRUIT_ROW = 126, 112
_MOBS_APART = "Troops form a mob only with others who have learnt the same."


class Camp(Screen):
    def __init__(self, session: Session, side: Side) -> None:
        self._session, self.side = session, side
        self._on_arrival = session.progress

    def draw(self, ui: Ui) -> None:
        session = self._session
        top, body, foot = page(ui, "The camp")
        if session.progress.is_hotseat:
            names = {side: session.progress.commander(side) for side in session.progress.armies}
            self.side = ui.choice(ui.cut_left(top, 420), names, self.side, "Tab")
        progress, side = session.progress, self.side
        army = progress.armies[side]
        purse = [Run(f"{progress.points(side)} points in the field      "), Run(f"{army.coin}", theme.GOLD, theme.STAT)]
        ui.text([*purse, Run(" coin")], top, theme.PROSE, align="right")
        self._draw_aside(ui, ui.panel(ui.cut_right(body, 430, 14), padding=16))
        for veteran, row in ui.listing(body, "Army", army.units, _UNIT_ROW, gap=8):
            self._draw_veteran(ui, row, veteran)
        if not army.units:
            ui.text("Nobody is left. Recruit a unit to fight on.", body, theme.PROSE, theme.MUTED, "centre")
        unchanged = "Nothing has been changed." if session.progress == self._on_arrival else None
        tip = "Takes back everything since you came into camp."
        if ui.button(ui.cut_left(foot, 200, 16), "Undo all", icon="undo", key="Ctrl+Z", tip=tip, disabled=unchanged):
            session.change(self._on_arrival)
        done = ui.button(ui.cut_right(foot, 240, 16), "To the map", icon="flag", key="Enter", primary=True)
        ui.text("A point costs a coin. Coin that you do not spend is kept.", foot, theme.ASIDE)
        if done | ui.shortcut("Esc"):
            self.app.pop()

    def _draw_veteran(self, ui: Ui, row: Rect, veteran: Veteran) -> None:
        session, side = self._session, self.side
        profiles = session.progress.profiles(side)
        ui.box(row, theme.CARD)
        row = ui.inset(row, 8)
        draw_portrait(ui, tile := ui.cut_left(row, 110, 14), self.app.studio, emblem(veteran.unit, profiles, side))
        ui.area(tile, "Stats", tip=_stats(profiles[veteran.unit.profile]))
        self._draw_strength(ui, ui.cut_right(row, 190, 14), veteran)
        self._draw_abilities(ui, ui.cut_right(row, row.width / ui.scale * 0.56, 14), veteran)
        name, kind, leader, record = ui.rows(row, (1.4, 1, 1, 1), 0)
        if ui.area(ui.text(veteran.name, name, theme.NAME._replace(size=19)), "Rename", tip="Click to rename."):
            self.app.push(Renaming("Rename the unit", "Its name", veteran.name, partial(self._rename, veteran)))
        ui.text(makeup(veteran.unit, profiles), kind, theme.DETAIL)
        if veteran.unit.leader_name:
            ui.text([Run("Led by "), Run(veteran.unit.leader_name, theme.INK)], leader, theme.DETAIL)
        deeds = ui.text(record_text(veteran), record if veteran.unit.leader_name else leader, theme.DETAIL)
        if veteran.deeds:
            ui.area(deeds, "Deeds", tip="\n".join(veteran.deeds[-8:]))

    def _draw_abilities(self, ui: Ui, rect: Rect, veteran: Veteran) -> None:
        session, rank = self._session, camp.rank_of(veteran)
        head = ui.cut_top(rect, 24, 2)
        for number in range(len(camp.EXPERIENCE_NEEDED)):
            ui.star(ui.cut_left(head, 17).center, 16, theme.GOLD if number < rank else theme.LINE)
        offered = camp.abilities_offered(session.progress, self.side, veteran)
        ahead = "".join(f" of {needed}" for needed in camp.EXPERIENCE_NEEDED[rank : rank + 1])
        note = Run("  choose one", theme.GOLD) if offered else Run(f"  experience {veteran.experience}{ahead}")
        ui.text([Run(f" {camp.RANKS[rank]}", theme.INK, theme.STRONG), note], head, theme.DETAIL)
        for ability, place in zip(offered, ui.rows(rect, 2, 4), strict=False):
            name, effect = ui.rows(ui.inset(place, 8, 2), 2, 0)
            tips = [ability_text(ability)] * ui.cuts_short(ability_text(ability), effect, theme.SMALL)
            if ui.card(place, ability.name, tip=" ".join(tips + [_MOBS_APART] * (veteran.unit.kind == "mob"))):
                session.change(camp.teach(session.progress, self.side, veteran, ability))
            ui.box(place, theme.CURSOR)
            ui.text(ability.name, name, theme.STRONG, theme.GOLD)
            ui.text(ability_text(ability), effect, theme.SMALL)
        for ability in () if offered else veteran.abilities:
            words = [Run(ability.name, theme.INK, theme.STRONG), Run(f"  {ability_text(ability)}")]
            ui.area(ui.text(words, ui.cut_top(rect, 21), theme.DETAIL), "Ability", tip=ability_text(ability))
        if not offered and (to_come := camp.next_abilities(session.progress, self.side, veteran)):
            words = [Run(f"At {camp.EXPERIENCE_NEEDED[rank]}: {' or '.join(each.name for each in to_come)}")]
            tip = "\n".join(f"{each.name}: {ability_text(each)}" for each in to_come)
            ui.area(ui.text(words, ui.cut_top(rect, 21), theme.ASIDE), "To come", tip=tip)

    def _draw_strength(self, ui: Ui, rect: Rect, veteran: Veteran) -> None:
        progress, profiles = self._session.progress, self._session.progress.profiles(self.side)
        head = ui.cut_top(rect, 26, 2)
        ui.text(strength_text(veteran, profiles), head, theme.STRONG)
        ui.text(f"{veteran.points(profiles)} pts", head, theme.DETAIL, align="right")
        bar = ui.cut_top(rect, 12, 8)
        ui.strength(bar, veteran.strength(profiles), veteran.full_strength(profiles), theme.SIDE_FILL[self.side])
        if veteran.missing:
            count = camp.affordable_refill(progress, self.side, veteran)
            label = f"Refill {count or 1} for {veteran.price_of(count or 1, profiles)}"
            if ui.button(ui.cut_bottom(rect, 34), label, icon="plus", disabled=None if count else "Not enough coin."):
                self._session.change(camp.refill(progress, self.side, veteran))

    def _draw_aside(self, ui: Ui, rect: Rect) -> None:
        progress = self._session.progress
        ui.heading("Recruits", ui.cut_top(rect, 24, 8), "others after the next battle")
        for unit in camp.recruits(progress, self.side):
            self._draw_recruit(ui, ui.cut_top(rect, _RECRUIT_ROW, 8), unit)
        ui.heading("The fallen", ui.cut_top(rect, 32, 4))
        fallen = progress.armies[self.side].fallen[::-1]
        for each, row in ui.listing(rect, "The fallen", fallen, 22, gap=0):
            name = Run(each.leader or each.veteran.name, theme.INK)
            ui.text([name, Run(f", at {each.battle}")], row, theme.DETAIL)
        if not fallen:
            ui.text("None, so far.", ui.cut_top(rect, 22), theme.ASIDE)

    def _draw_recruit(self, ui: Ui, row: Rect, unit: NamedUnit) -> None:
        progress = self._session.progress
        profiles = progress.profiles(self.side)
        profile = profiles[unit.profile]
        ui.box(row, theme.CARD)
        row = ui.inset(row, 8)
        draw_portrait(ui, tile := ui.cut_left(row, 96, 12), self.app.studio, emblem(unit, profiles, self.side))
        ui.area(tile.union(ui.cut_top(row.copy(), 56)), "Stats", tip=_stats(profile))
        ui.text(makeup(unit, profiles), ui.cut_top(row, 26), theme.LABEL)
        leader = [f"With a {profile_name(unit.leader, profiles[unit.leader])}"] if unit.leader else []
        ui.text(". ".join([*leader, *(each.name for each in profile.abilities)]), ui.cut_top(row, 22), theme.DETAIL)
        why_not = camp.why_not_recruit(progress, self.side, unit)
        if ui.button(ui.cut_bottom(row, 34), f"Recruit for {points_of(unit, profiles)}", icon="plus", disabled=why_not):
            self._session.change(camp.recruit(progress, self.side, unit))

    def _rename(self, veteran: Veteran, name: str) -> None:
        self._session.change(camp.rename(self._session.progress, self.side, veteran, name))


def _stats(profile: Profile) -> str:
    lines = [
        f"Move {exact_inches(profile.move)}, Defence {profile.defence}, Resilience {profile.resilience}.",
        f"Melee: {counted(profile.melee.dice, 'die', 'dice')}, {weapon_harm(profile.melee)}.",
    ]
    if gun := profile.shooting:
        lines.append(f"Shooting: {exact_inches(gun.range)}, {gun_dice(gun)}, {weapon_harm(gun)}.")
    return "\n".join([*lines, *(f"{each.name}: {ability_text(each)}" for each in profile.abilities)])
