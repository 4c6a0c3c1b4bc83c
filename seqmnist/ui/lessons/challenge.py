"""A challenge's step: the way in, and its leaderboard."""

from collections.abc import Sequence
from dataclasses import replace
from html import escape

import streamlit as st

from seqmnist.lessons.challenge import Challenge
from seqmnist.runs.run import TEACHER
from seqmnist.server import lifetime
from seqmnist.server.results import Standing, entries, leaderboard
from seqmnist.ui.state.person import desk, is_teaching
from seqmnist.ui.state.session import session
from seqmnist.ui.state.set_up import load_set_up
from seqmnist.ui.widgets.following import unhurried
from seqmnist.ui.widgets.text import plain

_SECONDS, _TOP = 2.0, 10


def _standings(lesson: str, challenge: Challenge) -> list[Standing]:
    """Outside a class, one's own tries are ranked."""
    if room := lifetime.classroom():
        return leaderboard(room, lifetime.everyones_runs(), lesson, challenge)
    ranked = challenge.ranked(entries(desk().runs(), lesson))
    return [Standing(rank, f"Run {run.id[:4]}", run) for rank, run in enumerate(ranked, 1)]


def _table(standings: Sequence[Standing], challenge: Challenge, own: str | None) -> None:
    rows = []
    for rank, name, run in standings:
        meets = not challenge.shortfall(run)
        cells = [rank, name, run.recipe.summary(), f"{challenge.cost_of(run):,}"]
        cells.append(f"{run.validation_accuracy:.2%} {'✓' if meets else '✗'}")
        tones = f"{'right' * meets} {'own' * (run.owner == own)}"
        rows.append(f'<tr class="{tones}">{"".join(f"<td>{escape(str(one))}" for one in cells)}')
    head = "".join(
        f"<th>{title}"
        for title in ("", "Name", "Network", challenge.cost_title.capitalize(), "Validation")
    )
    st.html(f'<div class="sm-leaders"><table><thead><tr>{head}<tbody>{"".join(rows)}</table></div>')


def _open_menu(standings: Sequence[Standing]) -> None:
    """By name, so that a change of rank moves nothing."""
    by_name = sorted(standings, key=lambda one: one.name.casefold())
    known = {one.run.id: one for one in by_name}
    chosen = st.menu_button(
        "Open an entry",
        known,
        format_func=lambda one: plain(f"{known[one].name} · {known[one].run.recipe.summary()}"),
        key="open_entry",
    )
    if chosen in known:
        session.watched_run.set(desk().own_copy(chosen, known[chosen].name).id)
        st.switch_page("pages/train.py")


def show_challenge(lesson: str, challenge: Challenge) -> None:
    in_class, owner = lifetime.classroom() is not None, desk().owner
    with st.container(key="lesson_side"):
        if st.button("Take the challenge", type="primary", width="stretch"):
            is_back = session.set_up.value.challenge == lesson and not session.bad_setting.value
            if not is_back:
                load_set_up(replace(challenge.start, challenge=lesson))
            st.switch_page("pages/train.py")
        nouns = challenge.start.recipe.task.nouns
        st.markdown(f"**The goal:** {challenge.goal}. It is measured on the validation {nouns}.")
        st.caption(
            "It opens Train, with a seed of your own. Only the settings shown there may change."
            + " Your best run goes on this board, under your name." * in_class
        )

    @st.fragment(
        run_every=(_SECONDS if is_teaching() else unhurried(_SECONDS)) if in_class else None
    )
    def board() -> None:
        standings = _standings(lesson, challenge)
        if not standings:
            st.info("The leaderboard fills as runs finish.")
            return
        shown = [one for one in standings if one.rank <= _TOP or owner in (one.run.owner, TEACHER)]
        _table(shown, challenge, owner if in_class else None)
        if owner == TEACHER:
            _open_menu(standings)

    with st.container(key="lesson_stage"):
        board()
