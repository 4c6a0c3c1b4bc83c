"""A run's learning rate at each step, with all that was changed on the way."""

import math
from itertools import accumulate
from typing import Annotated

from pydantic import Field

from seqmnist.recipe import MAX_STEPS, SETTINGS, Recipe
from seqmnist.record import Record

WARM_UP_SHARE = 0.1

Rate = Annotated[float, Field(ge=SETTINGS["learning_rate"].low, le=SETTINGS["learning_rate"].high)]


class Leg(Record):
    """A stretch of training with a schedule of its own."""

    steps: int = Field(ge=1, le=MAX_STEPS)
    rate: Rate


class RateChange(Record):
    """From this step to the end of its leg, this rate replaces the schedule."""

    step: int = Field(ge=0)
    rate: Rate


class Plan(Record):
    """A recipe and all that was changed on the way: enough to replay a run."""

    recipe: Recipe
    further: tuple[Leg, ...] = ()
    rate_changes: tuple[RateChange, ...] = ()
    generated_anyway: bool = False  # in format 1, generated digits ignored `train_size`

    @property
    def altered(self) -> bool:
        """Whether it is no longer what its recipe says."""
        return bool(self.further or self.rate_changes)

    @property
    def legs(self) -> tuple[Leg, ...]:
        first = Leg.model_construct(steps=self.recipe.steps, rate=self.recipe.learning_rate)
        return (first, *self.further)

    @property
    def leg_ends(self) -> list[int]:
        return list(accumulate(leg.steps for leg in self.legs))

    @property
    def steps(self) -> int:
        return self.recipe.steps + sum(leg.steps for leg in self.further)

    def rate_at(self, step: int) -> float:
        """The rate of the update that takes the run from `step` to `step + 1`."""
        start = 0
        for leg in self.legs:
            if step < start + leg.steps:
                break
            start += leg.steps
        changes = [change for change in self.rate_changes if start <= change.step <= step]
        if changes:
            return changes[-1].rate
        if self.recipe.schedule == "constant":
            return leg.rate
        done, warm_up = step - start, math.ceil(WARM_UP_SHARE * leg.steps)
        if done < warm_up:
            return leg.rate * (done + 1) / warm_up
        return leg.rate * (1 + math.cos(math.pi * (done - warm_up) / (leg.steps - warm_up))) / 2

    def knobs_at(self, step: int) -> tuple[float, ...]:
        """What that update is given as data, in the order that `step.update` takes them."""
        return self.rate_at(step), self.recipe.clip, self.recipe.weight_decay, step + 1

    def with_rate(self, step: int, rate: float) -> "Plan":
        earlier = [change for change in self.rate_changes if change.step < step]
        changes = (*earlier, RateChange(step=step, rate=rate))
        return self.model_copy(update={"rate_changes": changes})

    def extended(self, steps: int) -> "Plan":
        """A further leg, at the rate that was last chosen."""
        rate = self.rate_changes[-1].rate if self.rate_changes else self.recipe.learning_rate
        return self.model_copy(update={"further": (*self.further, Leg(steps=steps, rate=rate))})
