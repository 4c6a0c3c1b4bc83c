"""The recipe that Train shows, which races and sweeps start from too."""

from dataclasses import replace

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.links import LINK_KEYS, SetUp, parse_link
from seqmnist.presets import PRESETS, preset_for, usual_preset
from seqmnist.recipe import SETTINGS, settings_lacked
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session


def read_settings(*, on_train: bool) -> None:
    """Runs before every page. A session's first settings come from its link, or are those kept.

    A link to Train always counts, even a bare one: that is how the default preset is shared.
    """
    if not session.set_up.is_set:
        query = st.query_params.to_dict()
        linked = on_train or query.keys() & set(LINK_KEYS)
        set_up, problems = parse_link(
            query if linked else session.link.value,
            own=lambda: [run.recipe.task for run in desk().runs()],
        )
        session.link_problems.set(problems)
        load_set_up(set_up)
    if (preset := session.preset.value) != session.set_up.value.preset:
        load_set_up(SetUp(preset, preset_for(session.set_up.value.recipe.task, preset)))
    if (task := session.setting("task").value) != str(session.set_up.value.recipe.task):
        preset = usual_preset(task)
        load_set_up(replace(session.set_up.value, preset=preset, recipe=PRESETS[preset]))
    last = session.set_up.value
    # A hidden field cannot be mended, so it must not stand in the way.
    hidden = {"task", *settings_lacked(session.setting("cell").value, last.recipe.task)}
    typed = {name: session.setting(name).value for name in SETTINGS if name not in hidden}
    try:
        session.set_up.set(replace(last, recipe=last.recipe.changed(**typed)))
        session.bad_setting.set(None)
    except UserError as error:
        session.bad_setting.set(error)
    session.link.set(session.set_up.value.query())


def load_set_up(set_up: SetUp) -> None:
    session.loads.set(session.loads.value + 1)
    session.preset.set(set_up.preset)
    session.set_up.set(set_up)
