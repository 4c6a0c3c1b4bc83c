"""Which run the Train page shows, and the buttons that steer it."""

import streamlit as st

from seqmnist.recipe import SETTINGS
from seqmnist.runs.run import Group, Run
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.state.set_up import challenge_taken
from seqmnist.ui.train.challenge import challenge_entered
from seqmnist.ui.widgets.fields import number_field
from seqmnist.ui.widgets.following import held_notice
from seqmnist.ui.widgets.refusals import attempt, show_refusal
from seqmnist.ui.widgets.starting import start_button
from seqmnist.ui.widgets.text import plain


def train_button() -> None:
    """It is never disabled, so a value that is mended and clicked on at once counts."""
    recipe, problem = session.set_up.value.recipe, session.bad_setting.value
    entry = Group(kind="challenge", lesson=session.set_up.value.challenge)
    named = [] if problem else [(recipe.name(), recipe)]
    if started := start_button("Train", named, entry if challenge_taken() else None):
        session.watched_run.set(started[0].id)
    desk().rehearse(recipe)
    with st.empty():
        if problem:
            show_refusal(problem)


def run_picker() -> Run | None:
    """The run this tab last watched, or else the newest one still going."""
    runs = {run.id: run for run in desk().runs()}
    going = (run.id for run in runs.values() if run.active and not run.batched)
    wanted = (session.watched_run.value, st.query_params.get("run"), *going)
    run_id = next((one for one in wanted if one in runs), None)
    st.selectbox(
        "Run",
        runs,
        format_func=lambda one: f"{runs[one].title} · {one[:4]}" + " · training" * runs[one].active,
        placeholder="Earlier runs" if runs else "No runs yet",
        disabled=not runs,
        label_visibility="collapsed",
        width=230,
        **session.watched_run.chooser(run_id),
    )
    if run_id is None:
        return None
    session.watched_run.set(run_id)
    if st.query_params.get("run") != run_id:
        st.query_params["run"] = run_id
    return runs[run_id]


def run_buttons(run: Run) -> None:
    me, challenge = desk(), challenge_entered(run)  # nothing on offer may cost an entry its place
    if run.active:
        st.button("Pause", on_click=attempt(me.pause, run.id))
    elif run.resumable and not run.held:
        st.button("Resume", on_click=attempt(me.resume, run.id))
    if run.untested:
        st.button("Test", on_click=attempt(me.test, run.id))
    if run.active or (run.resumable and not run.held):
        step = attempt(me.resume, run.id, steps=1)
        st.button("Step", key="step", on_click=step, disabled=run.active)
        if run.status != "stopped":
            st.button("Stop", on_click=attempt(me.stop, run.id))
        if challenge is None or "learning_rate" in challenge.free:
            _rate_form(run)
    elif run.status == "finished" and challenge is None:
        _further_form(run)


def _rate_form(run: Run) -> None:
    # Its content is made when it opens, so that the rate on offer is the one in force then.
    popover = st.popover("Change rate", key="rate_menu", on_change="rerun")
    if not popover.open:
        return
    typed, rate = session.form_field("rate", run), float(f"{run.plan.rate_at(run.step):.3g}")
    with popover, st.form("rate_form", border=False):
        setting = SETTINGS["learning_rate"]
        number_field("New learning rate", setting, value=max(rate, setting.low), key=typed.key)
        st.caption("It holds from the current step on, in place of the schedule.")
        change = attempt(lambda: desk().set_rate(run.id, typed.value))
        st.form_submit_button("Set rate", on_click=change)


def _further_form(run: Run) -> None:
    typed = session.form_field("further", run)

    def go_on() -> None:
        steps = SETTINGS["steps"].read(typed.value)
        if desk().get(run.id).plan == run.plan:  # else an earlier click has done it
            desk().resume(run.id, further=steps)

    with st.popover("Train further"), st.form("further_form", border=False):
        number_field("Further steps", SETTINGS["steps"], value=run.recipe.steps, key=typed.key)
        st.caption("They get a schedule of their own, so accuracy may dip before it climbs.")
        st.form_submit_button("Go on", on_click=attempt(go_on))


def run_message(run: Run | None) -> None:
    with st.empty():
        if run and run.message:
            st.error(plain(run.message))
        elif run and run.held:
            st.warning(held_notice(run))
        elif run and run.status == "interrupted":
            st.info("The app closed while this run was training. Resume picks it up from here.")
        elif run and run.untested:
            st.info("The model so far is kept, untested. **Test** scores it on the whole test set.")
