"""A number reader, reading what is in hand."""

import numpy as np

from seqmnist.network.number import Number
from seqmnist.network.trace import read_rows
from seqmnist.runs.model import Model
from seqmnist.scenes.answers import number_answer, say
from seqmnist.scenes.number import number_scene
from seqmnist.ui.state.held import InHand
from seqmnist.ui.state.ink import DIGIT_PAD, NUMBER_PAD
from seqmnist.ui.widgets.answer import show_answer
from seqmnist.ui.widgets.live import live_offer
from seqmnist.ui.widgets.player import player


def show(model: Model, shown: InHand, *, handed_over: bool) -> None:
    blank = np.zeros((model.task.height, model.task.width), np.float32)
    image = blank if shown.as_number is None else shown.as_number
    trace = read_rows(model.network, image.T[:, None])
    number = Number.of(trace.probabilities[:, 0])
    pad = DIGIT_PAD if handed_over else NUMBER_PAD
    live = live_offer(model, pad, with_read_out=False, prompt=say("no_ink", noun=pad.noun))
    show_answer(shown, number_answer(number, handed_over=handed_over), live)
    player("reading", number_scene(model, shown.as_number, trace, number), live=live)
