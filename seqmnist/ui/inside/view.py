"""A way to look inside, and what it needs of a model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from seqmnist.cells.base.recurrent import Recurrent
from seqmnist.runs.model import Model
from seqmnist.ui.inside.subject import Subject
from seqmnist.ui.state.session import Entry


def carries_a_state(model: Model) -> bool:
    """One of a fixed size, from row to row, so that it can read any number of them."""
    return issubclass(model.run.recipe.kind, Recurrent)


@dataclass(frozen=True)
class View:
    title: str
    show: Callable[[Subject], None]
    needs: tuple[Callable[[Model], bool], ...] = ()
    of_a_layer: bool = False
    of_a_unit: bool = False

    def suits(self, model: Model) -> bool:
        return all(holds(model) for holds in self.needs)


def on_offer(views: Mapping[str, View], model: Model, chosen: Entry[str]) -> dict[str, str]:
    """The titles of those that suit it. If the chosen one does not, the first takes its place."""
    titles = {name: view.title for name, view in views.items() if view.suits(model)}
    if chosen.value not in titles:
        chosen.set(next(iter(titles)))
    return titles
