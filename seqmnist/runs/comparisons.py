"""Races and sweeps: the recipes that they run, and what their results amount to."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from statistics import fmean
from typing import Any

from seqmnist.errors import UserError
from seqmnist.network.weights import parameter_count
from seqmnist.recipe import CELLS, SETTINGS, Recipe
from seqmnist.runs.run import Run

MAX_SWEEP_RUNS = 120
_MAX_SWEEP_PARAMETERS = 40_000_000  # every waiting run's checkpoint is in memory

Named = list[tuple[str, Recipe]]


def race(recipe: Recipe, *, equal_parameters: bool) -> Named:
    """The three cells. At equal parameters, each is sized to match the recipe's own count."""
    budget, entrants = parameter_count(recipe), []
    for cell in CELLS:
        units = recipe.units
        if equal_parameters:
            units = min(
                range(1, SETTINGS["units"].high + 1),
                key=lambda n: abs(
                    parameter_count(recipe.model_copy(update={"cell": cell, "units": n})) - budget
                ),
            )
        entrants.append(recipe.changed(cell=cell, units=units))
    return [(entrant.summary(), entrant) for entrant in entrants]


def sweep(recipe: Recipe, axes: Mapping[str, Sequence[Any]], seeds: int) -> Named:
    """Every combination once, then again with the next seed, so that the picture fills early."""
    if not 1 <= len(axes) <= 2 or not axes.keys() <= SETTINGS.keys() - {"seed"}:
        names = ", ".join(name for name in SETTINGS if name != "seed")
        raise UserError(f"A sweep varies one or two of: {names}.")
    count = math.prod(map(len, axes.values())) * seeds
    if seeds < 1 or count > MAX_SWEEP_RUNS:
        raise UserError(f"That is {count:,} runs. A sweep has from 1 to {MAX_SWEEP_RUNS}.")
    combinations = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
    recipes = list(dict.fromkeys(recipe.changed(**settings) for settings in combinations))
    for name in axes:
        if len({getattr(one, name) for one in recipes}) < 2:
            raise UserError(f"Give {name} at least two different values, with commas between.")
    if sum(map(parameter_count, recipes)) * seeds > _MAX_SWEEP_PARAMETERS:
        raise UserError(f"A sweep's networks may hold {_MAX_SWEEP_PARAMETERS:,} parameters in all.")
    seeded = [one.changed(seed=recipe.seed + repeat) for repeat in range(seeds) for one in recipes]
    return [(describe({n: getattr(one, n) for n in (*axes, "seed")}), one) for one in seeded]


def split_values(text: str) -> list[str]:
    """A list as typed. Between semicolons, a comma is a decimal one: 0,01; 0,1"""
    thousands = re.search(r"(?<![\d.])[1-9]\d?,\d{3}(?!\d)", text) and re.search(
        r"[ ;]", text.strip()
    )
    mixed = ";" not in text and re.search(r"\d,0\d|(?<![\d.])0,\d+\s*,?\s+\d", text)
    if thousands or mixed:
        raise UserError(
            f"A comma in {text.strip()[:40]!r} may be part of a number. Write numbers like "
            "0.01 and 1000, with commas between them."
        )
    return (
        (text.replace(",", ".").replace(";", " ") if ";" in text else text.replace(",", " "))
        .lower()
        .split()
    )


def describe(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{SETTINGS[name].title.lower()} {value}" for name, value in settings.items())


def differing(runs: Sequence[Run]) -> list[str]:
    return [name for name in SETTINGS if len({getattr(run.recipe, name) for run in runs}) > 1]


def groups_of(runs: Sequence[Run], kind: str, lesson: str = "") -> dict[str, list[Run]]:
    """From runs newest first: groups newest first, each with its runs in their own order."""
    groups: dict[str, list[Run]] = defaultdict(list)
    for run in runs:
        if run.group and (run.group.kind, run.group.lesson) == (kind, lesson):
            groups[run.group.id].insert(0, run)
    return dict(groups)


@dataclass(frozen=True)
class Outcome:
    """One combination of settings, over the seeds that have ended."""

    settings: dict[str, Any]
    accuracies: list[float]  # on validation; a run that diverged counts with its last
    diverged: int

    @property
    def mean(self) -> float:
        return fmean(self.accuracies)


def swept_settings(runs: Sequence[Run]) -> list[str]:
    return [name for name in differing(runs) if name != "seed"] or ["cell"]


def ranking(runs: Sequence[Run]) -> list[Outcome]:
    """Best validation accuracy first. The test set has no say."""
    names, ended = swept_settings(runs), defaultdict(list)
    for run in runs:
        if run.status in ("finished", "diverged"):
            ended[tuple(getattr(run.recipe, name) for name in names)].append(run)
    outcomes = [
        Outcome(
            dict(zip(names, values, strict=True)),
            [run.validation_accuracy or 0.0 for run in repeats],
            sum(run.status == "diverged" for run in repeats),
        )
        for values, repeats in ended.items()
    ]
    return sorted(outcomes, key=lambda outcome: -outcome.mean)


def within_spread(best: Outcome, other: Outcome) -> bool | None:
    """Whether their ranges over seeds overlap. None if either has too few seeds to tell."""
    if min(len(best.accuracies), len(other.accuracies)) < 2:
        return None
    return max(other.accuracies) >= min(best.accuracies)


def conclusion(outcomes: Sequence[Outcome]) -> str:
    if len(outcomes) < 2:
        return "Results appear here as the runs end."
    best, second = outcomes[:2]
    lead = f"{100 * (best.mean - second.mean):.2f} points ahead of {describe(second.settings)}"
    doubt = {
        None: "With one seed, that may be luck.",
        True: "That is within the spread across seeds, so it may be luck.",
        False: "That is beyond the spread across seeds.",
    }[within_spread(best, second)]
    return f"Best on validation: {describe(best.settings)}, at {best.mean:.2%}, {lead}. {doubt}"
