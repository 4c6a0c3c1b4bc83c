"""The app skips Plotly's validation for speed, so every figure goes through it here."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from plotly.graph_objects import Figure

from seqmnist.figures import comparing, inside, lessons, training
from seqmnist.figures.labels import labelled, spread
from seqmnist.recipe import Recipe


def checked(figure):
    return Figure(figure.to_dict())


def test_a_runs_figures_show_its_own_numbers(finished):
    run = finished.but(plan=finished.plan.with_rate(100, 0.002))
    accuracy = checked(training.accuracy_curve(run))
    assert list(accuracy.data[1].y) == [point.validation_accuracy for point in run.curve]
    assert [(mark.x0, mark.label.text) for mark in accuracy.layout.shapes] == [(100, "rate 0.002")]
    assert checked(training.loss_curve(run)).data[0].y[-1] == run.curve[-1].loss
    assert checked(training.gradient_curve(run)).data[0].y[-1] == run.curve[-1].gradient_norm
    assert checked(training.rate_curve(run)).data[0].y[-1] == run.curve[-1].rate
    assert (
        np.sum(
            checked(training.confusion_matrix(run.result.test, run.recipe.task)).data[0].customdata
        )
        == 10_000
    )
    assert checked(lessons.sample_sizes([run])).data[2].y == (run.result.test.accuracy,)


def test_overlaid_runs_keep_their_names_as_text(finished):
    runs = [finished.but(name='<a href="x">link</a>'), finished.but(id="other", result=None)]
    seen = checked(comparing.overlay(runs, against="examples"))
    assert "<" not in seen.data[0].name
    assert seen.data[0].x[-1] == finished.step * finished.recipe.batch_size
    assert [len(line.y) for line in checked(comparing.accuracy_by_row(runs)).data] == [28, 0]


def test_a_sweep_is_a_line_or_a_heatmap(finished):
    def ran(**settings):
        return finished.but(plan=finished.plan.model_copy(update={"recipe": Recipe(**settings)}))

    runs = [ran(units=128), ran(units=16)]
    assert checked(comparing.sweep_figure(runs)).data[0].x == ("16", "128")
    grid = checked(comparing.sweep_figure([*runs, ran(units=16, cell="rnn")])).data[0]
    assert [[value is not None for value in row] for row in grid.z] == [[True, True], [True, False]]


def test_the_other_figures_are_valid_plotly():
    curve = inside.Curve("RNN", "red", np.array([0, 2e-9, np.inf, 2]))
    (flow,) = inside.gradient_flows([[curve]], Recipe(delay=3))
    assert checked(flow).data[0].y == (0, 1e-9, None, 1)
    assert checked(inside.memory_curves([curve], "Blank")).data[0].x[0] == 0
    assert checked(inside.weight_rows({"a": np.array([-2, 1])}, "Pixel")).data[0].zmax == 2
    assert len(checked(inside.vote_bars(np.arange(10) - 5, Recipe().task)).data[0].y) == 10
    assert checked(lessons.drawing_bars([("a", {"prepared": 0.9})], ["red"])).data[0].y == (0.9,)


@given(st.lists(st.floats(-0.2, 1.2), min_size=1, max_size=6))
def test_the_names_of_lines_keep_their_order_and_never_overlap(wanted):
    places = np.array(spread(wanted, 0.1))[np.argsort(wanted, kind="stable")]
    assert (np.diff(places) > 0.0999).all()
    assert -1e-9 < places[0] <= places[-1] < 1 + 1e-9


def test_a_name_with_room_stands_at_its_lines_end():
    assert spread([0.9, 0.2], 0.1) == pytest.approx([0.9, 0.2])


def test_a_labelled_line_leads_to_its_own_name_in_its_own_style(finished):
    runs = [finished.but(name="<a>"), finished.but(id="new", name="New", curve=())]
    figure = checked(labelled(comparing.overlay(runs), 400, ["80%", ""]))
    names, leaders = figure.layout.yaxis2, figure.layout.shapes
    assert ("&lt;a&gt; · 80%" in names.ticktext[0], ">New<" in names.ticktext[1]) == (True, True)
    assert leaders[0].y0 == pytest.approx(finished.curve[-1].validation_accuracy / 1.02)
    assert [one.y1 for one in leaders] == list(names.tickvals)
    assert [one.line.dash for one in leaders] == [one.line.dash for one in figure.data[:2]]
