"""The browser's reading is held to NumPy's, which is held to Keras."""

from itertools import pairwise

import numpy as np
import pytest

from seqmnist.ink.canvas import SQUARE, TAP_SIZE, prepare_canvas, strokes_of
from seqmnist.ink.look import Look
from seqmnist.ink.marks import NoInkError
from seqmnist.network.read_out import read_out
from seqmnist.network.trace import Tampering, read
from seqmnist.network.units import unit_values
from seqmnist.network.verdict import resting_row
from seqmnist.network.weights import Network
from seqmnist.recipe import Recipe
from seqmnist.runs.shipped import shipped, shipped_runs
from seqmnist.scenes.portable import portable_network, portable_read_out
from tests.browser.driver import STROKES, number_strokes
from tests.browser.modules import ask, with_modules
from tests.common import SHAPES, random_weights, shape_name
from tests.tasks.bars import Bars


@pytest.fixture(scope="module")
def page(browser):
    with browser.new_context() as context:
        yield with_modules(context.new_page())


def both(page, network, held=None, **more):
    image = network.recipe.task.testing()[3:4].images[0]
    question = {"network": portable_network(network), "image": image, "held": held or {}, "unit": 1}
    return ask(page, "readRows", **question, **more), read(
        network, image, Tampering(None, held or {})
    )


@pytest.mark.parametrize("name", shipped_runs())
def test_every_shipped_model_gives_the_same_probabilities(page, name):
    found, trace = both(page, shipped(name).network)
    np.testing.assert_allclose(found["probabilities"], trace.probabilities[:, 0], atol=1e-4, rtol=0)


@pytest.mark.parametrize("recipe", [*SHAPES, Recipe(units=4, order="shuffled")], ids=shape_name)
def test_every_cell_gives_the_same_numbers_with_a_gate_free_or_held(page, recipe):
    network = Network.of(recipe, random_weights(recipe))
    for held in [{}, *({gate: 1.0} for gate in recipe.kind.gates)]:
        found, trace = both(page, network, held)
        np.testing.assert_allclose(found["probabilities"], trace.probabilities[:, 0], atol=1e-4)
        assert found["rest"] == resting_row(trace, recipe.lines)
        for layer, units in enumerate(found["units"]):
            for name, values in unit_values(network, trace, layer, 1).items():
                np.testing.assert_allclose(units[name], values, 1e-4, 1e-4, err_msg=name)


@pytest.mark.parametrize("sizes", [{"units": 8}, {"units": 140, "layers": 2}])
def test_the_states_picture_is_the_same(page, sizes):
    recipe = Recipe(task=Bars(), cell="rnn", **sizes)
    network = Network.of(recipe, random_weights(recipe) / 4)
    found, trace = both(page, network, readOut=portable_read_out(network))
    wanted = read_out(network).pictures(trace).reshape(len(trace.rows), -1)
    np.testing.assert_allclose(np.array(found["pictures"]) / 255, wanted, atol=0.01)


def scribbles(rng):
    """Digits of any size and place, some over the edge or above one another, among stray marks."""
    strokes = []
    for _ in range(rng.choice([0, 1, 1, 1, 2])):
        written = number_strokes("".join(rng.choice(list("012347"), rng.choice([1, 1, 2, 9]))))
        scale, place = rng.uniform(0.1, 1) / len(written) ** 0.8, rng.uniform(-20, 160, 2)
        strokes += [place + scale * (rng.normal(0, 3, (len(one), 2)) + one) for one in written]
    for _ in range(rng.integers(3)):
        strokes.append(rng.uniform(0, 280, 2) + rng.normal(0, rng.choice([1, 8]), (3, 2)))
    return [[["M", *one[0]], *(["Q", *a, *b] for a, b in pairwise(one))] for one in strokes]


def nearly(found, image):
    """An edge may fall a cell of the fine grid apart. A lost mark or a shift would show."""
    return np.shape(found) == image.shape and np.abs(found - image).max() < 0.5


def test_any_drawing_is_prepared_alike(page):
    rng = np.random.default_rng(0)
    drawings = [scribbles(rng) for _ in range(200)]
    found, outcomes = ask(page, "preparePaths", drawings=drawings, sheet=SQUARE._asdict()), set()
    for paths, theirs in zip(drawings, found, strict=True):
        try:
            line, *more = prepare_canvas(paths)
            problem = "several_lines" if more else None
        except NoInkError:
            problem = "no_ink"
        outcomes.add(problem)
        assert theirs.get("problem") == problem
        assert problem or nearly(theirs["image"], line.as_digit)
        assert problem or nearly(theirs["line"], line.as_number)
    assert len(outcomes) == 3


def test_a_symbol_is_prepared_on_its_own_ground(page):
    paths = [[["L", *point] for point in stroke] for stroke in (*STROKES[1], [[140, 20]])]
    (found,) = ask(page, "preparePaths", drawings=[paths], sheet=SQUARE._asdict(), look="dark ink")
    wanted = Look.DARK_INK.of_strokes(strokes_of(paths), TAP_SIZE) / 255
    assert nearly(1 - np.array(found["image"]), 1 - wanted)
