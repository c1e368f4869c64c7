"""Writes the rulebook as Markdown: `docs/rules.md`."""

import re
import textwrap
from collections.abc import Iterator

from game.content.rulebook.text import CITATION, CREDIT, ORIGINS, RuleText, chapters

_WIDTH = 120
_NUMBER = re.compile(r" (?=\d+[.)])")


def rules_page() -> str:
    return "\n\n".join(_blocks()) + "\n"


def _blocks() -> Iterator[str]:
    yield "<!-- Made from assets/rulebook by `rabble learn --rules > docs/rules.md`. Edit the text there. -->"
    yield "# The rules"
    yield _wrapped(f"Rank & Rabble makes one game of three published rule sets. {CREDIT}")
    yield _wrapped(
        "Every rule has an id, which the log and every refusal cite. `rabble learn ID` shows the rule on the table "
        "([lessons](lessons.md)). Each part of a rule is marked with where it comes from:"
    )
    yield "\n".join(f"- **{origin.title()}.** {meaning}" for origin, meaning in ORIGINS.items())
    yield " · ".join(f"[{each.title}](#{each.title.lower().replace(' ', '-')})" for each in chapters())
    for chapter in chapters():
        yield f"## {chapter.title}"
        yield _wrapped(_linked(chapter.introduction))
        has_sections = any(text.section for text in chapter.rules)
        for text in chapter.rules:
            if text.section:
                yield f"### {text.section}"
            yield from _rule(text, "####" if has_sections else "###")


def _rule(text: RuleText, heading: str) -> Iterator[str]:
    yield f'{heading} <a id="{text.id}"></a>{text.title} (`{text.id}`)'
    for part in text.parts:
        yield from map(_wrapped, _linked(f"**{part.origin.title()}.** {part.text}").split("\n"))
        if part.unclear:
            yield _wrapped(_linked(f"*What was unclear:* {part.unclear} *Why we read it so:* {part.why}"), "> ")


def _linked(text: str) -> str:
    return CITATION.sub(r"[`\1`](#\1)", text)


def _wrapped(text: str, indent: str = "") -> str:
    # A line that began with a number and a full stop would turn into a list.
    glued = textwrap.fill(
        _NUMBER.sub("\0", text), _WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
    return glued.replace("\0", " ")
