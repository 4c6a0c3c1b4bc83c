"""A goal to train for, its rules, and the order of those who try."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from seqmnist.links import SetUp
from seqmnist.network.weights import parameter_count
from seqmnist.recipe import SETTINGS, Recipe
from seqmnist.record import Record
from seqmnist.runs.run import Run

Cost = Literal["parameters", "steps", "digits"]
DECIDED_BY: dict[Cost, set[str]] = {
    "parameters": {"units", "cell"},
    "steps": {"steps"},
    "digits": {"train_size"},
}


def _share(given: Any) -> float:
    """0.95, 95 and "95%" are the same."""
    text = str(given).strip().replace(",", ".")
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        raise ValueError('it must be a share, such as "95%"') from None
    return round(number / 100, 10) if text.endswith("%") or number > 1 else number


def cost(what: Cost, recipe: Recipe, steps: int) -> int:
    costs = {"parameters": parameter_count(recipe), "steps": steps, "digits": recipe.training_count}
    return costs[what]


def _called(what: Cost) -> str:
    return "training digits" if what == "digits" else what


class Goal(Record):
    accuracy: Annotated[float, BeforeValidator(_share), Field(ge=0, le=1)]  # on validation
    fewest: Cost | None = None
    at_most: dict[Cost, Annotated[int, Field(ge=1)]] = Field(default_factory=dict)

    def __str__(self) -> str:
        words = [f"Reach {100 * self.accuracy:g}%"]
        words += [f" with the fewest {_called(self.fewest)}"] if self.fewest else []
        words += [f", within {most:,} {_called(what)}" for what, most in self.at_most.items()]
        return "".join(words)


@dataclass(frozen=True)
class Challenge:
    goal: Goal
    start: SetUp
    free: frozenset[str]  # the settings that an entrant may change

    def broken_rules(self, recipe: Recipe, steps: int) -> str:
        wanted, broken = self.start.recipe, []
        if recipe.task != wanted.task:
            return f"Task must be {wanted.task}"
        for what, most in self.goal.at_most.items():
            if (used := cost(what, recipe, steps)) > most:
                broken.append(f"{used:,} {_called(what)} are over the limit of {most:,}")
        for name in recipe.differences(wanted):
            if name not in self.free and name not in recipe.ignored:
                broken.append(
                    f"{SETTINGS[name].title} must be {str(getattr(wanted, name)).lower()}"
                )
        return ". ".join(broken)

    def why_barred(self, run: Run) -> str:
        if run.plan.rate_changes and "learning_rate" not in self.free:
            return "Its learning rate was changed on the way"
        if run.plan.further and "steps" not in self.free:
            return "It was trained further"
        return self.broken_rules(run.recipe, run.step)

    def shortfall(self, run: Run) -> str:
        """Why a run that has been tested misses the goal. Nothing, if it meets it."""
        assert run.validation_accuracy is not None
        if barred := self.why_barred(run):
            return barred
        if run.validation_accuracy < self.goal.accuracy:
            return f"{run.validation_accuracy:.2%} is short of {100 * self.goal.accuracy:g}%"
        return ""

    def cost_of(self, run: Run) -> int:
        return cost(self.goal.fewest or "parameters", run.recipe, run.step)

    @property
    def cost_title(self) -> str:
        return _called(self.goal.fewest or "parameters")

    def ranked(self, runs: Sequence[Run]) -> list[Run]:
        """Those that meet the goal, cheapest first, and then the nearest. The test has no say."""

        def rank(run: Run) -> tuple[bool, int, float, float]:
            misses = bool(self.shortfall(run))
            spent = self.cost_of(run) if self.goal.fewest and not misses else 0
            return misses, spent, -(run.validation_accuracy or 0), run.created.timestamp()

        return sorted((run for run in runs if run.result and not self.why_barred(run)), key=rank)
