"""The quick form of scripts/check_lessons.py: one seed, and the stored runs for its training."""

import pytest

from scripts.lesson_claims import OF_MODELS, OF_RUNS, claims_of, failing, recipes_of
from seqmnist.lessons.catalogue import load_lessons
from seqmnist.lessons.lesson import Place
from seqmnist.lessons.stored import Outcome, stored_outcome, stored_runs
from seqmnist.training.jobs import train_slice
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint


@pytest.mark.parametrize("place", OF_MODELS, ids=str)
def test_what_a_step_says_of_a_ready_made_model_holds(place):
    assert failing(OF_MODELS[place](0)) == []


@pytest.mark.parametrize("place", OF_RUNS, ids=str)
def test_what_a_step_says_of_its_stored_result_holds(place):
    step = load_lessons().step(place)
    entries = Outcome([stored_runs()[recipe] for recipe in recipes_of(step)], None)
    assert failing(claims_of(place, entries if step.challenge else stored_outcome(step))) == []


def test_every_question_is_checked_and_nothing_else_is_stored():
    found = load_lessons()
    assert {at for at in found.places if found.step(at).guesses} <= (OF_RUNS | OF_MODELS).keys()
    assert {recipe for at in OF_RUNS for recipe in recipes_of(found.step(at))} == set(stored_runs())


@pytest.mark.parametrize("place", [Place("sequence"), Place("gradients", 4)], ids=str)
def test_a_stored_curve_is_what_training_gives_today(scheduler, place):
    _, recipe = load_lessons().step(place).runs[0]
    stored = [point for point in stored_runs()[recipe].curve if point.step <= 100]
    job = Plan(recipe=recipe), Checkpoint.first(recipe), stored[-1].step, 60
    losses = [point.validation_loss for point in scheduler.call(train_slice, *job).points]
    assert losses == pytest.approx([point.validation_loss for point in stored], rel=0.02)
