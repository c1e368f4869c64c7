"""Whether a squad or a mob hangs together."""

from typing import NamedTuple

from game.geometry.chains import Link, linked_groups, shortest_links
from game.geometry.shapes import within
from game.rules.battle import Battle
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.units import Band
from game.rules.wording import inches

COHERENCY = 2.0


class Chain(NamedTuple):
    """The links that hold a band together, and those too long that matter. Numbers count in `band.models`."""

    band: Band
    links: list[Link]
    snapped: list[Link]
    adrift: list[int]

    @property
    def holds(self) -> bool:
        return not self.snapped

    @property
    def scatter(self) -> float:
        """The inches by which it is too loose."""
        return sum(link.gap - COHERENCY for link in self.snapped)

    def check(self, rule: Rule | None = None) -> None:
        if self.snapped:
            link = min(self.snapped, key=lambda link: link.gap)
            stray, mate = (link.other, link.one) if link.other in self.adrift else (link.one, link.other)
            stray_id, mate_id = self.band.models[stray].id, self.band.models[mate].id
            gap = inches(link.gap, 2 if link.gap > COHERENCY + 0.01 else 3)
            rule = rule or (Rule.SQUAD_COHERENCY if self.band.kind == "squad" else Rule.MOB_COHERENCY)
            raise Refusal(rule, f'{stray_id} is {gap} from {mate_id}, which breaks the chain; the limit is 2".')


def pairs_will_do(battle: Battle, band: Band) -> bool:
    """Whether a mate for every model is enough, as published, or the band must be one chain."""
    return band.kind == "squad" and battle.scenario.options.coherency == "pairs"


def chain_of(battle: Battle, band: Band) -> Chain:
    links = shortest_links(band.bases)
    snapped = [link for link in links if not within(link.gap, COHERENCY)]
    if not snapped:
        return Chain(band, links, [], [])
    groups = linked_groups(links, COHERENCY)
    if pairs_will_do(battle, band):
        adrift = [group[0] for group in groups if len(group) == 1]
        # Every model's link to its nearest mate is in the tree.
        nearest = (
            min((link for link in snapped if number in link[:2]), key=lambda link: link.gap) for number in adrift
        )
        return Chain(band, links, list(dict.fromkeys(nearest)), adrift)
    return Chain(band, links, snapped, [number for group in groups[1:] for number in group])
