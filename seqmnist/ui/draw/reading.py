"""One network, reading what is in hand."""

from seqmnist.runs.model import Model
from seqmnist.scenes.reading import reading_scene
from seqmnist.ui.state.held import InHand
from seqmnist.ui.state.ink import DIGIT_PAD
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.answer import show_verdict, trace_of
from seqmnist.ui.widgets.live import live_offer
from seqmnist.ui.widgets.player import note_on_early_guesses, player
from seqmnist.ui.widgets.read_out import now_or_later


def show(model: Model, shown: InHand) -> None:
    recipe, trace = model.run.recipe, trace_of(model, shown)
    live = live_offer(model, DIGIT_PAD, with_read_out=recipe.is_recurrent)
    show_verdict(model, shown, trace, live)
    read_out = now_or_later(model.network, trace) if recipe.is_recurrent else None
    every_state = session.every_state.value
    scene = reading_scene(model, shown.image, trace, read_out, every_state=every_state)
    player("reading", scene, live=live)
    note_on_early_guesses(recipe)
