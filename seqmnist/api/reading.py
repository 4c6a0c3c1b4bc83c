"""What a model made of one image."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from seqmnist.api.frames import iframe
from seqmnist.api.inputs import Prepared
from seqmnist.arrays import Array
from seqmnist.export.page import reading_page
from seqmnist.network.number import Number
from seqmnist.network.trace import Trace, read, read_rows
from seqmnist.network.verdict import Verdict
from seqmnist.runs.judge import judge
from seqmnist.runs.model import Model
from seqmnist.scenes.answers import Answer, number_answer, trace_answer
from seqmnist.scenes.number import number_scene
from seqmnist.scenes.read_out import found_in
from seqmnist.scenes.reading import reading_scene

_HEIGHT = 620


@dataclass(frozen=True, eq=False)
class Reading:
    """A step is one row that was read. In a notebook, this shows as the player."""

    label: str
    confidence: float
    unsure: bool  # it is torn between two answers, or this may not be what it reads at all
    image: Array = field(repr=False)  # as the network saw it, in 0-1
    _model: Model = field(repr=False)
    _trace: Trace = field(repr=False)
    _answer: Answer = field(repr=False)

    @property
    def probabilities(self) -> Array:
        """(steps, classes)"""
        return self._trace.probabilities[:, 0]

    @property
    def hidden(self) -> Array:
        """The top layer's hidden state: (steps, units)."""
        return self.layers[-1]["hidden"]

    @property
    def gates(self) -> Mapping[str, Array]:
        """The top layer's, as (steps, units), under names such as "forget_gate"."""
        return {name: values for name, values in self.layers[-1].items() if name.endswith("_gate")}

    @property
    def layers(self) -> tuple[Mapping[str, Array], ...]:
        """From the first up: each one's "hidden", its gates, and what else its cell shows."""
        kind = self._model.run.recipe.kind
        names = {name: name for name in kind.tapes()}
        names |= {name: gate.title.lower().replace(" ", "_") for name, gate in kind.gates.items()}
        return tuple(
            {name: getattr(steps, own)[:, 0] for own, name in names.items()}
            for steps in self._trace.layers
        )

    def _repr_html_(self) -> str:
        model, trace = self._model, self._trace
        if model.task.any_length:
            scene = number_scene(model, self.image, trace, Number.of(self.probabilities))
        elif model.run.recipe.is_recurrent:
            scene = reading_scene(
                model, self.image, trace, {"found": found_in(model.network, trace)}
            )
        else:
            scene = reading_scene(model, self.image, trace, None)
        title = f"{model.run.title} reads {self.label}"
        return iframe(reading_page(title, scene, self._answer), title, _HEIGHT)


def reading_of(model: Model, given: Prepared) -> Reading:
    if model.task.any_length:
        trace = read_rows(model.network, given.image.T[:, None])
        number = Number.of(trace.probabilities[:, 0])
        answer, confidence = number_answer(number), number.confidence
    else:
        trace = read(model.network, given.image)
        judged = given.line and judge([given.line])[0]
        doubted = bool(judged and (judged.may_be_no_digit or judged.is_several))
        answer = trace_answer(model.run.recipe, trace, doubted=doubted, is_drawn=given.is_drawn)
        confidence = Verdict.of(trace.probabilities[:, 0]).confidence
    return Reading(answer.answer, confidence, answer.is_unsure, given.image, model, trace, answer)
