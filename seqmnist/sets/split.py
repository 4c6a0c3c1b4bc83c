"""Which examples a network trains on, and which are held out. The set alone decides."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from seqmnist.arrays import Indices, Mask
from seqmnist.errors import UserError
from seqmnist.sets.labelled import Labelled, Part
from seqmnist.sets.names import some_of

_HELD_OUT, _MOST_HELD_OUT = 0.1, 5000  # for each of the two parts
_ENOUGH_FOR_TWO_PARTS = 20  # examples of a class, on average
_ENOUGH_WRITERS = 3
_LEFT_TO_TRAIN_ON = 0.4  # of each class, once writers are held out


def why_left_out(names: Sequence[str], counts: Sequence[int], free: Sequence[int]) -> list[str]:
    """A message for each kind of class that cannot be learnt. `free` are outside any test part."""
    having = defaultdict(list)
    for name, count, usable in zip(names, counts, free, strict=True):
        if count < 2:
            having["only one example" if count else "no examples"].append(f"“{name}”")
        elif not usable:
            having["examples in the test part alone"].append(f"“{name}”")
    return [
        f"{some_of(few)} {'have' if few[1:] else 'has'} {what}, and so cannot be learnt."
        for what, few in having.items()
    ]


def _usable(found: Labelled) -> tuple[Labelled, list[str]]:
    counts, free = found.counts(), found.counts(found.parts == Part.TRAINING)
    notes, kept = (
        why_left_out(found.names, counts.tolist(), free.tolist()),
        (counts > 1) & (free > 0),
    )
    if kept.sum() < 2:
        kinds = "symbols" if found.look.is_ink else "classes"
        need = f"Training needs two {kinds}, with two examples or more of each."
        raise UserError(" ".join([need, *notes]))
    found = found.only(kept[found.labels])
    names = tuple(name for name, keep in zip(found.names, kept, strict=True) if keep)
    renumbered = (kept.cumsum() - 1).astype(np.int32)
    return replace(found, names=names, labels=renumbered[found.labels]), notes


def _whole_writers(found: Labelled, free: Mask, rng: np.random.Generator) -> Mask | None:
    """Those who drew the most classes go first, so long as others drew those classes too."""
    writers, places = np.unique(found.writers[free], return_inverse=True)
    drawn = np.zeros((len(writers), len(found.names)), int)
    np.add.at(drawn, (places, found.labels[free]), 1)
    if len(writers) < _ENOUGH_WRITERS:
        return None
    wanted, left, chosen = min(_HELD_OUT * drawn.sum(), _MOST_HELD_OUT), drawn.sum(axis=0), []
    for writer in np.lexsort((rng.random(len(writers)), -np.count_nonzero(drawn, axis=1))):
        rest = left - drawn[writer]
        if writers[writer] and (rest >= _LEFT_TO_TRAIN_ON * drawn.sum(axis=0)).all():
            left = rest
            chosen.append(writers[writer])
            if drawn.sum() - left.sum() >= max(wanted, 2):
                return free & np.isin(found.writers, chosen)
    return None


def _some_of_each(found: Labelled, free: Mask, rng: np.random.Generator) -> Mask:
    """From the older half, so that a drawing that was added to mend a mistake is trained on."""
    share, chosen = min(_HELD_OUT, _MOST_HELD_OUT / free.sum()), np.zeros(len(found), bool)
    for label in range(len(found.names)):
        own = np.flatnonzero(free & (found.labels == label))
        older = rng.permutation(own[: math.floor(len(own) / 2)])
        chosen[older[: max(round(share * len(own)), 1)]] = True
    return chosen


def _in_turns(found: Labelled, rng: np.random.Generator) -> Indices:
    """An order in which the first few of any part are a fair sample of its classes."""
    order = rng.permutation(len(found))
    groups = (found.parts * len(found.names) + found.labels)[order]
    turn = np.empty(len(found))
    for group in np.unique(groups):
        own = np.flatnonzero(groups == group)
        turn[own] = np.arange(len(own)) / len(own)
    return order[np.lexsort((groups, turn))]


def split(found: Labelled) -> tuple[Labelled, Indices, list[str]]:
    """With its parts decided; the order to keep them in; and a message for what is left out.

    A small set can spare only one part. It then has no validation part, and its test stands in.
    """
    found, notes = _usable(found)
    parts, rng = found.parts.copy(), np.random.default_rng(0)
    if (parts == Part.TEST).sum() < 2:  # a validation part alone serves as the test
        set_aside = parts != Part.TRAINING
        parts[set_aside] = Part.TEST if set_aside.sum() >= 2 else Part.TRAINING
    is_small = len(found) < _ENOUGH_FOR_TWO_PARTS * len(found.names) and Part.TEST not in parts
    for part in (Part.TEST,) if is_small else (Part.TEST, Part.VALIDATION):
        if part not in parts:
            free = parts == Part.TRAINING
            by_writer = _whole_writers(found, free, rng)
            parts[_some_of_each(found, free, rng) if by_writer is None else by_writer] = part
    found = replace(found, parts=parts)
    return found, _in_turns(found, rng), notes
