"""Races and sweeps: the recipes that they run, and how their runs differ."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from itertools import product
from typing import Any

from seqmnist.cells import CELLS
from seqmnist.errors import UserError, listed
from seqmnist.links import SetUp
from seqmnist.network.weights import parameter_count
from seqmnist.presets import preset_for
from seqmnist.recipe import SETTINGS, Recipe
from seqmnist.runs.run import Run
from seqmnist.setting import SettingError

MAX_SWEEP_RUNS = 120
_SHORTFALL = 0.03  # of the parameters, that still counts as equal
_MAX_SWEEP_PARAMETERS = 40_000_000  # every waiting run's checkpoint is in memory

Named = list[tuple[str, Recipe]]


def race(recipe: Recipe, cells: Sequence[str], *, equal_parameters: bool) -> Named:
    """At equal parameters, each cell is sized to match the recipe's own count."""
    entrants = [
        recipe.changed(
            cell=cell, units=_matching_units(recipe, cell) if equal_parameters else recipe.units
        )
        for cell in cells
    ]
    return [(entrant.name(), entrant) for entrant in entrants]


def _matching_units(recipe: Recipe, cell: str) -> int:
    def excess(units: int) -> int:
        sized = recipe.model_copy(update={"cell": cell, "units": units})
        return parameter_count(sized) - parameter_count(recipe)

    most = SETTINGS["units"].high
    if excess(most) < -_SHORTFALL * (wanted := parameter_count(recipe)):
        raise UserError(
            f"{CELLS[cell].title} cannot have {wanted:,} parameters: with {most} units, the most "
            f"allowed, it has {wanted + excess(most):,}. Leave it out, or choose fewer units or "
            "more layers on Train."
        )
    enough = 1 + bisect_left(range(1, most), 0, key=excess)
    return min((max(enough - 1, 1), enough), key=lambda units: abs(excess(units)))


def sweep(recipe: Recipe, axes: Mapping[str, Sequence[Any]], seeds: int) -> Named:
    """Every combination once, then again with the next seed, so that the picture fills early."""
    if not 1 <= len(axes) <= 2 or "seed" in axes:
        raise UserError("A sweep varies one or two settings, other than the seed.")
    if "task" in axes:
        raise UserError("A sweep cannot vary the task: their accuracies measure different things.")
    if not all(axes.values()):
        raise UserError("A sweep needs two different values, with a comma between.")
    count = math.prod(map(len, axes.values())) * seeds
    if seeds < 1 or count > MAX_SWEEP_RUNS:
        raise UserError(f"That is {count:,} runs. A sweep has from 1 to {MAX_SWEEP_RUNS}.")
    combinations = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
    recipes = list(dict.fromkeys(recipe.changed(**settings) for settings in combinations))
    for name in axes:
        if len({getattr(one, name) for one in recipes}) < 2:
            raise SettingError(SETTINGS[name], "needs two different values, with a comma between.")
        if reasons := [one.ignored[name] for one in recipes if name in one.ignored]:
            some = " to some of these runs" * (len(reasons) < len(recipes))
            why = listed(dict.fromkeys(reasons), "and")
            raise SettingError(SETTINGS[name], f"would make no difference{some}: {why}.")
    if sum(map(parameter_count, recipes)) * seeds > _MAX_SWEEP_PARAMETERS:
        raise UserError(f"A sweep's networks may hold {_MAX_SWEEP_PARAMETERS:,} parameters in all.")
    seeded = [one.changed(seed=recipe.seed + repeat) for repeat in range(seeds) for one in recipes]
    return [(describe({n: getattr(one, n) for n in (*axes, "seed")}), one) for one in seeded]


def describe(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{SETTINGS[name].title.lower()} {value}" for name, value in settings.items())


def changes_to_preset(set_up: SetUp, left_out: Container[str]) -> str:
    differences = set_up.recipe.differences(preset_for(set_up.recipe.task, set_up.preset))
    return describe({name: value for name, value in differences.items() if name not in left_out})


def differing(runs: Sequence[Run]) -> list[str]:
    """The settings that are not the same in all, leaving out any that none of them uses."""
    used = [name for name in SETTINGS if not all(name in run.recipe.ignored for run in runs)]
    return [name for name in used if len({getattr(run.recipe, name) for run in runs}) > 1]


def history(run: Run) -> str:
    """What was done to a run that its recipe does not tell."""
    plan = run.plan
    parts = ["generated digits mixed in"] * plan.generated_anyway
    parts += [f"rate {change.rate:g} from step {change.step:,}" for change in plan.rate_changes]
    parts += [f"{leg.steps:,} further steps" for leg in plan.further]
    if not run.active and run.step < plan.steps:
        parts.append(f"{run.status}, with the weights of step {run.step:,}")
    return "; ".join(parts)


def flaws(runs: Sequence[Run]) -> str:
    """What has become of a group's runs since it began, that spoils the comparison."""
    size = runs[0].group.size if runs[0].group else 0
    counts = {"deleted": size - len(runs)}
    counts["trained further or given a new rate"] = sum(run.plan.altered for run in runs)
    found = [f"{n} {'was' if n == 1 else 'were'} {what}" for what, n in counts.items() if n > 0]
    return f"Of its {size or len(runs)} runs, {' and '.join(found)}." if found else ""


def groups_of(runs: Sequence[Run], kind: str, lesson: str = "") -> dict[str, list[Run]]:
    """From runs newest first: groups newest first, each with its runs in their own order."""
    groups: dict[str, list[Run]] = defaultdict(list)
    for run in runs:
        if run.group and (run.group.kind, run.group.lesson) == (kind, lesson):
            groups[run.group.id].insert(0, run)
    return dict(groups)
