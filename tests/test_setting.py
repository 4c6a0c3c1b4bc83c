import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqmnist.errors import UserError
from seqmnist.recipe import SETTINGS, Recipe


def test_names_and_values_may_be_typed_loosely():
    loose = {"Learning-Rate": " 1E-2", "cell": "LSTM", "steps": "1e3", "augment": "No"}
    assert Recipe().changed(**loose) == Recipe(
        learning_rate=0.01, cell="lstm", steps=1000, augment=False
    )


@pytest.mark.parametrize(
    ("name", "typed", "values"),
    [
        *(
            ("learning_rate", typed, [0.1, 0.25])
            for typed in ("0.1,0.25", " 0.1 , 0.25, ", "0.1 0.25", "0,1; 0,25", "1e-1;0.25")
        ),
        ("clip", "0,1,3", [0, 1, 3]),
        ("units", "64,128, 256", [64, 128, 256]),
        ("steps", "64,128, 256", [64, 128, 256]),
        ("steps", "100,200", [100, 200]),
        ("steps", "10,50,100", [10, 50, 100]),
        ("steps", "300,100,1000", [300, 100, 1000]),
        ("steps", "500, 1e3", [500, 1000]),
        ("units", "64,16,128", [64, 16, 128]),
        ("dropout", "0.5,0,0.2", [0.5, 0, 0.2]),
        ("cell", "RNN,gru", ["rnn", "gru"]),
    ],
)
def test_a_list_is_read_as_people_type_it(name, typed, values):
    assert SETTINGS[name].read_list(typed) == values


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *(("learning_rate", typed) for typed in ("0,1, 0,25", "0,01,0,1", "0,1,0,25", "1,5 2,5")),
        *(("steps", typed) for typed in ("1,000, 2,000", "1,000; 2,000", "1,500,2,500")),
        *(("steps", typed) for typed in ("500, 1.000", "1 500, 2 500", "1,200, 800")),
        *(("steps", typed) for typed in ("1,500, 3000", "800, 1,200, 1600", "12,500, 55000")),
        *(("clip", typed) for typed in ("0,5, 1.0", "0,5,1,25")),
    ],
)
def test_a_list_that_could_mean_two_things_is_refused(name, typed):
    with pytest.raises(UserError, match=f"{name} .* two ways"):
        SETTINGS[name].read_list(typed)


@given(st.sets(st.integers(1, 999_999), min_size=2, max_size=4), st.sampled_from([",", ", ", " "]))
def test_rising_whole_numbers_are_read_as_they_are(numbers, between):
    typed = between.join(map(str, sorted(numbers)))
    assert SETTINGS["steps"].read_list(typed) == sorted(numbers)


@given(st.sampled_from(list(SETTINGS)), st.text("0123456789,.; e-", max_size=12))
def test_any_list_gives_allowed_values_or_a_message_that_names_the_setting(name, typed):
    try:
        values = SETTINGS[name].read_list(typed)
    except UserError as error:
        assert str(error).startswith(name)
    else:
        assert all(Recipe(**{name: value}) for value in values)


@pytest.mark.parametrize("name", [name for name in SETTINGS if name != "seed"])
def test_the_values_that_sweep_suggests_are_allowed(name):
    assert len(SETTINGS[name].read_list(SETTINGS[name].suggested)) > 1
