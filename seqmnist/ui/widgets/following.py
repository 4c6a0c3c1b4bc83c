"""Keep a part of the page up with runs that are moving."""

from collections.abc import Callable, Sequence

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.runs.run import Run, Status
from seqmnist.server import lifetime
from seqmnist.ui.state.person import class_size, desk

POLL_SECONDS = 0.25
_SECONDS_A_SEAT = 0.08  # a class polls less often, to leave the cores to training
_NEARLY_NEXT = 2  # places in the queue
_HELD_SECONDS = 2.0  # the teacher may resume a run at any moment
_CLASS_SECONDS = 3.0

Show = Callable[[list[Run]], None]


def _is_far_back(run: Run) -> bool:
    """In the queue, where nothing but the place changes once the first steps are taken."""
    return desk().place_in_queue(run) > _NEARLY_NEXT


def unhurried(seconds: float) -> float:
    """How often a student's page may ask for what it would like every so many `seconds`."""
    return max(seconds, _SECONDS_A_SEAT * class_size())


def follow(runs: Sequence[Run], show: Show, every: float = 0.0, curves: Show | None = None) -> None:
    """Show the runs afresh while any may move, and redo the whole page when that changes.

    `curves` come below. Far back in the queue they are sent once, and not with every new place.
    """

    def phase(runs: Sequence[Run]) -> tuple[bool, set[Status], set[bool]]:
        held = {run.status for run in runs if run.held and not run.active}
        queuing = {run.step > 0 for run in runs if _is_far_back(run)}
        return any(run.active for run in runs), held, queuing

    active, held, queuing = seen = phase(runs)
    # However large the class, only so many train at once, and only their curves need to flow.
    watchers = (
        min(class_size(), 2 * desk().most_at_once) if active and not queuing else class_size()
    )
    period = max(POLL_SECONDS * min(len(runs), 3), every, 0 if active else _HELD_SECONDS)
    period = max(period, _SECONDS_A_SEAT * watchers)

    @st.fragment(run_every=period if active or held else None)
    def live() -> None:
        try:
            now = [desk().get_any(run.id) for run in runs] if active or held else list(runs)
        except UserError:  # deleted in another tab
            st.rerun()
        if phase(now) != seen:
            st.rerun()
        show(now)
        if curves and not queuing:
            curves(now)

    live()
    if curves:
        still = st.empty()
        if queuing:
            with still.container():
                curves(list(runs))


def redo_on_change(seen: object, look: Callable[[], object]) -> None:
    """Redo the page when `look` no longer gives what it has `seen`: others' work, in a class."""

    @st.fragment(run_every=_CLASS_SECONDS)
    def watch() -> None:
        if look() != seen:
            st.rerun()

    if lifetime.classroom():
        watch()


def held_notice(run: Run) -> str:
    if run.status == "paused":
        return "The teacher has paused the class's training. It goes on when they resume it."
    return "The teacher stopped this training. The model so far is kept, but cannot be resumed."
