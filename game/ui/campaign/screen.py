"""The campaign's map, where the next battle is chosen."""

from collections import Counter
from functools import partial

from pygame import Rect

from game.content.campaigns import camp, prospects, saving
from game.content.campaigns.battles import scenario_for, why_not_fight
from game.content.campaigns.progress import Level, Progress
from game.content.campaigns.saving import Saved, SavedBattle
from game.content.campaigns.wording import CARRIED_OVER, reward_text
from game.content.factions import profile_name
from game.content.files import BadFile
from game.rules.battle import begin
from game.rules.record import HUMAN
from game.rules.scenario import Scenario
from game.rules.table import Side
from game.rules.wording import counted
from game.ui.campaign import parts
from game.ui.campaign.battle import CampaignBattle
from game.ui.campaign.camp import Camp
from game.ui.campaign.chronicle import export_chronicle
from game.ui.campaign.homecoming import AfterBattle
from game.ui.campaign.map_view import draw_map
from game.ui.campaign.parts import STORY, flow, flow_height
from game.ui.campaign.session import Session
from game.ui.cards.page import page
from game.ui.cards.portraits import draw_portrait, figure
from game.ui.dialog import CANCEL, Answer, Dialog, confirm
from game.ui.kit import Run, Ui, theme
from game.ui.screen import Screen
from game.ui.screens.briefing import Briefing, first_briefing

_OFFER, _SCROLL_BAR = 138, 14
_TONES = {"bad": theme.WARNING, "even": theme.GOLD, "good": theme.GOOD}
_DEPUTY: Level = "veteran"


class CampaignMap(Screen):
    """With `straight_to_battle`, a battle that is under way is opened at once."""

    def __init__(self, saved: Saved, straight_to_battle: bool = False) -> None:
        self._first, self._straight_to_battle = saved, straight_to_battle
        self.chosen = 0
        self._battle: SavedBattle | None = None
        # The battles on offer, or why one cannot be laid out; and the progress that they were made for.
        self._offers: dict[int, Scenario | str] = {}
        self._offers_for: Progress | None = None

    @property
    def progress(self) -> Progress:
        return self.session.progress

    def opened(self) -> None:
        self.session = Session(self.app, self._first)
        self._battle = saving.battle_under_way(self.progress)
        if self.progress.under_way and not self._battle:
            self.app.toast("The save of the last battle is gone, so it is on offer again.", warning=True)
        self.resumed()
        self.app.ai_worker.warm_up()

    def resumed(self) -> None:
        self.session.catch_up(self._battle.record if self._battle else None)
        if self.progress is not self._offers_for:
            self._make_offers()

    def update(self, dt: float) -> None:
        if self.progress.unread:
            self.app.push(AfterBattle(self.session))
        elif self._straight_to_battle and self.progress.under_way:
            self._go_on()
        self._straight_to_battle = False

    def _make_offers(self) -> None:
        progress, self._offers = self.progress, {}
        self._offers_for = progress
        if progress.under_way and self._battle:
            self._offers = {progress.under_way.choice: self._battle.record.start.scenario}
        elif not progress.winner:
            for choice in progress.chapter.offered(progress.after_victory):
                try:
                    self._offers[choice] = why_not_fight(progress) or scenario_for(progress, choice)
                except BadFile as fault:
                    self._offers[choice] = fault.cause
        if self.chosen not in self._offers:
            self.chosen = next(iter(self._offers), 0)

    def draw(self, ui: Ui) -> None:
        progress = self.progress
        top, body, foot = page(ui, progress.campaign.file.name)
        self._draw_standing(ui, top)
        panel = ui.panel(ui.cut_right(body, max(500, body.width / ui.scale * 0.3), 14), padding=16)
        strips = ui.columns(ui.cut_bottom(body, 100, 10), len(progress.armies))
        for side, strip in zip(progress.armies, strips, strict=True):
            self._draw_army(ui, strip, side)
        chosen = self.chosen if self._offers else None
        for (number, choice), place in draw_map(ui, body, self.app.studio, progress, self._offers, chosen).items():
            if ui.area(place, "Place", tip=_about_a_place(progress, number, choice)) and number == len(progress.fought):
                self.chosen = choice
        if ui.button(ui.cut_left(foot, 150, 8), "Back", icon="left", key="Esc", tip="The campaign is saved."):
            self.app.pop()
        if progress.winner:
            self._draw_ending(ui, panel, foot)
        elif self._offers:
            self._draw_chapter(ui, panel)
            self._draw_buttons(ui, foot)

    def _draw_standing(self, ui: Ui, rect: Rect) -> None:
        progress = self.progress
        for number in reversed(range(len(progress.campaign.file.chapters))):
            at = ui.cut_right(rect, 30).center
            winner = progress.fought[number].winner if number < len(progress.fought) else None
            if winner in ("red", "blue"):
                ui.badge(winner, at, number + 1, 24)
            else:
                ui.diamond(
                    at, 16, theme.GOLD if number == len(progress.fought) else theme.MUTED if winner else theme.LINE
                )
        ui.cut_right(rect, 12)
        words = parts.standing_text(progress)
        if not progress.is_hotseat:
            words += f", against the {progress.level}"
        if not progress.is_hotseat and not progress.winner:
            spare = progress.defeats_to_spare
            words += f". {counted(spare, 'defeat') if spare else 'No defeats'} to spare"
        ui.text(words, rect, theme.PROSE, theme.MUTED, "right")

    def _draw_army(self, ui: Ui, rect: Rect, side: Side) -> None:
        progress = self.progress
        army, profiles = progress.armies[side], progress.profiles(side)
        if ui.card(rect, f"{side.title()}'s army") and not progress.winner and not progress.under_way:
            self.app.push(Camp(self.session, side))
        rect = ui.inset(rect, 12, 6)
        means = f"{progress.points(side)} points" + f", {army.coin} coin" * (not progress.winner)
        ui.heading(progress.commander(side), ui.cut_top(rect, 24, 4), means)
        width = min(190, rect.width / ui.scale / max(1, len(army.units)) - 6)
        for veteran in army.units:
            place = ui.cut_top(ui.cut_left(rect, width, 6), 56)
            tile = ui.cut_left(place, 56, 6)
            draw_portrait(ui, tile, self.app.studio, parts.emblem(veteran.unit, profiles, side))
            roomy = place.width > ui.px(60)
            name, stars, bar = ui.rows(place, 3, 0) if roomy else ui.rows(ui.inset(tile, 3, 0), 3, 0)
            if roomy:
                ui.text(veteran.name, name, theme.SMALL, theme.INK)
            for _ in range(camp.rank_of(veteran)):
                ui.star(ui.cut_left(stars if roomy else name, 15).center)
            left, full = veteran.strength(profiles), veteran.full_strength(profiles)
            ui.meter(ui.inset(bar, 0, 5), left / full, theme.SIDE_FILL[side])

    def _draw_chapter(self, ui: Ui, rect: Rect) -> None:
        progress, width = self.progress, rect.width - ui.px(_SCROLL_BAR)
        chapter = progress.chapter
        ui.text(chapter.name or parts.standing_text(progress), ui.cut_top(rect, 30, 6), theme.TITLE)
        warning = " ".join(prospects.warnings(progress))
        promise = f"Won or lost, it pays {progress.campaign.file.pay} coin. {CARRIED_OVER}"
        promise = promise if progress.battles_left > 1 else ""
        if cut := round(100 * (1 - progress.enemy_share)):
            promise = f"Having beaten you, the enemy has sent {cut}% of its troops home. {promise}".strip()
        stories = {choice: chapter.battles[choice].story for choice in self._offers}
        cards = {n: ui.px(_OFFER - 22) + flow_height(ui, width - ui.px(24), text) for n, text in stories.items()}
        texts = (progress.story, STORY), (warning, theme.STRONG), (promise, theme.SMALL)
        height = sum(flow_height(ui, width, *each) for each in texts) + sum(cards.values())
        with ui.scroll(rect, "Chapter", height + ui.px(30 + 8 * len(cards))) as sheet:
            sheet.width = width if sheet.height > rect.height else sheet.width
            flow(ui, sheet, progress.story, STORY)
            flow(ui, sheet, warning, theme.STRONG, theme.WARNING)
            who = f"{progress.commander(progress.chooser)} chooses" if progress.is_hotseat else "Choose your battle"
            ui.heading("Under way" if progress.under_way else who, ui.cut_top(sheet, 24, 6))
            for choice, card in cards.items():
                self._draw_offer(ui, ui.cut_top(sheet, card / ui.scale, 8), choice)
            flow(ui, sheet, promise, theme.SMALL)
        choices = list(self._offers)
        self.chosen = choices[ui.cursor(choices.index(self.chosen), len(choices))]

    def _draw_offer(self, ui: Ui, rect: Rect, choice: int) -> None:
        progress, scenario = self.progress, self._offers[choice]
        battle = progress.chapter.battles[choice]
        if ui.card(rect, battle.name, selected=choice == self.chosen):
            self.chosen = choice
        rect = ui.inset(rect, 12, 8)
        head = ui.cut_top(rect, 26, 2)
        mission = parts.mission_text(progress, battle)
        head.width -= ui.pill(mission.upper(), head.midright, theme.BRASS, theme.INK, "right").width + ui.px(8)
        ui.text(battle.name, head, theme.NAME._replace(size=19))
        reward = ui.cut_bottom(rect, 22, 2)
        if progress.battles_left == 1:
            words = "One more victory" if progress.is_hotseat else "The campaign"
        else:
            words = reward_text(battle, progress.profiles("blue")) or "Only the victory"
        ui.text("Reward", ui.cut_left(reward, 58), theme.DETAIL)
        ui.text(words, reward, theme.STRONG, theme.GOLD)
        if ui.cuts_short(words, reward, theme.STRONG) and ui.area(reward, "Reward", tip=words):
            self.chosen = choice
        enemy = ui.cut_bottom(rect, 42, 4)
        flow(ui, rect, battle.story)
        if isinstance(scenario, str):
            ui.paragraph(scenario, enemy, theme.DETAIL, theme.WARNING)
        else:
            self._draw_enemy(ui, enemy, choice, scenario)

    def _draw_enemy(self, ui: Ui, rect: Rect, choice: int, scenario: Scenario) -> None:
        progress, units = self.progress, [unit for unit in scenario.reserves if unit.side == "red"]
        profiles = {unit.profile: scenario.profiles[unit.profile] for unit in units}
        counts = Counter(f"{profile_name(unit.profile, profiles[unit.profile])} {unit.kind}" for unit in units)
        tip = "\n".join(f"{count} x {name}".removesuffix(" lone") for name, count in list(counts.items())[:20])
        if ui.area(rect, "Enemy", tip=tip):
            self.chosen = choice
        ui.text("Enemy", ui.cut_top(ui.cut_left(rect, 58), 21), theme.DETAIL)
        for id, profile in list(profiles.items())[:3]:
            draw_portrait(ui, ui.cut_right(rect, 42, 3), self.app.studio, figure(id, profile, "red"))
        name, points = ui.rows(rect, 2, 0)
        faction = progress.campaign.factions[progress.campaign.enemy_in(progress.chapter.battles[choice])]
        ui.text(progress.commander("red") if progress.is_hotseat else faction.name, name, theme.STRONG)
        mine, theirs = round(scenario.points["blue"]), round(scenario.points["red"])
        coin = 0 if progress.under_way or progress.is_hotseat else progress.armies["blue"].coin
        odds = prospects.odds(mine + coin, theirs)
        verdict = [Run(f"{odds.word}: ", _TONES[odds.tone], theme.STRONG)] * (not progress.is_hotseat)
        against = f"{progress.commander('blue')}'s" if progress.is_hotseat else "your"
        figures = f"{theirs} to {against} {mine} + {coin} coin" if coin else f"{theirs} points to {against} {mine}"
        ui.text([*verdict, Run(figures)], points, theme.DETAIL)

    def _draw_buttons(self, ui: Ui, foot: Rect) -> None:
        progress, scenario = self.progress, self._offers[self.chosen]
        why_not = scenario if isinstance(scenario, str) else None
        if progress.under_way:
            if ui.button(ui.cut_right(foot, 280), "Back to the battle", icon="play", key="Enter", primary=True):
                self._go_on()
            return
        waiting = self._with_choices_left()
        if ui.button(
            ui.cut_right(foot, 220, 8), "To battle", icon="fight", key="Enter", primary=not waiting, disabled=why_not
        ):
            self._ask_and_fight()
        tip = "Refill, recruit, and choose abilities."
        if ui.button(ui.cut_right(foot, 200, 8), "The camp", icon="shield", key="C", primary=bool(waiting), tip=tip):
            self.app.push(Camp(self.session, waiting or "blue"))
        tip = "The table, and how each side wins."
        seen = ui.button(ui.cut_right(foot, 180, 8), "Briefing", icon="eye", key="B", tip=tip, disabled=why_not)
        if seen and isinstance(scenario, Scenario):
            self.app.push(Briefing(begin(scenario, 0), {"blue": "human", "red": progress.level}, "Back to the map"))
        if not progress.is_hotseat and ui.button(
            ui.cut_left(foot, 220), "Let a deputy fight", icon="computer", key="D", disabled=why_not
        ):
            words = (
                f"The computer's {_DEPUTY} commands your army in this battle, and you watch. The result stands. "
                "A campaign won with a deputy's help is not noted in your record."
            )
            self.app.push(confirm("Let a deputy fight?", words, "Watch", partial(self._fight, _DEPUTY)))

    def _with_choices_left(self) -> Side | None:
        """A side that has an ability to choose, or coin that would buy something."""
        progress = self.progress
        for side, army in progress.armies.items():
            choices = (camp.abilities_offered, camp.affordable_refill)
            cheapest = camp.recruits(progress, side)[0]
            if any(choice(progress, side, each) for each in army.units for choice in choices):
                return side
            if not camp.why_not_recruit(progress, side, cheapest):
                return side
        return None

    def _ask_and_fight(self) -> None:
        if not (side := self._with_choices_left()):
            self._fight("human")
            return
        who = f"{self.progress.commander(side)} has" if self.progress.is_hotseat else "You have"
        camping = Answer("The camp", partial(self.app.push, Camp(self.session, side)), "C")
        fighting = Answer("Fight as we are", partial(self._fight, "human"), "Enter", primary=True)
        words = f"{who} coin to spend, or an ability to choose. Either will keep until after the battle."
        self.app.push(Dialog("Break camp?", words, CANCEL, camping, fighting))

    def _fight(self, blue: Level) -> None:
        try:
            self.session.saved, self._battle = saving.begin_battle(self.session.saved, self.chosen, blue)
        except BadFile as fault:
            self.app.push(Dialog("The battle cannot begin", str(fault)))
            return
        self._make_offers()
        self.app.push(CampaignBattle(self.session, self._battle))
        if blue == HUMAN and (first := first_briefing(self._battle.record)):
            self.app.push(first)

    def _go_on(self) -> None:
        if self._battle:
            # The autosave may have moved to another file. The record in hand is the later, if saving has failed.
            saved = saving.battle_under_way(self.progress) or self._battle
            self.app.push(CampaignBattle(self.session, saved._replace(record=self._battle.record)))

    def _draw_ending(self, ui: Ui, rect: Rect, foot: Rect) -> None:
        progress = self.progress
        colour, banner = theme.SIDE_TEXT.get(progress.winner or ""), theme.BANNER._replace(size=44)
        ui.text(parts.standing_text(progress), ui.cut_top(rect, 76, 6), banner, colour, "centre")
        flow(ui, rect, parts.ending_story(progress), STORY)
        ui.heading("The battles", ui.cut_top(rect, 32, 6))
        for (battle, fought), row in ui.listing(rect, "Battles", progress.history(), 52):
            ui.box(row, theme.CARD)
            name, detail = ui.rows(ui.inset(row, 12, 5), 2, 0)
            result = parts.result_text(progress, fought.winner)
            name.width -= ui.text(result, name, theme.STRONG, theme.SIDE_TEXT.get(fought.winner), "right").width
            ui.text(battle.name, name, theme.LABEL)
            ui.text(fought.turning_point, detail, theme.DETAIL)
        if ui.button(ui.cut_right(foot, 280), "The chronicle", icon="book", key="Enter", primary=True):
            export_chronicle(self.app, progress)


def _about_a_place(progress: Progress, number: int, choice: int) -> str:
    """What happened there or, for one that lies ahead, what it holds. Those on offer have their cards."""
    battle = progress.campaign.file.chapters[number].battles[choice]
    if number < len(progress.fought):
        fought = progress.fought[number]
        return f"{parts.result_text(progress, fought.winner)}. {parts.outcome_story(progress, battle, fought)}".strip()
    if number == len(progress.fought):
        return ""
    reward = reward_text(battle, progress.profiles("blue"))
    lines = [
        f"{battle.name}, battle {number + 1}: {parts.mission_text(progress, battle)}.",
        *[f"Reward: {reward}."] * bool(reward),
    ]
    return "\n".join(lines + ["The way is open only after a victory."] * (battle.after == "victory"))
