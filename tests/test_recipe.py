import pytest

from seqmnist.errors import UserError
from seqmnist.presets import PRESETS
from seqmnist.recipe import SETTINGS, Recipe


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"units": 0}, "units must be a whole number from 1 to 512, not 0"),
        ({"units": "many"}, "units"),
        ({"learning_rate": "nan"}, "learning_rate must be a number from 0.000001 to 100"),
        ({"cell": "cnn"}, "cell must be rnn, lstm, .*, not cnn"),
        ({"unit": 1}, "no setting .unit.. Try units."),
        ({"self": 1}, "no setting .self."),
        ({"steps": "1.000"}, "steps 1.000 could be read in two ways"),
        ({"task": "sums"}, "task must be digits, numbers or writing, not sums"),
        ({"task": "numbers", "cell": "attention"}, "any length. Choose RNN, LSTM, GRU or minGRU"),
        ({"steps": 2.5}, "whole number"),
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


QUICK = {
    **{"cell": "gru", "units": 64, "layers": 1, "activation": "tanh", "projection": 0},
    **{"learning_rate": 0.015, "batch_size": 64, "steps": 1600, "optimizer": "adam"},
    **{"schedule": "cosine", "clip": 1, "dropout": 0, "weight_decay": 0.06, "forget_bias": 1},
    **{"init": "keras", "shuffle": True, "augment": True, "distortion": 0.6, "loss_at": "every"},
    **{"order": "down", "delay": 0, "train_size": 55_000, "seed": 0, "task": "digits", "heads": 4},
    **{"noise": 0, "gate_start": "keras"},
}
TUTORIAL = {"learning_rate": 0.001, "schedule": "constant", "clip": 0, "weight_decay": 0}
TUTORIAL |= {"augment": False, "loss_at": "last"}
LSTM = {"cell": "lstm", "units": 128, "batch_size": 128}
RELEASED = {
    "quick": {},
    "accurate": {"units": 128, "steps": 10_000, "learning_rate": 0.006, "distortion": 1},
    "mingru": {"cell": "mingru", "layers": 3, "units": 48, "learning_rate": 0.025},
    "attention": {"cell": "attention", "layers": 2, "units": 48, "learning_rate": 0.008}
    | {"steps": 2000},
    "numbers": {"task": "numbers", "order": "columns", "units": 96, "batch_size": 16}
    | {"steps": 1500, "learning_rate": 0.012, "weight_decay": 0.02},
    "writing": {"task": "writing", "units": 128, "batch_size": 32, "steps": 2000}
    | {"learning_rate": 0.01, "augment": False},
    "tutorial-rnn": TUTORIAL
    | {"cell": "rnn", "units": 75, "batch_size": 50, "steps": 500, "shuffle": False},
    "tutorial-lstm": TUTORIAL | LSTM | {"steps": 799, "init": "normal-head"},
    "tutorial-projected-lstm": TUTORIAL
    | LSTM
    | {"projection": 128, "init": "normal-ends", "learning_rate": 0.01, "steps": 391},
}


@pytest.mark.parametrize("name", list(PRESETS | RELEASED))
def test_a_released_preset_keeps_its_values_since_links_rest_on_them(name):
    assert PRESETS[name].model_dump() == QUICK | RELEASED[name]


def test_what_a_task_decides_holds_for_that_task_alone():
    numbers = Recipe().changed(task="Numbers", order="up", delay=5, loss_at="last")
    assert (numbers.order, numbers.delay, numbers.loss_at) == ("columns", 0, "every")
    assert "task decides" in numbers.ignored["order"]
    assert numbers.changed(task="digits") == Recipe()
