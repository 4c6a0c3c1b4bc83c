"""Train on the set as it stands, and watch the curve."""

import streamlit as st

from seqmnist.figures.training import accuracy_curve
from seqmnist.links import SetUp
from seqmnist.presets import on_own_data
from seqmnist.recipe import Recipe
from seqmnist.runs.comparisons import Named
from seqmnist.runs.run import Run
from seqmnist.sets.split import why_left_out
from seqmnist.sets.versions import Version
from seqmnist.tasks.own import OwnData
from seqmnist.training.plan import Plan
from seqmnist.ui.state.hand import put_example_back
from seqmnist.ui.state.ink import SYMBOL_PAD, current_ink
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.state.set_up import load_set_up
from seqmnist.ui.teach.bench import Bench
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.downloads import page_link
from seqmnist.ui.widgets.following import follow, held_notice
from seqmnist.ui.widgets.groups import stop_or_continue
from seqmnist.ui.widgets.model_picker import take_model
from seqmnist.ui.widgets.standing import progress_bar, show_test_figure
from seqmnist.ui.widgets.starting import start_button
from seqmnist.ui.widgets.text import plain

_NOT_STARTED = Run(id="none", name="none", status="paused", plan=Plan(recipe=Recipe(steps=300)))


def _train_button(bench: Bench) -> None:
    def named() -> Named:
        recipe = on_own_data(OwnData.of(Version.of(bench.collection.labelled())[0]))
        return [(recipe.name(bench.summary.given_title), recipe)]

    if started := start_button("Train", named):
        bench.collection.set_run(started[0].id, bench.summary.edits)
        st.rerun()
    if (classes := len(bench.summary.symbols)) > 1:  # while the examples are being drawn
        desk().rehearse(on_own_data(OwnData.of_any_set(classes)))


def _notices(bench: Bench) -> None:
    run, symbols = bench.run, bench.summary.symbols
    with st.empty():
        if run and run.message:
            st.error(plain(run.message))
        elif run and run.held and not run.active:
            st.warning(held_notice(run))
        elif bench.has_changed:
            st.info("The set has changed. **Train** again for the network to catch up.")
    with st.empty():
        if run or bench.summary.given_title:  # else they are still being drawn
            names = [one.name for one in symbols]
            if notes := why_left_out(
                names, [one.examples for one in symbols], [one.free for one in symbols]
            ):
                st.warning(plain(" ".join(notes)))


def _onward(run: Run, was_drawn_for: bool) -> None:
    if st.button("Watch it read"):
        take_model(run)
        put_example_back()
        session.source.set("drawing")
        if was_drawn_for and current_ink(SYMBOL_PAD).paths:
            session.ink.set(current_ink(SYMBOL_PAD).model_dump(mode="json"))
        else:
            session.test_example.set(run.recipe.task.first_shown)
        st.switch_page("pages/draw.py")
    if st.button("Open in Train"):
        load_set_up(SetUp(recipe=run.recipe))
        session.watched_run.set(run.id)
        st.switch_page("pages/train.py")


def show_training(bench: Bench) -> None:
    run = bench.run
    _train_button(bench)
    _notices(bench)

    def show(now: list[Run]) -> None:
        progress_bar(now[0] if run else None)
        curve = accuracy_curve(now[0])
        plot(
            curve if run else curve.update_xaxes(showticklabels=False),
            "curve",
            "Accuracy on your set",
        )

    follow([run or _NOT_STARTED], show)
    if run:
        show_test_figure(run)
        task = run.recipe.task
        if (
            run.result
            and bench.summary.is_pool
            and isinstance(task, OwnData)
            and not task.facts.strangers
        ):
            st.markdown(
                "It has seen these hands. To test it on a stranger's, have three students draw "
                "every symbol."
            )
        with st.container(horizontal=True, gap="xsmall"):
            stop_or_continue([run])
            if bench.trained:
                _onward(run, bench.summary.look.is_ink)
                page_link(run)
    st.caption(
        "It trains on most of the examples, each time a little changed. The rest are held out, "
        "to **validate** and test it on what it has never seen."
    )
