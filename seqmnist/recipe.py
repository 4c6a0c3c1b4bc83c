"""Every hyperparameter, with its range and help text.

Widgets, command-line flags, links and stored runs all derive from `Recipe`.
"""

import re
from contextlib import suppress
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from seqmnist.cells import CELLS
from seqmnist.cells.base.cell import Cell
from seqmnist.cells.base.recurrent import Recurrent
from seqmnist.errors import UserError, first_problem, listed
from seqmnist.sets.labelled import LIMITS
from seqmnist.setting import Setting
from seqmnist.tasks import DIGITS, TASKS
from seqmnist.tasks.own import OwnData
from seqmnist.tasks.stored import NamedTask, task_named
from seqmnist.tasks.task import Sorting, Task

if TYPE_CHECKING:
    CellName = str
else:
    CellName = Literal[tuple(CELLS)]
Activation = Literal["tanh", "relu"]
Optimizer = Literal["adam", "rmsprop", "sgd"]
Order = Literal["down", "up", "columns", "shuffled"]

_MOST_EXAMPLES = max(task.training_count for task in TASKS.values())
MAX_STEPS = 1_000_000
# Backpropagation keeps every state of a batch. This many take about 1 GB in an LSTM.
MAX_STATES = 30_000_000
_CELLS_SETTINGS = {name for kind in CELLS.values() for name in kind.own_settings()}
# These decide the starting weights, and nothing after.
START_SETTINGS = {"init", *(name for kind in CELLS.values() for name in kind.start_settings)}


def settings_lacked(cell: str, task: Task) -> set[str]:
    """Those that other cells have and this one has not, and those that the task decides."""
    return _CELLS_SETTINGS.difference(CELLS[cell].own_settings()).union(task.fixed)


def suiting_cells(task: Task) -> list[str]:
    """Only a state of fixed size can go on past the length that it was trained on."""
    return [n for n, kind in CELLS.items() if issubclass(kind, Recurrent) or not task.any_length]


def _setting(default: Any, title: str, help_text: str, **more: Any) -> Any:
    """A number also has its limits, and the `examples` that Sweep suggests."""
    return Field(default, title=title, description=help_text, **more)


class Recipe(BaseModel):
    """Everything that decides a run's weights. The defaults are the `quick` preset."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    task: NamedTask = _setting(
        DIGITS,
        "Task",
        "What it learns: to read one digit, to read a whole number, or to write digits.",
        json_schema_extra={"enum": list(TASKS)},
    )
    cell: CellName = _setting(
        "gru", "Cell", "How the network carries what it has read from row to row."
    )
    units: int = _setting(
        64,
        "Units",
        "How many numbers a layer gives for each row: a recurrent cell's hidden state.",
        ge=1,
        le=512,
        examples=[16, 32, 64],
    )
    learning_rate: float = _setting(
        0.015,
        "Learning rate",
        "How far each step moves the weights.",
        ge=1e-6,
        le=100,
        examples=[0.001, 0.01, 0.1],
    )
    batch_size: int = _setting(
        64,
        "Batch size",
        "How many digits each step learns from.",
        ge=1,
        le=1024,
        examples=[16, 64, 256],
    )
    steps: int = _setting(
        1600,
        "Steps",
        "How many times the weights are updated.",
        ge=1,
        le=MAX_STEPS,
        examples=[100, 300, 1000],
    )
    layers: int = _setting(
        1,
        "Layers",
        "Each further layer reads the numbers that the one below gives.",
        ge=1,
        le=4,
        examples=[1, 2],
    )
    optimizer: Optimizer = _setting(
        "adam",
        "Optimizer",
        "The rule that turns gradients into steps. SGD has momentum 0.9, and does best with "
        "a rate near 0.1 and no weight decay.",
    )
    schedule: Literal["cosine", "constant"] = _setting(
        "cosine",
        "Schedule",
        "Cosine raises the rate over the first tenth of the steps, then eases it to zero.",
    )
    clip: float = _setting(
        1.0,
        "Gradient clipping",
        "A gradient longer than this is shortened to it. 0 turns clipping off.",
        ge=0,
        le=100,
        examples=[0, 1],
    )
    dropout: float = _setting(
        0.0,
        "Dropout",
        "The share of each layer's outputs hidden from the next while training.",
        ge=0,
        le=0.9,
        examples=[0, 0.2, 0.5],
    )
    weight_decay: float = _setting(
        0.06,
        "Weight decay",
        "Each step shrinks the weights by this share of the learning rate.",
        ge=0,
        le=1,
        examples=[0, 0.1],
    )
    activation: Activation = _setting(
        "tanh", "Activation", "tanh keeps the state within ±1. ReLU has no upper bound."
    )
    projection: int = _setting(
        0,
        "Input projection",
        "A linear layer turns each row into this many numbers first. 0 feeds the pixels in.",
        ge=0,
        le=512,
        examples=[0, 32],
    )
    forget_bias: float = _setting(
        1.0,
        "Forget bias",
        "The forget gate's starting bias. Higher starts out remembering more.",
        ge=-5,
        le=10,
        examples=[0, 1, 3],
    )
    gate_start: Literal["keras", "spread"] = _setting(
        "keras",
        "Gate start",
        "How the gate that keeps the old state starts out. keras: part shut, in every unit alike. "
        "spread: mostly open, so that the units remember for anything from one row to all.",
    )
    heads: int = _setting(
        4,
        "Heads",
        "How many searches of the earlier rows run side by side. They share the units equally.",
        ge=1,
        le=8,
        examples=[1, 2, 4],
    )
    init: Literal["keras", "normal-head", "normal-ends"] = _setting(
        "keras",
        "Initialisation",
        "Starting weights. keras: Glorot, but any recurrent weights are orthogonal. normal-head: "
        "a Glorot cell and an N(0, 1) head. normal-ends: N(0, 1) projection too, with biases 0.1.",
    )
    shuffle: bool = _setting(
        True, "Shuffling", "Take the digits in a new order each epoch, not in file order."
    )
    augment: bool = _setting(
        True,
        "Augmentation",
        "Tilt, stretch and bend each digit, unless it is not handwriting: then only shift it. "
        "With all of MNIST, also add generated ones in styles that it lacks, such as a crossed 7.",
    )
    distortion: float = _setting(
        0.6,
        "Distortion",
        "How strongly augmentation bends the digits.",
        ge=0,
        le=2,
        examples=[0, 0.6, 1.2],
    )
    loss_at: Literal["every", "last"] = _setting(
        "every",
        "Loss at",
        "Grade the guess after every row, or only the last. Ungraded guesses mean little.",
    )
    order: Order = _setting(
        "down",
        "Reading order",
        "Rows from the top, rows from the bottom, columns, or rows in one fixed shuffle.",
    )
    delay: int = _setting(
        0,
        "Delay",
        "Extra rows between the digit and the answer: a test of memory.",
        ge=0,
        le=100,
        examples=[0, 10, 20],
    )
    noise: float = _setting(
        0.0,
        "Noise",
        "The share of pixels lit at random in the delay's rows, which are otherwise blank.",
        ge=0,
        le=1,
        examples=[0, 0.05, 0.2],
    )
    train_size: int = _setting(
        _MOST_EXAMPLES,
        "Training digits",
        "How many digits it may learn from. Few are soon learnt by heart.",
        ge=10,
        le=LIMITS.pictures,
        examples=[300, 3000, 55000],
    )
    seed: int = _setting(
        0,
        "Seed",
        "Fixes the starting weights and the batches: the same seed gives the same run.",
        ge=0,
        le=2**32 - 1,
    )

    @model_validator(mode="before")
    @classmethod
    def _as_the_task_needs(cls, values: Any) -> Any:
        with suppress(ValueError, AttributeError):  # which the fields then report
            return values | task_named(values.get("task", DIGITS)).fixed
        return values

    @model_validator(mode="after")
    def _suits_its_task(self) -> Self:
        if self.cell not in (suiting := suiting_cells(self.task)):
            raise ValueError(
                f"{self.kind.title} reads no more than it was trained on, and {self.task.nouns} "
                f"have any length. Choose {listed(CELLS[name].title for name in suiting)}"
            )
        if self.train_size > (most := max(self.task.training_count, _MOST_EXAMPLES)):
            raise ValueError(f"train_size must be at most {most:,}, not {self.train_size}")
        return self

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        states = self.batch_size * self.states_each
        if states > MAX_STATES:
            raise ValueError(
                f"A batch would keep {states:,} states for this {self.summary()}, and the limit "
                f"is {MAX_STATES:,}. Try a smaller batch"
            )
        return self

    @property
    def lines(self) -> int:
        """How many rows a picture is cut into. They may be its columns."""
        return self.task.width if self.order == "columns" else self.task.height

    @property
    def line(self) -> str:
        """What one of those is called."""
        return "column" if self.order == "columns" else "row"

    @property
    def row_width(self) -> int:
        return self.task.height if self.order == "columns" else self.task.width

    @property
    def training_count(self) -> int:
        return min(self.train_size, self.task.training_count)

    def epochs(self, steps: int) -> float:
        return steps * self.batch_size / self.training_count

    @property
    def length(self) -> int:
        """How many rows the network reads before it answers."""
        return self.lines + self.delay

    @property
    def answer_rows(self) -> int:
        """How many of the last rows' guesses make up its answer."""
        return 1 if isinstance(self.task, Sorting) else self.length

    @property
    def kind(self) -> type[Cell]:
        return CELLS[self.cell]

    @property
    def is_recurrent(self) -> bool:
        """Whether it carries a state of fixed size from row to row, and so reads any number."""
        return issubclass(self.kind, Recurrent)

    @property
    def cells(self) -> list[Cell]:
        """One for each layer, from the first."""
        own = {name: getattr(self, name) for name in self.kind.own_settings()}
        inputs = [self.projection or self.row_width, *[self.units] * (self.layers - 1)]
        return [
            self.kind(count, self.units, self.length, layer == 0, self.init, **own)
            for layer, count in enumerate(inputs)
        ]

    @property
    def states_each(self) -> int:
        """What backpropagation keeps of one sequence."""
        return self.length * sum(cell.footprint for cell in self.cells)

    @property
    def lacked(self) -> set[str]:
        return settings_lacked(self.cell, self.task)

    @property
    def ignored(self) -> dict[str, str]:
        """The settings that make no difference to this recipe, each with the reason."""
        reasons = dict.fromkeys(self.lacked, f"the {self.kind.title} cell has no such setting")
        reasons |= dict.fromkeys(self.task.fixed, f"the {self.task} task decides it")
        if not self.augment:
            reasons["distortion"] = "augmentation is off"
        if not self.delay:
            reasons.setdefault("noise", "there is no delay")
        if self.gate_start == "spread":
            reasons.setdefault("forget_bias", "the gates start spread")
        return reasons

    def changed(self, /, **settings: Any) -> "Recipe":
        """A copy with other settings, which may still be the text that a user typed."""
        values = {(one := setting_named(name)).name: _read(one, v) for name, v in settings.items()}
        own = {name: value for name, value in self if name not in self.task.fixed}
        try:
            return Recipe.model_validate(own | values)
        except ValidationError as error:
            raise UserError(f"{first_problem(error)}.") from None

    def differences(self, other: "Recipe") -> dict[str, Any]:
        """This recipe's settings that the other does not share."""
        return {
            name: value
            for name in SETTINGS
            if (value := getattr(self, name)) != getattr(other, name)
        }

    def name(self, data: str = "") -> str:
        """What a run of it is called, until it is given another name."""
        if isinstance(self.task, OwnData):
            return f"{self.summary()}: {data or self.task.title}"
        return self.summary() + f", {self.task}" * (not isinstance(self.task, Sorting))

    def summary(self) -> str:
        size = f"{self.layers} × {self.units}" if self.layers > 1 else str(self.units)
        return f"{self.kind.title} {size}"


SETTINGS = {name: Setting.of(name, field) for name, field in Recipe.model_fields.items()}


def _read(setting: Setting, given: object) -> Any:
    """A set of the user's own is no listed choice, and no text can name it."""
    return given if setting.name == "task" and isinstance(given, OwnData) else setting.read(given)


def setting_named(name: str) -> Setting:
    """`learning_rate`, `learning-rate` and `Learning rate` are one name."""
    if found := SETTINGS.get(re.sub(r"[- ]", "_", name.strip().lower())):
        return found
    likely = get_close_matches(name, SETTINGS, 1) or SETTINGS
    raise UserError(f"There is no setting {name[:40]!r}. Try {listed(likely)}.")
