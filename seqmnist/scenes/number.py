"""A number read from left to right: its columns, the state, and the digits as they come out."""

from seqmnist.arrays import Array
from seqmnist.network.number import Number
from seqmnist.network.trace import Trace
from seqmnist.runs.model import Model
from seqmnist.scenes.panels import Panel, loop_panel, tape_panel, top_state_panel
from seqmnist.scenes.scene import Scene, guide, scene

HEADLINE = "A recurrent network can read a number of any length, one column at a time"
_GUIDE = (
    "The number is never cut into digits. The **hidden state** gathers each digit as its columns "
    "go by. Once a digit has passed, the network names it, and is ready for the next."
)
_PACE = 2.5


def _lanes(model: Model, trace: Trace, number: Number) -> list[Panel]:
    """Time runs across these, as it does across the writing."""
    pairs = zip(number.columns, number.digits, strict=True)
    calls = [{"column": at, "label": one.best} for at, one in pairs]
    calls += [{"column": at, "label": model.task.classes.index("?")} for at in number.other_marks]
    lanes = [
        tape_panel("ink", "The columns", trace.rows[:, 0]),
        top_state_panel(model, trace),
        tape_panel("said", "What it says", trace.probabilities[:, 0], calls=calls),
    ]
    return [one | {"kind": "lane"} for one in lanes]


def number_scene(model: Model, image: Array | None, trace: Trace, number: Number) -> Scene:
    return scene(
        [_lanes(model, trace, number)],
        lead=[loop_panel(model, trace, "It says"), guide(_GUIDE)],
        reading=image,
        recipe=model.run.recipe,
        rest=max(number.columns, default=len(trace.rows) - 1),
        plays=True,
        pace=_PACE,
    )
