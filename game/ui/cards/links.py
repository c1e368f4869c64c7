"""A rule's id, as a link to its lesson."""

from pygame import Rect

from game.content.rulebook.text import rule_text
from game.rules.rule_ids import Rule
from game.ui.kit import Ui, theme


def rule_link(ui: Ui, row: Rect, rule: Rule) -> bool:
    """Takes its room from the right of the row. Whether it was clicked."""
    text, place = rule_text(rule), ui.cut_right(row, ui.text_width(rule, theme.SMALL) / ui.scale + 1, 8)
    return ui.link(rule, place, tip=f"{text.title}\n{text.gist}")
