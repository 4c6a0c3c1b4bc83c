import pytest

from seqmnist.errors import UserError
from seqmnist.recipe import PRESETS, SETTINGS, Recipe


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"units": 0}, "units"),
        ({"units": "many"}, "units"),
        ({"learning_rate": "nan"}, "learning_rate"),
        ({"cell": "cnn"}, "cell"),
        ({"colour": 1}, "colour"),
        ({"units": 512, "layers": 4, "batch_size": 1024}, "smaller batch"),
    ],
)
def test_a_bad_setting_is_named(settings, named):
    with pytest.raises(UserError, match=named):
        Recipe().changed(**settings)


def test_every_setting_has_help_and_every_number_a_range():
    for setting in SETTINGS.values():
        assert setting.help.endswith(".")
        if setting.kind in (int, float):
            assert setting.low <= getattr(Recipe(), setting.name) <= setting.high


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tutorial-rnn", ("rnn", 75, 0, "keras", 0.001, 50, 500, False)),
        ("tutorial-lstm", ("lstm", 128, 0, "normal-head", 0.001, 128, 799, True)),
        ("tutorial-projected-lstm", ("lstm", 128, 128, "normal-ends", 0.01, 128, 391, True)),
    ],
)
def test_the_tutorials_stay_as_published(name, expected):
    r = PRESETS[name]
    network = (r.cell, r.units, r.projection, r.init)
    assert (*network, r.learning_rate, r.batch_size, r.steps, r.shuffle) == expected
    plain = (r.optimizer, r.loss_at, r.schedule, r.clip, r.augment, r.dropout, r.weight_decay)
    assert plain == ("adam", "last", "constant", 0, False, 0, 0)
