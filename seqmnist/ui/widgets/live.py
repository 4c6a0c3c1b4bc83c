"""Lets the browser read while the pen moves. static/live.js does the rest."""

from seqmnist.runs.model import Model
from seqmnist.scenes.answers import say
from seqmnist.scenes.portable import can_follow_the_pen, portable_network, portable_read_out
from seqmnist.server.later import lasting
from seqmnist.ui.state.ink import Pad, current_ink

Live = dict[str, object] | None


def live_offer(model: Model, pad: Pad, *, with_read_out: bool, prompt: str = "") -> Live:
    """The browser cannot make the very noise that the server would, so its answer would jump."""
    recipe = model.run.recipe
    if not can_follow_the_pen(recipe) or (recipe.noise and recipe.delay):
        return None
    return {
        "network": lasting(portable_network, model.network),
        "readOut": lasting(portable_read_out, model.network) if with_read_out else None,
        "edit": current_ink(pad).edit,
        "problems": {
            "no_ink": prompt or say("no_ink", noun=model.task.noun),
            "several_lines": say("several_lines"),
        },
    }
