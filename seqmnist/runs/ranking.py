"""What a sweep's results amount to, and how sure that is."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean, stdev
from typing import Any

from seqmnist.network.score import HANDFUL
from seqmnist.runs.comparisons import describe, differing
from seqmnist.runs.run import Run

SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Outcome:
    """One combination of settings, over the seeds that have ended."""

    settings: dict[str, Any]
    accuracies: list[float]  # on validation, of the seeds that did not diverge
    diverged: int = 0
    p_value: float | None = None  # of its gap to the best, where both have two seeds or more

    @property
    def mean(self) -> float | None:
        return fmean(self.accuracies) if self.accuracies else None

    @property
    def within_spread(self) -> bool | None:
        return None if self.p_value is None else self.p_value >= SIGNIFICANT

    @property
    def spread(self) -> str:
        return (
            f"{min(self.accuracies):.2%} to {max(self.accuracies):.2%}" if self.accuracies else ""
        )


def swept_settings(runs: Sequence[Run]) -> list[str]:
    stated = runs[0].group.varied if runs[0].group else ()  # format 1 did not store them
    return list(stated) or [name for name in differing(runs) if name != "seed"] or ["cell"]


def ranking(runs: Sequence[Run]) -> list[Outcome]:
    """Runs that were changed on the way are left out. The test set has no say."""
    names, ended = swept_settings(runs), defaultdict(list)
    for run in runs:
        if run.ended and not run.plan.altered:
            ended[tuple(getattr(run.recipe, name) for name in names)].append(run)
    return ranked(
        [
            Outcome(
                dict(zip(names, values, strict=True)),
                [run.result.validation_accuracy for run in repeats if run.result],
                sum(run.status == "diverged" for run in repeats),
            )
            for values, repeats in ended.items()
        ],
        runs[0].recipe.task.validation_count,
    )


def ranked(outcomes: Sequence[Outcome], examples: int) -> list[Outcome]:
    """Those that diverge least come first, and then the most accurate on so many `examples`."""

    def place(one: Outcome) -> tuple[float, float]:
        return one.diverged / (one.diverged + len(one.accuracies)), -(one.mean or 0)

    order = sorted(outcomes, key=place)
    pairs = math.comb(len(order), 2)
    others = [replace(one, p_value=_p_value(order[0], one, pairs, examples)) for one in order[1:]]
    return order[:1] + others


def _p_value(best: Outcome, other: Outcome, pairs: int, examples: int) -> float | None:
    """Welch's t-test. Any two could have been the best and this one, so Bonferroni's correction."""
    if min(len(best.accuracies), len(other.accuracies)) < 2 or other.diverged:
        return None
    from scipy.stats import ttest_ind_from_stats  # slow to import, and only sweeps need it

    def summary(seeds: list[float]) -> tuple[float, float, int]:
        # Seeds that score the same have not shown that they never differ by one example.
        return fmean(seeds), max(stdev(seeds), 1 / examples), len(seeds)

    test = ttest_ind_from_stats(
        *summary(best.accuracies), *summary(other.accuracies), equal_var=False
    )
    return min(float(test.pvalue) * pairs, 1.0)


def _p(value: float) -> str:
    return "p < 0.001" if value < 0.001 else f"p = {value:.2g}"


def against_best(outcome: Outcome) -> str:
    if outcome.diverged:
        return f"{outcome.diverged} of {outcome.diverged + len(outcome.accuracies)} diverged"
    if outcome.p_value is None:
        return "too few seeds to tell"
    return f"{'may be luck' if outcome.within_spread else 'worse'} ({_p(outcome.p_value)})"


def conclusion(runs: Sequence[Run]) -> str:
    outcomes, complete = ranking(runs), all(run.ended or run.plan.altered for run in runs)
    if not complete and len(outcomes) < 2:
        return "Results appear here as the runs end."
    if len(outcomes) < 2:
        return "Too few of its runs are left to compare."
    best, second = outcomes[:2]
    if best.mean is None or best.diverged:
        return "None is best: every setting diverged, with some seeds or all. Try lower rates."
    task = runs[0].recipe.task
    basis = "validation"
    if task.validation_count < HANDFUL:
        basis = f"only {task.validation_count} validation {task.nouns}"
    basis += ", which are also the test" * task.validates_on_the_test
    winner = f"Best {'' if complete else 'so far '}on {basis}: {describe(best.settings)}"
    if second.mean is None or second.diverged:
        return f"{winner}, at {best.mean:.2%}. Every other setting diverged at least once."
    lead = f"{100 * (best.mean - second.mean):.2f} points ahead of {describe(second.settings)}"
    doubt = "With one seed, that may be luck."
    if second.p_value is not None:
        verdict = "may be luck" if second.within_spread else "is unlikely to be luck"
        doubt = f"That {verdict} ({_p(second.p_value)}, by Welch's t-test over the seeds)."
    return f"{winner}, at {best.mean:.2%}, {lead}. {doubt}"
