"""The recipe that Train shows, which races and sweeps start from too."""

import secrets
from dataclasses import replace

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.lessons.catalogue import challenge_of
from seqmnist.lessons.challenge import Challenge
from seqmnist.links import LINK_KEYS, SetUp, parse_link
from seqmnist.presets import PRESETS, preset_for, usual_preset
from seqmnist.recipe import SETTINGS, settings_lacked
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session


def challenge_taken() -> Challenge | None:
    return challenge_of(session.set_up.value.challenge)[1]


def _own_seed() -> int:
    """So that two students who choose the same settings do not get the same weights."""
    if not session.own_seed.value:
        session.own_seed.set(1 + secrets.randbelow(999_999_999))
    return session.own_seed.value


def _with_its_challenge(set_up: SetUp, problems: list[str]) -> SetUp:
    """A link that names only the challenge starts where that does."""
    if not (challenge := challenge_of(set_up.challenge)[1]):
        problems.append(f"No lesson called {set_up.challenge[:40]!r} has a challenge here.")
        return replace(set_up, challenge="")
    is_bare = set_up == SetUp(challenge=set_up.challenge)
    return replace(challenge.start, challenge=set_up.challenge) if is_bare else set_up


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
        if set_up.challenge:
            set_up = _with_its_challenge(set_up, problems)
        session.link_problems.set(problems)
        load_set_up(set_up)
    if (preset := session.preset.value) != session.set_up.value.preset:
        recipe = preset_for(session.set_up.value.recipe.task, preset)
        load_set_up(SetUp(preset, recipe, challenge=session.set_up.value.challenge))
    if (task := session.setting("task").value) != str(session.set_up.value.recipe.task):
        preset = usual_preset(task)
        load_set_up(replace(session.set_up.value, preset=preset, recipe=PRESETS[preset]))
    last = session.set_up.value
    # A hidden field cannot be mended, so it must not stand in the way.
    hidden = {"task", *settings_lacked(session.setting("cell").value, last.recipe.task)}
    typed = {name: session.setting(name).value for name in SETTINGS if name not in hidden}
    challenge = challenge_taken()
    try:
        recipe = last.recipe.changed(**typed | ({"seed": _own_seed()} if challenge else {}))
        session.set_up.set(replace(last, recipe=recipe))
        if challenge and (rule := challenge.broken_rules(recipe, recipe.steps)):
            raise UserError(f"Not in this challenge: {rule}.")
        session.bad_setting.set(None)
    except UserError as error:
        session.bad_setting.set(error)
    session.link.set(session.set_up.value.query())


def load_set_up(set_up: SetUp) -> None:
    session.loads.set(session.loads.value + 1)
    session.preset.set(set_up.preset)
    session.set_up.set(set_up)
