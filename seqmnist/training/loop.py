"""The body of a slice: feed batches to the compiled step, and measure on the way."""

import math
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache

import numpy as np
import tensorflow as tf

from seqmnist.arrays import Array
from seqmnist.cells.base.ops import Tensor
from seqmnist.network.sequence import as_sequence
from seqmnist.recipe import Order, Recipe
from seqmnist.tasks.task import Task
from seqmnist.training.batches import batch_at
from seqmnist.training.clock import Stopwatch
from seqmnist.training.compiling import VALIDATION_CHUNK, Compiled, compile_shape
from seqmnist.training.lanes import second_lane
from seqmnist.training.milestones import is_measured, snapshot_steps
from seqmnist.training.padding import padded, unpadded
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint, Slice, sample_loss, shape_of
from seqmnist.training.tensor_ops import Tensors

# Blind guessing among ten has a loss of 2.3, and the worst healthy start about 20.
_DIVERGED_LOSS = 1000.0
_HUGE_RATE = 0.1
# While a block trains, this makes the next batches and measures the last weights.
_HELPER = ThreadPoolExecutor(1)


def _has_relu(recipe: Recipe) -> bool:
    return recipe.activation == "relu" and "activation" not in recipe.lacked


class _DivergedError(Exception):
    def __init__(self, recipe: Recipe, step: int, loss: float) -> None:
        cures = ["a learning rate ten times lower"]
        cures += ["gradient clipping at 1"] * (not 0 < recipe.clip <= 1)
        cures += ["tanh in place of ReLU, whose state has no bound"] * (_has_relu(recipe))
        sign = f"the loss rose to {loss:.3g}" if loss < np.inf else "the numbers overflowed"
        if loss < _DIVERGED_LOSS:
            sign = "it stopped responding to its input"
        super().__init__(
            f"Diverged at step {step:,}: {sign}, because the "
            f"updates overshot and made the weights too large. Try {', or '.join(cures)}."
        )


@lru_cache(maxsize=1)  # a slice's last look ahead is where a lone run's next slice begins
def _block(compiled: Compiled, plan: Plan, step: int, until: int) -> tuple[int, Tensors]:
    """Where the call that starts at `step` ends, and its batches. It stops to be measured."""
    recipe, specs = plan.recipe, compiled.train.structured_input_signature[0][1]
    given = [np.zeros(spec.shape, spec.dtype.as_numpy_dtype) for spec in specs]
    for index in range(min(compiled.block, until - step)):
        batch = batch_at(recipe, step, plan.generated_anyway)
        values = (np.array(plan.knobs_at(step)), batch.rows, batch.labels, batch.dropout_scale)
        for entries, value in zip(given, values, strict=False):  # dropout's only where it is on
            entries[index, ..., : value.shape[-1]] = value  # its units may be padded
        step += 1
        if is_measured(plan, step) or step in snapshot_steps(plan.recipe):
            break
    return step, [tf.constant(entries) for entries in given]


@lru_cache(maxsize=4)
def _sample_rows(task: Task, order: Order, delay: int, noise: float) -> Tensors:
    """In chunks of the one size that is compiled. The last is filled up with repeats."""
    images = task.validation_sample().images
    chunks = math.ceil(len(images) / VALIDATION_CHUNK)
    images = np.resize(images, (chunks * VALIDATION_CHUNK, *images.shape[1:]))
    rows = as_sequence(images, Recipe(task=task, order=order, delay=delay, noise=noise))
    return list(tf.split(rows, chunks, axis=1))


def _scores(compiled: Compiled, weights: Tensor, chunks: Tensors) -> Array:
    """(answering rows, examples, classes)"""
    with second_lane():
        scores = np.concatenate([compiled.answer(weights, rows) for rows in chunks], axis=2)
    return scores.transpose(1, 2, 0)


def _sample_scores(compiled: Compiled, recipe: Recipe, weights: Tensor) -> Array:
    chunks = _sample_rows(recipe.task, recipe.order, recipe.delay, recipe.noise)
    return _scores(compiled, weights, chunks)[:, : len(recipe.task.validation_sample())]


@cache
def ready(shape: Recipe) -> Compiled:
    """XLA compiles on the first call. Making that call here keeps it off the curve's clock."""
    compiled = compile_shape(shape)
    state, given = tf.nest.map_structure(
        lambda spec: np.zeros(spec.shape, spec.dtype.as_numpy_dtype),
        compiled.train.structured_input_signature[0],
    )
    given[0][0, -1] = 1  # one step, since a halved step is compiled only when it is reached
    rows = tf.zeros([shape.length, VALIDATION_CHUNK, shape.row_width])
    beside = _HELPER.submit(_scores, compiled, tf.constant(state[0]), [rows])
    compiled.train(*tf.nest.map_structure(tf.constant, (state, given)))
    beside.result()
    return compiled


def run_slice(plan: Plan, checkpoint: Checkpoint, until: int, seconds: float) -> Slice:
    recipe, compiling = plan.recipe, Stopwatch()
    compiled = ready(shape_of(recipe))
    done, clock = Slice(checkpoint, compile_seconds=compiling()), Stopwatch()
    step, tally = checkpoint.step, checkpoint.tally
    state: Tensors = [
        tf.constant(padded(recipe, part)) for part in (checkpoint.weights, *checkpoint.moments)
    ]
    sound = (step, state, tally)  # the newest weights known to give a sane loss

    def own(values: Tensor) -> Array:
        return unpadded(recipe, values.numpy())

    def measure(step: int, weights: Tensor, tally: Array) -> None:
        scores = _sample_scores(compiled, recipe, weights)
        loss = sample_loss(recipe.task, scores)
        # A huge step can also push every ReLU below zero, where no gradient can revive it.
        at_risk = step and _has_relu(recipe) and plan.rate_at(step - 1) > _HUGE_RATE
        if not loss < _DIVERGED_LOSS or (at_risk and np.ptp(scores.argmax(axis=-1)) == 0):
            raise _DivergedError(recipe, step, loss)
        done.add_point(plan, step, tally, clock(), scores, own(weights))

    def start_measuring() -> Future[None]:
        return _HELPER.submit(measure, step, state[0], tally)

    try:
        ahead, measuring = _HELPER.submit(_block, compiled, plan, step, until), None
        if step == 0:
            measuring = start_measuring()
            done.snapshots[0] = checkpoint.weights
        while step < until:
            end, given = ahead.result()
            ahead = _HELPER.submit(_block, compiled, plan, end, until)
            updated, found = compiled.train(state, given)
            if measuring:
                measuring.result()
            figures = found.numpy()[: end - step]  # each step's loss, accuracy and gradient norm
            for at, (loss, _, norm) in enumerate(figures, start=step):
                if not (loss < _DIVERGED_LOSS and np.isfinite(norm)):
                    raise _DivergedError(recipe, at, loss if np.isfinite(norm) else np.inf)
                if at == step:
                    sound = (step, state, tally)
            tally = tally + np.append(figures.sum(axis=0), len(figures))
            step, state = end, updated
            if recipe.answer_rows == 1:
                done.last_batch_accuracy = float(figures[-1, 1])
            if step == until or is_measured(plan, step):
                measuring, tally = start_measuring(), np.zeros(4)
            if step in snapshot_steps(plan.recipe):
                done.snapshots[step] = own(state[0])
            if clock() > seconds:
                break
        if measuring:
            measuring.result()
    except _DivergedError as error:
        step, state, tally = sound
        done.diverged = str(error)
        done.points = [point for point in done.points if point.step <= step]
        done.snapshots = {at: weights for at, weights in done.snapshots.items() if at <= step}
    done.checkpoint = Checkpoint(
        step, own(state[0]), np.stack([own(part) for part in state[1:]]), tally
    )
    done.seconds = clock()
    return done
