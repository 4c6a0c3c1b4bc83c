from hypothesis import assume, given
from hypothesis import strategies as st

from seqmnist.links import LINK_KEYS, SetUp, parse_link
from seqmnist.presets import PRESETS
from seqmnist.recipe import SETTINGS


def values_of(setting):
    if setting.choices:
        return st.sampled_from(setting.choices)
    if setting.kind is int:
        return st.integers(setting.low, min(setting.high, 60))
    return st.booleans() if setting.kind is bool else st.floats(setting.low, setting.high)


CHANGES = st.fixed_dictionaries({}, optional={n: values_of(s) for n, s in SETTINGS.items()})


@given(st.sampled_from(list(PRESETS)), CHANGES)
def test_a_link_gives_back_the_same_set_up(preset, changes):
    wanted = PRESETS[preset].model_dump() | changes
    assume((wanted["task"], wanted["cell"]) != ("numbers", "attention"))
    set_up = SetUp(preset, PRESETS[preset].changed(**changes), ("cell", "steps"))
    assert parse_link(set_up.query()) == (set_up, [])


@given(st.dictionaries(st.sampled_from(LINK_KEYS), st.text(max_size=8)))
def test_any_link_gives_a_valid_recipe(query):
    recipe = parse_link(query)[0].recipe
    assert recipe.changed() == recipe


def test_a_bad_value_gets_a_message_and_the_default_and_the_rest_hold():
    set_up, problems = parse_link({"units": "-4", "cell": "LSTM", "show": "units,hat"})
    assert set_up.recipe == PRESETS["quick"].changed(cell="lstm")
    assert set_up.shown == ("units",)
    assert [
        "units must be a whole number from 1 to 512, not -4" in problems[0],
        "hat" in problems[1],
    ] == [True, True]


def test_a_task_alone_brings_its_preset():
    assert parse_link({"task": "Writing"}) == (SetUp("writing", PRESETS["writing"]), [])
