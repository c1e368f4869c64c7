"""Ways to spoil a good file. The suite's run is short and fixed; `FUZZ=5000 pytest tests/fuzz` tries new cases."""

import copy
import os

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

_LONG = int(os.environ.get("FUZZ", 0))
fuzzing = settings(
    max_examples=_LONG or 40,
    derandomize=not _LONG,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],
)

_ODD_NUMBERS = [0, -1, 1, 2, 3, 7, 0.5, -0.0, 1e-9, 200, 201, 240, 1e4, 2**31, 2**63 - 1, -(2**63), 1e308]
_ODD_WORDS = ["", " ", "\0", "\n", "red", "blue", "<script>", " ground 0", "../x", "é中😀", "x" * 3_000, "{0}%s"]
junk = st.recursive(
    st.sampled_from([*_ODD_NUMBERS, *_ODD_WORDS, True, False]) | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)


def _places(data):
    """Every (container, key) within the data."""
    if isinstance(data, dict | list):
        for key in list(data) if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from _places(data[key])


@st.composite
def spoiled(draw, data, nothing=()):
    """The data with a few changes, most of them plausible enough to get past a check of types."""
    data, rng = copy.deepcopy(data), draw(st.randoms(use_true_random=True))
    for _ in range(rng.choice([1, 1, 1, 2, 4])):
        if not (places := list(_places(data))):
            break
        # By name first, or nearly every change would fall on a coordinate.
        name = rng.choice(sorted({key if isinstance(key, str) else "" for _, key in places}))
        namesakes = [(parent, key) for parent, key in places if (key if isinstance(key, str) else "") == name]
        parent, key = rng.choice(namesakes)
        old = parent[key]
        if isinstance(old, list) and old and rng.random() < 0.6:
            parent, key = old, rng.randrange(len(old))
            old = parent[key]
        alike = [other[each] for other, each in rng.choice([places, namesakes]) if type(other[each]) is type(old)]
        way = rng.choice(["drop", "junk", "borrow", "borrow", "nudge", "nudge"])
        if way == "drop":
            del parent[key]
        elif way == "junk":
            parent[key] = draw(junk | st.sampled_from([[], *nothing]))
        elif way == "borrow" and alike:
            parent[key] = copy.deepcopy(rng.choice(alike))
        else:
            parent[key] = _nudged(old, rng)
    return data


def _nudged(value, rng):
    match value:
        case bool():
            return not value
        case int() | float():
            return rng.choice([value + 1, value - 1, -value, type(value)(rng.choice(_ODD_NUMBERS))])
        case str():
            return rng.choice([value.upper(), *_ODD_WORDS])
        case list():
            return rng.choice([value[::-1], value + copy.deepcopy(value), value[:1], []])
    return {}


@st.composite
def garbled(draw, data):
    """The bytes with a stretch cut out, repeated or overwritten."""
    start = draw(st.integers(0, len(data)))
    end = min(len(data), start + draw(st.sampled_from([0, 1, 1, 5, 200, len(data)])))
    return data[:start] + draw(st.binary(max_size=4) | st.just(data[start:end] * 2)) + data[end:]
