"""Train a small network on a large one's answers, which teach it more than the labels do."""

from collections.abc import Callable
from functools import partial
from typing import Any

import cv2
import numpy as np
import tensorflow as tf

from seqmnist.arrays import Array
from seqmnist.cells.base.ops import Tensor
from seqmnist.data.augment import distort
from seqmnist.data.generated import write_digits
from seqmnist.data.mnist import training_digits
from seqmnist.ink.field import draw_lines
from seqmnist.ink.line import centre_line
from seqmnist.network.sequence import as_sequence
from seqmnist.recipe import Recipe
from seqmnist.runs.run import Run
from seqmnist.runs.shipped import SHIPPED
from seqmnist.training.clock import Stopwatch
from seqmnist.training.final import last_point
from seqmnist.training.milestones import is_measured, snapshot_steps
from seqmnist.training.slices import Checkpoint
from seqmnist.training.step import row_scores, update
from seqmnist.training.tensor_ops import Tensors

# The teacher is several times slower than the pupil, so its answers are used again and again.
POOL_BLOCKS, BLOCK = 1000, 20  # of batches; one compiled call takes a block. It fills 1.7 GB.
EARLY_GUESSES = 0.2  # how much their mean counts, beside the last one
PEN_DIGITS = 25_000  # of each of two kinds
_ENLARGED = 3


def traced(image: Array, rng: np.random.Generator) -> Array:
    """An MNIST digit as the canvas would give it: its centre line, drawn with an even pen."""
    large = cv2.resize(image, None, fx=_ENLARGED, fy=_ENLARGED, interpolation=cv2.INTER_CUBIC)
    points = np.argwhere(centre_line(large > 0.35))[:, None, ::-1]
    return draw_lines(list(points.astype(float)), pen=rng.uniform(2.1, 2.7))


def answered_blocks(recipe: Recipe, teacher: str) -> list[tuple[Array, Array]]:
    """Rows in 0-255, and the teacher's probabilities after each.

    The pupil is for drawings, so about half of what it sees is drawn with a pen: MNIST's digits
    traced, and generated ones.
    """
    rng, digits = np.random.default_rng(recipe.seed), training_digits()
    retraced = [traced(image, rng) for image in digits[:PEN_DIGITS].images]
    images = np.concatenate([digits.images, retraced, write_digits(PEN_DIGITS).images])
    large, trained = SHIPPED.checkpoint(teacher)
    scores = _compiled(partial(row_scores, large.recipe, trained.weights, last=recipe.length))
    pool = []
    for _ in range(POOL_BLOCKS):
        batches = images[rng.integers(len(images), size=(BLOCK, recipe.batch_size))]
        rows = np.stack(
            [as_sequence(distort(one, recipe.distortion, rng), recipe) for one in batches]
        )
        answers = np.stack([tf.nn.softmax(scores(one), axis=0) for one in rows])
        pool.append(((255 * rows).round().astype(np.uint8), answers.astype(np.float16)))
    return pool


def _compiled(function: Callable[..., Any]) -> Any:
    return tf.function(function, jit_compile=True, autograph=False)


def _step(recipe: Recipe, state: Tensors, knobs: Tensor, rows: Tensor, answers: Tensor) -> Tensors:
    with tf.GradientTape() as tape:
        tape.watch(state[0])
        scores = row_scores(recipe, state[0], tf.cast(rows, tf.float32) / 255, recipe.length)
        surprise = -tf.cast(answers, tf.float32) * tf.nn.log_softmax(scores, axis=0)
        by_row = tf.reduce_mean(tf.reduce_sum(surprise, 0), 1)
        loss = by_row[-1] + EARLY_GUESSES * tf.reduce_mean(by_row)
    return update(recipe.optimizer, state, knobs, tape.gradient(loss, state[0]))[0]


def _block(recipe: Recipe, state: Tensors, *given: Tensor) -> Any:
    def take(index: Tensor, state: Tensors) -> Any:
        return index + 1, _step(recipe, state, *(entries[index] for entries in given))

    return tf.while_loop(lambda index, _: index < BLOCK, take, (0, state))[1]


def distilled(run: Run, teacher: str) -> tuple[Run, Checkpoint, dict[int, Array]]:
    """The run with its curve, its last checkpoint, and its snapshots."""
    plan, recipe = run.plan, run.recipe
    assert not any(step % BLOCK for step in (plan.steps, *snapshot_steps(recipe)))
    pool, rng = answered_blocks(recipe, teacher), np.random.default_rng(recipe.seed)
    take_block = _compiled(partial(_block, recipe))
    checkpoint, snapshots, clock = Checkpoint.first(recipe), {}, Stopwatch()
    state = [tf.constant(part) for part in (checkpoint.weights, *checkpoint.moments)]
    for step in range(0, plan.steps + 1, BLOCK):
        if step in snapshot_steps(recipe):
            snapshots[step] = state[0].numpy()
        if is_measured(plan, step):
            checkpoint = Checkpoint(step, state[0].numpy(), np.stack(state[1:]))
            run = run.but(seconds=clock()).after(last_point(plan, checkpoint))
            print(f"step {step:,}: {run.standing}", flush=True)
        if step < plan.steps:
            knobs = np.array([plan.knobs_at(step + n) for n in range(BLOCK)], np.float32)
            state = take_block(state, knobs, *pool[rng.integers(len(pool))])
    return run.but(status="finished", snapshots=tuple(snapshots)), checkpoint, snapshots
