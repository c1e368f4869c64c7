"""Lengths and counts, as messages write them."""


def inches(distance: float, places: int = 2) -> str:
    return f'{round(distance, places) + 0.0:g}"'


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
