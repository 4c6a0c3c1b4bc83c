"""Run every lesson's experiment with three seeds, and check what its text claims.

python scripts/check_lessons.py [LESSON ...]
"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from seqmnist.figures.lessons import sample_figures
from seqmnist.lessons import load_lessons
from seqmnist.network.experiments import drawing_accuracy, mean_gradient_flow
from seqmnist.network.score import accuracy_interval
from seqmnist.runs.desk import Desk
from seqmnist.runs.model import Model
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.runs.workers import local_workers

# What is claimed, the figure behind it, and the range in which that must lie.
Claims = list[tuple[str, float, float, float]]
ANY = float("inf")


def validation(model: Model) -> float:
    return model.run.validation_accuracy or 0.0


def after_row(model: Model, row: int) -> float:
    assert model.run.score
    return model.run.score.row_accuracy[row - 1]


def sequence(every: Model, last: Model) -> Claims:
    return [
        ("about 9 in 10 by row 14", after_row(every, 14), 0.86, 0.94),
        ("graded at the last row: poor at row 14", after_row(last, 14), 0, 0.5),
        ("but about as good at the end", after_row(every, 28) - after_row(last, 28), -0.01, 0.01),
    ]


def gates(rnn: Model, shut_lstm: Model, shut_gru: Model, lstm: Model, gru: Model) -> Claims:
    def reaching(model: Model) -> float:
        """Untrained: the gradient at the digit's middle, as a share of that at the last row."""
        flow = mean_gradient_flow(model.at_step(0))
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
        return (model.run.curve[-1].accuracy or 0) - validation(model)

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


CHECKS: dict[str, Callable[..., Claims]] = {
    "sequence": sequence,
    "gates": gates,
    "learning-rate": learning_rate,
    "overfitting": overfitting,
    "trust": trust,
    "drawings": drawings,
}


def check(desk: Desk, name: str) -> bool:
    lesson, by_seed, seconds = load_lessons()[0][name], [], []
    for seed in range(3):
        started = time.perf_counter()
        runs = desk.start_all([(title, recipe.changed(seed=seed)) for title, recipe in lesson.runs])
        models = [desk.model(desk.scheduler.wait(run.id).id) for run in runs]
        seconds.append(time.perf_counter() - started)
        by_seed.append(CHECKS[name](*models))
    print(f"{name}: {', '.join(f'{took:.0f} s' for took in seconds)}")
    held = []
    for claims in zip(*by_seed, strict=True):
        held.append(all(low <= figure <= high for _, figure, low, high in claims))
        figures = ", ".join(f"{figure:.4g}" for _, figure, _, _ in claims)
        print(f"  {'holds' if held[-1] else 'FAILS'}  {claims[0][0]}: {figures}", flush=True)
    return all(held)


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Scheduler(Store(Path(folder)), local_workers()) as scheduler,
    ):
        outcomes = [check(Desk(scheduler), name) for name in sys.argv[1:] or CHECKS]
    sys.exit(not all(outcomes))
