from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqmnist.errors import UserError
from seqmnist.ink.look import Look
from seqmnist.sets.labelled import Labelled, Part
from seqmnist.sets.versions import Version


def split(labels, writers=0, parts=0):
    """The version, its notes, and each part's examples by their first places."""
    labels, writers, parts = (
        one.astype(np.int32) for one in np.broadcast_arrays(labels, writers, parts)
    )
    pixels = np.zeros((len(labels), 28, 28), np.uint8)
    pixels[:, 0, :2] = np.column_stack(np.divmod(np.arange(len(labels)), 256))
    names = tuple("abcdefgh"[: labels.max() + 1])
    version, notes = Version.of(Labelled(names, Look.LIGHT_INK, pixels, labels, parts, writers))
    return (
        version,
        notes,
        [version.parts[part].pixels[:, 0, :2] @ np.array([256, 1]) for part in Part],
    )


@given(
    st.lists(
        st.tuples(st.integers(0, 3), st.integers(0, 6), st.sampled_from([0, 0, 0, 1, 2])),
        max_size=150,
    )
)
def test_each_example_is_in_one_part_under_its_own_name_and_every_class_is_trained_on(rows):
    labels, writers, parts = np.array([(0, 0, 0), (1, 0, 0)] * 2 + rows).T
    version, notes, places = split(labels, writers, parts)
    names = np.array(list("abcd"))[labels]
    assert sorted(np.concatenate(places)) == list(np.flatnonzero(np.isin(names, version.names)))
    assert all(f"“{name}”" in " ".join(notes) for name in {*names} - {*version.names})
    for part in Part:
        assert list(np.array(version.names)[version.parts[part].labels]) == list(
            names[places[part]]
        )
    assert {*version.parts[Part.TRAINING].labels} == {*range(len(version.names))}
    assert len(places[Part.TEST]) >= 2
    if version.strangers:
        assert not {*writers[places[Part.TEST]]} & {*writers[places[Part.TRAINING]]}


def test_a_handful_spares_one_of_each_and_never_the_newest():
    _, _, (training, validation, test) = split(np.tile(range(8), 10))
    assert (len(training), len(validation), sorted(test % 8)) == (72, 0, list(range(8)))
    assert test.max() < 40


def test_a_class_of_thirty_holds_out_whole_writers():
    writers = np.repeat(range(1, 31), 15)
    version, _, places = split(np.tile(range(3), 150), writers)
    assert [len({*writers[part]}) for part in places] == [24, 3, 3]
    assert version.strangers == 3


@pytest.mark.parametrize(
    "counts", [[(7, 5, 4), (4, 7, 5), (5, 4, 7)], [(2, 2, 2)] * 3 + [(9, 9, 9)]]
)
def test_three_students_are_enough_for_a_stranger_however_much_each_drew(counts):
    drawn = [
        (label, (writer + 1) % 4)
        for writer, own in enumerate(counts)
        for label in np.repeat(range(3), own)
    ]
    assert split(*np.transpose(drawn))[0].strangers == 1


def test_a_sets_own_test_part_is_the_test_and_validation_comes_from_the_rest():
    _, _, (_, validation, test) = split(np.tile(range(2), 15), parts=[0] * 20 + [2] * 10)
    assert (sorted(test), len(validation)) == (list(range(20, 30)), 2)


def test_the_first_few_training_examples_are_of_every_class_alike():
    version, _, _ = split(np.repeat(range(4), 100))
    assert Counter(version.parts[Part.TRAINING].labels[:12].tolist()) == dict.fromkeys(range(4), 3)


def test_a_class_with_one_example_is_named_and_two_classes_must_remain():
    version, notes, _ = split([0, 0, 1, 2, 2])
    assert (version.names, notes) == (
        ("a", "c"),
        ["“b” has only one example, and so cannot be learnt."],
    )
    with pytest.raises(UserError, match=r"needs two symbols.*“b” has only one example"):
        split([0, 0, 1])
