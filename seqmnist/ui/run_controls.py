"""Which run the Train page shows, and the buttons that steer it."""

import streamlit as st

from seqmnist.recipe import MAX_STEPS, SETTINGS, Recipe
from seqmnist.runs.run import TEACHER, Run
from seqmnist.ui.classroom import seat_name
from seqmnist.ui.frame import attempt, desk, plain
from seqmnist.ui.settings import current_set_up


def watch(run_id: str) -> None:
    st.session_state["watched"] = run_id


def _start() -> None:
    # Read here, not when the button was drawn: a value typed just before the click counts.
    entered = {name: st.session_state.get(f"set_{name}") for name in st.session_state["entered"]}
    typed = {name: value for name, value in entered.items() if value is not None}
    watch(desk().start(current_set_up().recipe.changed(**typed)).id)


def train_button(recipe: Recipe | None) -> None:
    st.button(
        "Train", type="primary", width="stretch", disabled=recipe is None, on_click=attempt(_start)
    )
    if desk().owner != TEACHER:
        st.caption(f"On the teacher's board you are **{seat_name(desk().owner)}**.")


def run_picker() -> Run | None:
    """The run this tab last watched, or else the newest one still going."""
    runs = {run.id: run for run in desk().runs()}
    going = (run.id for run in runs.values() if run.active and not run.group)
    wanted = (st.session_state.get("watched"), st.query_params.get("run"), *going)
    run_id = st.session_state["run"] = next((one for one in wanted if one in runs), None)
    st.selectbox(
        "Run",
        runs,
        format_func=lambda one: f"{runs[one].name} · {one[:4]}" + " · training" * runs[one].active,
        key="run",
        placeholder="Earlier runs" if runs else "No runs yet",
        disabled=not runs,
        label_visibility="collapsed",
        width=230,
        on_change=lambda: watch(st.session_state["run"]),
    )
    if run_id is None:
        return None
    watch(run_id)
    if st.query_params.get("run") != run_id:
        st.query_params["run"] = run_id
    return runs[run_id]


def run_buttons(run: Run) -> None:
    me = desk()
    if run.active:
        st.button("Pause", on_click=attempt(me.pause, run.id))
    elif run.resumable:
        st.button("Resume", on_click=attempt(me.resume, run.id))
    if run.active or run.resumable:
        step = attempt(me.resume, run.id, steps=1)
        st.button("Step", on_click=step, disabled=run.active)
        st.button("Stop", on_click=attempt(me.stop, run.id), disabled=run.result is not None)
        _rate_form(run)
    elif run.status == "finished":
        _further_form(run)


def _rate_form(run: Run) -> None:
    limits, key = SETTINGS["learning_rate"], f"rate_{run.id}"
    with st.popover("Change rate"), st.form("rate_form", border=False):
        st.number_input(
            "New learning rate",
            float(limits.low),
            float(limits.high),
            run.recipe.learning_rate,
            step=0.001,
            format="%g",
            key=key,
        )
        st.caption("It holds from the current step on, in place of the schedule.")
        change = attempt(lambda: desk().set_rate(run.id, st.session_state[key]))
        st.form_submit_button("Set rate", on_click=change)


def _further_form(run: Run) -> None:
    key = f"further_{run.id}"
    with st.popover("Train further"), st.form("further_form", border=False):
        st.number_input("Further steps", 1, MAX_STEPS, run.recipe.steps, step=100, key=key)
        st.caption("They get a schedule of their own, so accuracy may dip before it climbs.")
        go_on = attempt(lambda: desk().resume(run.id, further=st.session_state[key]))
        st.form_submit_button("Go on", on_click=go_on)


def run_message(run: Run | None) -> None:
    with st.empty():
        if run and run.message:
            st.error(plain(run.message))
        elif run and run.status == "interrupted":
            st.info("The app closed while this run was training. Resume picks it up from here.")
