"""A lesson is a few steps. Each has something to look at, a question or a challenge."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from seqmnist.lessons.challenge import Challenge
from seqmnist.runs.comparisons import Named
from seqmnist.runs.run import Run
from seqmnist.training.plan import Plan

Chart = Literal[
    "accuracy",
    "training",
    "loss",
    "gradient-norm",
    "by-row",
    "gradient-flow",
    "sample-sizes",
    "drawings",
]


class View(NamedTuple):
    """A link to Draw or Inside."""

    page: Literal["draw", "inside"]
    query: dict[str, str]


@dataclass(frozen=True)
class Step:
    headline: str  # its question, if it has guesses
    before: str = ""
    view: View | None = None
    guesses: list[str] = field(default_factory=list)
    answer: str | None = None
    after: str = ""  # the reason, which shows with the result
    result_view: View | None = None
    runs: Named = field(default_factory=list)
    charts: list[Chart] = field(default_factory=list)
    challenge: Challenge | None = None
    has_wall: bool = False
    repeat: int = 0  # how many earlier steps of its lesson have this headline

    def is_run_by(self, runs: Sequence[Run]) -> bool:
        """Whether these are all its runs, as it describes them now, and unchanged since."""
        plans = [Plan(recipe=recipe) for _, recipe in self.runs]
        return bool(runs) and [run.plan for run in runs] == plans


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: list[Step]


class Place(NamedTuple):
    """A step of a lesson, by the names that links use."""

    lesson: str
    step: int = 1

    @property
    def key(self) -> str:
        """Under which its runs and guesses are stored."""
        return self.lesson if self.step == 1 else f"{self.lesson}/{self.step}"
