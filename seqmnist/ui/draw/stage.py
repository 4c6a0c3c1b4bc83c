"""Which of Draw's views suits the model and what is in hand."""

from collections.abc import Callable, Sequence
from functools import partial

from seqmnist.runs.model import Model
from seqmnist.scenes.number import HEADLINE as NUMBER_HEADLINE
from seqmnist.scenes.reading import headline
from seqmnist.scenes.writing import HEADLINE as WRITING_HEADLINE
from seqmnist.tasks import DIGITS, NUMBERS, WRITING
from seqmnist.tasks.task import Task
from seqmnist.ui.draw import number, reading, side_by_side, writing
from seqmnist.ui.state.held import InHand
from seqmnist.ui.state.person import desk


def task_and_reader(model: Model) -> tuple[Task, Model | None]:
    """Whose examples are drawn. A writer is given digits, and reads none."""
    return (DIGITS, None) if model.task == WRITING else (model.task, model)


def stage_for(
    model: Model, each_cell: Sequence[Model], shown: InHand
) -> tuple[str, Callable[[InHand], None]]:
    """Its headline, and what shows it."""
    if model.task == WRITING:
        return WRITING_HEADLINE, partial(writing.show, model)
    if model.task == NUMBERS:
        return NUMBER_HEADLINE, partial(number.show, model, handed_over=False)
    if shown.is_number:
        number_reader = desk().best_shipped(NUMBERS)
        return NUMBER_HEADLINE, partial(number.show, number_reader, handed_over=True)
    if each_cell:
        return side_by_side.HEADLINE, partial(side_by_side.show, each_cell)
    return headline(model), partial(reading.show, model)
