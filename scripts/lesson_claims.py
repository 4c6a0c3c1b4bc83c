"""What each shipped lesson claims, as figures that must lie in a range.

A step with runs is checked on those. Any other is checked on the ready-made models that it shows,
where the seed picks the examples, the starting weights or the luck.
"""

from collections.abc import Callable
from statistics import fmean, median
from typing import NamedTuple

import numpy as np

from seqmnist.arrays import Array
from seqmnist.data.examples import Examples
from seqmnist.figures.lessons import sample_figures
from seqmnist.ink.line import Line
from seqmnist.ink.tracing import as_number
from seqmnist.lessons.lesson import Place, Step
from seqmnist.lessons.stored import Outcome
from seqmnist.network.experiments import (
    drawing_accuracy,
    mean_gradient_flow,
    restarted,
    with_extra_rows,
)
from seqmnist.network.gradients import state_gradients
from seqmnist.network.read_out import read_out
from seqmnist.network.score import accuracy_interval
from seqmnist.network.sequence import as_sequence
from seqmnist.network.trace import UNTOUCHED, Tampering, read, reader, row_probabilities
from seqmnist.network.weights import Network, parameter_count, untrained
from seqmnist.recipe import Recipe
from seqmnist.runs.judge import answers, judge
from seqmnist.runs.run import Run
from seqmnist.runs.shipped import shipped
from seqmnist.tasks import DIGITS, NUMBERS
from seqmnist.tasks.numbers import spoken, written
from seqmnist.tasks.writing import TEMPERATURE, finished, no_tops

# What is claimed, the figure behind it, and the range in which that must lie.
Claims = list[tuple[str, float, float, float]]
ANY = float("inf")


class Model(NamedTuple):
    run: Run
    outcome: Outcome

    @property
    def network(self) -> Network:
        return self.outcome.network_of(self.run)


def validation(model: Model) -> float:
    return model.run.validation_accuracy or 0.0


def after_row(model: Model, row: int) -> float:
    assert model.run.score
    return model.run.score.row_accuracy[row - 1]


def some_digits(seed: int) -> Examples:
    return DIGITS.testing()[300 * seed : 300 * (seed + 1)]


def accuracy(name: str, seed: int, tampering: Tampering = UNTOUCHED, blank: int = 0) -> float:
    network, digits = shipped(name).network, some_digits(seed)
    rows = with_extra_rows(as_sequence(digits.images, network.recipe), blank, noisy=False)
    guesses = row_probabilities(network, rows, tampering)[-1].argmax(axis=-1)
    return float(np.mean(guesses == digits.labels))


def reaching_row_1(name: str, seed: int, scale: float = 1, bias: float | None = None) -> float:
    network = restarted(shipped(name).run.recipe.changed(seed=seed), scale, bias)
    image = DIGITS.testing().images[DIGITS.first_shown + seed]
    return float(state_gradients(network, read(network, image))[-1, 0])


def shared_weights(_: int) -> Claims:
    recipe = shipped("small").run.recipe
    return [
        ("it has 6,282 weights", parameter_count(recipe), 6282, 6282),
        ("and as many for 56 rows", parameter_count(recipe.changed(delay=28)), 6282, 6282),
    ]


def order(down: Model, up: Model, shuffled: Model) -> Claims:
    return [
        ("all three learn", min(map(validation, (down, up, shuffled))), 0.93, 1),
        ("the shuffle costs a few points", validation(down) - validation(shuffled), 0.015, 0.04),
    ]


def memory(_: int) -> Claims:
    before, after = read_out(shipped("lstm").at_step(0)), read_out(shipped("lstm").network)
    return [
        ("trained, it holds more of the class", after.identity[-1] - before.identity[-1], 0.05, 1),
        ("and less handwriting", before.handwriting[-1] - after.handwriting[-1], 0.05, 1),
    ]


def few_units(two: Model, four: Model, sixteen: Model, many: Model) -> Claims:
    return [
        ("2 and 4 fall short of 90%", max(validation(two), validation(four)), 0, 0.8),
        ("16 and 64 pass it", min(validation(sixteen), validation(many)), 0.9, 1),
    ]


def vanishing(seed: int) -> Claims:
    share = reaching_row_1("rnn", seed, 0.5) / reaching_row_1("rnn", seed)
    return [("halved, under a millionth as much arrives", share, 0, 1e-6)]


def exploding(seed: int) -> Claims:
    return [("doubled, hundreds of times as much", reaching_row_1("rnn", seed, 2), 200, 2000)]


def holding(at_once: Model, five: Model, thirty: Model) -> Claims:
    return [
        ("it learns with no noise", validation(at_once), 0.8, 1),
        ("and with 5 rows of it", validation(five), 0.7, 1),
        ("with 30, next to nothing", validation(thirty), 0, 0.3),
    ]


def open_gate(seed: int) -> Claims:
    return [
        ("at a bias of 3 the gradient holds", reaching_row_1("small", seed, bias=3), 0.1, 1),
        ("at 0 it vanishes", reaching_row_1("small", seed, bias=0), 0, 0.001),
    ]


def held_gates(seed: int) -> Claims:
    opened, shut = (accuracy("small", seed, Tampering(None, {"keep": held})) for held in (1.0, 0.0))
    return [("held open, it guesses", opened, 0, 0.15), ("held shut, it fails", shut, 0, 0.2)]


def long_lines(seed: int) -> Claims:
    """The same numbers come first in some lines, and tenth in others."""
    numbers, width = NUMBERS.testing()[100 * seed : 100 * (seed + 1)], NUMBERS.width
    images = np.concatenate([np.roll(numbers.images, -place, 0) for place in range(10)], axis=2)
    found = row_probabilities(shipped("numbers").network, images.transpose(2, 0, 1))

    def right(place: int) -> float:
        said = map(spoken, found[place * width : (place + 1) * width].swapaxes(0, 1))
        wanted = map(written, np.roll(numbers.labels, -place, 0))
        return float(np.mean([one == other for one, other in zip(said, wanted, strict=True)]))

    return [
        ("it was trained on 112 columns", width, 112, 112),
        ("about 9 in 10, in the tenth place", right(9), 0.84, 0.96),
        ("as in the first", right(0) - right(9), -0.05, 0.05),
    ]


def forgetting(seed: int) -> Claims:
    return [
        ("the answer lasts ten more rows", accuracy("small", seed, blank=10), 0.9, 1),
        ("after 60 it has forgotten", accuracy("small", seed, blank=60), 0, 0.2),
    ]


def _written(tops: Array, temperature: float, seed: int) -> Array:
    return finished(
        reader(shipped("writer").network), tops, temperature, np.random.default_rng(seed)
    )


def endings(seed: int) -> Claims:
    tops = np.repeat(DIGITS.testing().images[None, DIGITS.first_shown, :11], 8, axis=0)
    different = len(np.unique(_written(tops, TEMPERATURE, seed), axis=0))
    return [("the eight endings differ", different, 8, 8)]


def temperature(seed: int) -> Claims:
    def readable(heat: float) -> float:
        images = _written(no_tops(40), heat, seed)
        lines = [Line(image, as_number(image)) for image in images if image.max() > 0.7]
        said = (answer.digits for answer in answers(None, lines, judge(lines)))
        return sum(len(digits) == 1 and not digits[0].unsure for digits in said) / len(images)

    return [
        ("at 0.85 most are readable", readable(TEMPERATURE), 0.7, 1),
        ("at 2 most fall apart", readable(2), 0, 0.45),
    ]


def min_gru(gru: Model, one: Model, two: Model) -> Claims:
    gap = validation(gru) - validation(one)
    fewer = parameter_count(two.run.recipe) / parameter_count(gru.run.recipe)
    return [
        ("one layer falls well short", gap, 0.06, 1),
        ("a second makes up most of the gap", (validation(two) - validation(one)) / gap, 0.7, 1),
        ("with fewer weights than the GRU", fewer, 0, 0.9),
    ]


def attention(rnn: Model, gru: Model, attending: Model) -> Claims:
    return [
        ("the RNN and the GRU fail", max(validation(rnn), validation(gru)), 0, 0.5),
        ("attention learns it", validation(attending), 0.85, 1),
    ]


def smallest(start: Model, third: Model) -> Claims:
    share = parameter_count(third.run.recipe) / parameter_count(start.run.recipe)
    return [
        ("it starts with 6,282 parameters", parameter_count(start.run.recipe), 6282, 6282),
        ("which meet the goal", validation(start), 0.95, 1),
        ("so does a smaller one", validation(third), 0.95, 1),
        ("with a third as many", share, 0, 1 / 3),
    ]


def sequence(every: Model, last: Model) -> Claims:
    return [
        ("about 9 in 10 by row 14", after_row(every, 14), 0.86, 0.94),
        ("graded at the last row: poor at row 14", after_row(last, 14), 0, 0.5),
        ("but about as good at the end", after_row(every, 28) - after_row(last, 28), -0.01, 0.01),
    ]


def gates(rnn: Model, shut_lstm: Model, shut_gru: Model, lstm: Model, gru: Model) -> Claims:
    def reaching(model: Model) -> float:
        """Untrained: the gradient at the digit's middle, as a share of that at the last row."""
        flow = mean_gradient_flow(untrained(model.run.recipe))
        return float(flow[14] / flow[-1])

    return [
        ("the RNN fails", validation(rnn), 0, 0.5),
        ("so does the LSTM that starts part shut", validation(shut_lstm), 0, 0.5),
        ("and the GRU that does", validation(shut_gru), 0, 0.5),
        ("the open LSTM learns it", validation(lstm), 0.9, 1),
        ("and the open GRU", validation(gru), 0.9, 1),
        (
            "it vanishes in those that fail",
            max(map(reaching, (rnn, shut_lstm, shut_gru))),
            0,
            0.002,
        ),
        ("an open gate lets it through", min(map(reaching, (lstm, gru))), 0.02, ANY),
    ]


def learning_rate(low: Model, right: Model, high: Model, clipped: Model) -> Claims:
    def gradient(model: Model) -> float:
        return median(point.gradient_norm or 0 for point in model.run.curve[1:])

    def step(model: Model) -> float:
        recipe = model.run.recipe
        return recipe.learning_rate * min(gradient(model), recipe.clip or ANY)

    return [
        ("too high: its gradient is mostly smaller", gradient(high) / gradient(right), 0, 0.9),
        ("but its steps are several times as long", step(high) / step(right), 3, 9),
        ("clipped, they are about as long", step(clipped) / step(right), 0.7, 1.4),
        ("right: learns", validation(right), 0.75, 1),
        ("too low: far behind", validation(right) - validation(low), 0.15, 1),
        ("too high: fails", validation(high), 0, 0.5),
        ("clipping rescues it", validation(clipped), 0.75, 1),
    ]


def overfitting(few: Model, augmented: Model, many: Model) -> Claims:
    def gap(model: Model) -> float:
        """The last point alone rests on eight batches."""
        return fmean(point.accuracy or 0 for point in model.run.curve[-3:]) - validation(model)

    return [
        ("300 digits are learnt by heart", few.run.curve[-1].accuracy or 0, 0.999, 1),
        ("validation stalls far below", gap(few), 0.1, 0.4),
        ("with 55,000 the two stay together", gap(many), -0.015, 0.015),
        ("augmentation closes most of the gap", gap(augmented) / gap(few), -ANY, 0.5),
        ("by raising validation", (validation(augmented) - validation(few)) / gap(few), 0.5, 1),
    ]


def trust(rnn: Model, lstm: Model, projected: Model) -> Claims:
    def width(accuracy: float, count: int) -> float:
        low, high = accuracy_interval(accuracy, count)
        return high - low

    _, on_few, on_all = zip(
        *(sample_figures(m.run).values() for m in (lstm, rnn, projected)), strict=True
    )
    return [
        ("the LSTM scores about 97%", on_all[0][0], 0.96, 0.978),
        ("on 128 it gets a few fewer than 127", 127 - on_few[0][0] * 128, 1, 6),
        ("on 128 every bar is several points wide", min(width(*one) for one in on_few), 0.025, 1),
        ("on all none is 1.5 points wide", max(width(*one) for one in on_all), 0, 0.015),
        ("the RNN is short of its quoted 95%", after_row(rnn, 28), 0, 0.95),
        ("the projected LSTM is too", after_row(projected, 28), 0, 0.95),
    ]


def drawings(plain: Model, augmented: Model) -> Claims:
    without, with_it = drawing_accuracy(plain.network), drawing_accuracy(augmented.network)
    from_augmenting = with_it["squeezed"] - without["squeezed"]
    return [
        ("both score well on MNIST", min(after_row(plain, 28), after_row(augmented, 28)), 0.97, 1),
        ("both do far worse squeezed", max(without["squeezed"], with_it["squeezed"]), 0, 0.8),
        ("preparation does most", without["prepared"] - without["squeezed"], from_augmenting, 1),
        ("augmentation adds to it", with_it["prepared"] - without["prepared"], 0.005, 1),
    ]


OF_RUNS: dict[Place, Callable[..., Claims]] = {
    Place("loop", 3): order,
    Place("sequence"): sequence,
    Place("sequence", 3): few_units,
    Place("gradients", 4): holding,
    Place("gates"): gates,
    Place("attention"): min_gru,
    Place("attention", 2): attention,
    Place("smallest"): smallest,
    Place("learning-rate"): learning_rate,
    Place("overfitting"): overfitting,
    Place("trust"): trust,
    Place("drawings"): drawings,
}
OF_MODELS: dict[Place, Callable[[int], Claims]] = {
    Place("loop", 2): shared_weights,
    Place("sequence", 2): memory,
    Place("gradients", 2): vanishing,
    Place("gradients", 3): exploding,
    Place("gates", 2): open_gate,
    Place("gates", 4): held_gates,
    Place("length", 2): long_lines,
    Place("length", 3): forgetting,
    Place("predicting"): endings,
    Place("predicting", 2): temperature,
}


def recipes_of(step: Step) -> list[Recipe]:
    """A challenge's claims rest on where it starts, and on one good entry."""
    if step.challenge is None:
        return [recipe for _, recipe in step.runs]
    start = step.challenge.start.recipe
    return [start, start.changed(units=14, learning_rate=0.03, batch_size=128, augment=False)]


def claims_of(place: Place, outcome: Outcome) -> Claims:
    return OF_RUNS[place](*(Model(run, outcome) for run in outcome.runs))


def failing(claims: Claims) -> Claims:
    return [claim for claim in claims if not claim[2] <= claim[1] <= claim[3]]
