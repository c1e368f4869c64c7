"""Whether a squad or a mob hangs together."""

from dataclasses import dataclass

from game.caching import cached_property
from game.geometry.chains import Link, linked_groups, shortest_links
from game.geometry.shapes import within
from game.rules.battle import Battle
from game.rules.refusal import Refusal
from game.rules.rule_ids import Rule
from game.rules.units import Band
from game.rules.wording import inches

COHERENCY = 2.0


@dataclass
class Chain:
    """How a band hangs together. Numbers count in `band.models`."""

    band: Band
    # The models that are out of coherency.
    adrift: list[int]
    in_pairs: bool

    @property
    def holds(self) -> bool:
        return not self.adrift

    @cached_property
    def links(self) -> list[Link]:
        """The shortest tapes that join all the models, whether short enough or not."""
        return shortest_links(self.band.bases)

    @cached_property
    def snapped(self) -> list[Link]:
        """The links that are too long, and matter."""
        long = [link for link in self.links if not within(link.gap, COHERENCY)] if self.adrift else []
        if not self.in_pairs:
            return long
        # Every model's link to its nearest mate is among the shortest.
        own = ([link for link in long if number in link[:2]] for number in self.adrift)
        return list(dict.fromkeys(min(links, key=lambda link: link.gap) for links in own if links))

    @property
    def scatter(self) -> float:
        """The inches by which it is too loose."""
        return sum(link.gap - COHERENCY for link in self.snapped)

    def check(self, rule: Rule | None = None) -> None:
        if self.snapped:
            link = min(self.snapped, key=lambda link: link.gap)
            stray, mate = (link.other, link.one) if link.other in self.adrift else (link.one, link.other)
            stray_id, mate_id = self.band.models[stray].id, self.band.models[mate].id
            gap = inches(link.gap, limit=COHERENCY)
            rule = rule or (Rule.SQUAD_COHERENCY if self.band.kind == "squad" else Rule.MOB_COHERENCY)
            raise Refusal(rule, f'{stray_id} is {gap} from {mate_id}, which breaks the chain; the limit is 2".')


def pairs_will_do(battle: Battle, band: Band) -> bool:
    """Whether a mate for every model is enough, as published, or the band must be one chain."""
    return band.kind == "squad" and battle.scenario.options.coherency == "pairs"


def chain_of(battle: Battle, band: Band) -> Chain:
    """`squad.coherency` and `mob.coherency`."""
    groups, in_pairs = linked_groups(band.bases, COHERENCY), pairs_will_do(battle, band)
    if in_pairs and len(groups) > 1:
        return Chain(band, [group[0] for group in groups if len(group) == 1], in_pairs)
    return Chain(band, [number for group in groups[1:] for number in group], in_pairs)
