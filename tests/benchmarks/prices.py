"""Fits the weights of the suggested price to the bundled profiles' points: `python -m tests.benchmarks.prices`."""

import numpy as np

from game.content.pricing import WEIGHTS, measures
from game.content.scale import bundled_profiles

# A few dozen profiles cannot settle a dozen weights, so each is drawn towards a first guess. By Lanchester's square
# law, worth goes as the root of harm times toughness.
GUESSES = {"harm": 0.5, "share_at_range": 0.1, "toughness": 0.5, "pace": 0.3, "initiative": 0.03, "nerve": 0.1}
GUESSES |= {"unhindered": 0.05, "abilities": 0.06}


def fit():
    profiles = bundled_profiles()
    rows = np.array([[measures(profile)[name] for name in WEIGHTS] for profile in profiles], dtype=float)
    points = np.log([profile.points for profile in profiles])
    pulls = np.diag([0.5 / GUESSES[name] if name in GUESSES else 0.01 for name in WEIGHTS])
    guesses = np.array([GUESSES.get(name, 0.0) for name in WEIGHTS])
    weights = np.linalg.lstsq(np.vstack([rows, pulls]), np.concatenate([points, pulls @ guesses]))[0]
    return dict(zip(WEIGHTS, weights.round(3).tolist(), strict=True)), np.exp(abs(rows @ weights - points)) - 1


if __name__ == "__main__":
    weights, errors = fit()
    print(f"WEIGHTS = {weights}")
    print(f"Off by {np.median(errors):.0%} at the median, and {errors.max():.0%} at worst, on {len(errors)} profiles.")
