"""Finds rules by what a player types."""

import difflib
import re

from game.content.rulebook.text import RuleText, rule_texts
from game.rules.rule_ids import Rule

_LONGEST_QUERY = 200
_SUGGESTIONS = 3


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def find_rule(name: str) -> Rule | None:
    """The rule with this id or title, in any letter case and with any punctuation."""
    wanted = _words(name)
    return next((rule for rule, text in rule_texts().items() if wanted in (_words(rule), _words(text.title))), None)


def search(query: str) -> list[Rule]:
    """The rules in which every word of the query begins a word, best first."""
    words = _words(query[:_LONGEST_QUERY])
    scores = {rule: [_score(text, word) for word in words] for rule, text in rule_texts().items()}
    return sorted((rule for rule in scores if all(scores[rule])), key=lambda rule: -sum(scores[rule]))


def nearest(name: str) -> list[Rule]:
    """A few rules that a mistyped name may have meant. Never none."""
    typed = " ".join(_words(name[:_LONGEST_QUERY]))

    def likeness(rule: Rule) -> float:
        names = (rule, rule.partition(".")[2], rule_texts()[rule].title)
        return max(difflib.SequenceMatcher(None, typed, " ".join(_words(each))).ratio() for each in names)

    alike = sorted(rule_texts(), key=likeness, reverse=True)
    return list(dict.fromkeys([*search(typed), *alike]))[:_SUGGESTIONS]


def _score(text: RuleText, word: str) -> int:
    """More for a word in the name than among the keywords, and more for that than in the text."""
    body = " ".join(f"{part.text} {part.unclear} {part.why}" for part in text.parts)
    singular = word.removesuffix("s") if len(word) > 3 else word
    start = re.compile(rf"\b{re.escape(singular)}", re.IGNORECASE)
    places = ((f"{text.id} {text.title}", 5), (text.keywords, 3), (body, 1))
    return next((score for place, score in places if start.search(place)), 0)
