"""A network's endings for a digit, and one of them row by row."""

from collections.abc import Sequence

import numpy as np

from seqmnist.arrays import Array
from seqmnist.data.tokens import TOKENS, token_rows, tokens_of
from seqmnist.network.trace import Trace, read
from seqmnist.runs.model import Model
from seqmnist.scenes.packing import packed
from seqmnist.scenes.panels import Panel, ink_panel, top_state_panel
from seqmnist.scenes.scene import Scene, guide, scene
from seqmnist.tasks import WRITING
from seqmnist.tasks.writing import tempered

ENDINGS, USUAL_CUT, LOWEST_CUT = 8, 11, 22  # a digit has next to no ink below that
HEADLINE = "A network that can predict the next row can write, as a language model does"
LIKELIEST = 5
_GUIDE = (
    f"It knows {TOKENS} kinds of row, as a language model knows words. From its **hidden state** "
    "it gives each a chance of coming next. One is **picked** by those chances, and read in turn."
)


def _likeliest(trace: Trace, cut: int, temperature: float) -> Panel:
    """After each row: the likeliest tokens, and the next row if it is not among them."""
    rows, options = trace.rows, []
    for row, taken in enumerate(tokens_of(rows[1:, 0]).tolist()):
        (chances,) = tempered(trace.probabilities[row], temperature, rows[: row + 1])
        tokens = dict.fromkeys([*np.argsort(-chances)[:LIKELIEST].tolist(), taken])
        options.append(
            [
                {"pixels": packed(token_rows()[one]), "chance": chances[one], "taken": one == taken}
                for one in tokens
            ]
        )
    return {"kind": "likeliest", "options": options, "cut": cut}


def writing_scene(
    model: Model,
    images: Array,
    names: Sequence[str],
    *,
    followed: int,
    cut: int,
    temperature: float,
) -> Scene:
    trace = read(model.network, images[followed])
    endings = {"kind": "endings", "images": packed(images), "names": names, "cut": cut}
    rows = ink_panel(trace.rows[:, 0], model.run.recipe) | {"writtenFrom": cut}
    first_ink = int(images[followed].any(axis=1).argmax())
    return scene(
        [[rows, top_state_panel(model, trace), _likeliest(trace, cut, temperature)]],
        name="writing",
        lead=[endings | {"followed": followed, "width": WRITING.width}, guide(_GUIDE)],
        reading=images,
        recipe=model.run.recipe,
        rest=cut - 1 if cut else min(first_ink + 4, WRITING.height - 2),
        plays=True,
        size="medium",
    )
