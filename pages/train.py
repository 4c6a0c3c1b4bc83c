"""Choose a recipe, and watch it learn."""

import streamlit as st

from seqmnist.runs.run import Run
from seqmnist.training.plan import Plan
from seqmnist.ui.state.session import session
from seqmnist.ui.train.challenge import show_goal, show_outcome
from seqmnist.ui.train.progress import show_progress
from seqmnist.ui.train.results import headline, show_results
from seqmnist.ui.train.run_controls import run_buttons, run_message, run_picker, train_button
from seqmnist.ui.train.settings import main_settings, more_settings, size_caption
from seqmnist.ui.widgets.layout import settings_box, two_panes

controls, stage = two_panes()

with controls:
    show_goal()
    with settings_box():
        main_settings()
    size_caption()
    train_button()
    with settings_box("more"):
        more_settings()

with stage:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        run = run_picker()
        if run:
            run_buttons(run)
            headline(run)
    run_message(run)
    show_outcome(run)
    not_started = Run(id="none", name="none", plan=Plan(recipe=session.set_up.value.recipe))
    show_progress(run or not_started, started=run is not None)
    if run:
        show_results(run)
