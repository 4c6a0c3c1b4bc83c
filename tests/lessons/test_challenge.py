import pytest

from seqmnist.lessons.challenge import Goal
from seqmnist.lessons.parsing import parse_lesson
from seqmnist.network.score import Tally
from seqmnist.recipe import Recipe
from seqmnist.runs.run import Run
from seqmnist.training.final import Result
from seqmnist.training.plan import Plan

FEWEST = 'goal = { accuracy = 0.95, fewest = "parameters", at_most = { steps = 2000 } }'


def challenge(header=FEWEST):
    return parse_lesson(f'+++\ntitle = "T"\n{header}\n+++\n').steps[0].challenge


def entry(validation, test=0.5, name="run", **settings):
    tally, plan = Tally(accuracy=test, count=10), Plan(recipe=Recipe(**settings))
    result = Result(validation_accuracy=validation, test=tally, first_few_accuracy=0)
    return Run(name=name, plan=plan, step=plan.steps).but(result=result, status="finished")


@pytest.mark.parametrize("typed", ["0.955", "95.5", "95.5%", " 95,5 % "])
def test_an_accuracy_is_the_same_however_it_is_typed(typed):
    assert Goal(accuracy=typed).accuracy == 0.955


def test_those_that_meet_the_goal_come_first_by_cost_and_the_test_has_no_say():
    runs = [
        entry(0.94, name="near", units=4),
        entry(0.99, name="large", units=32),
        entry(0.95, name="small", units=16, test=0),
        entry(0.96, name="small and better", units=16, test=0),
        entry(0.50, name="far", units=2, test=1),
        entry(0.99, name="too long", units=8, steps=2001),
        entry(0.99, name="untested", units=8).but(result=None),
    ]
    order = [run.name for run in challenge().ranked(runs)]
    assert order == ["small and better", "small", "large", "near", "far"]
    assert challenge("goal = { accuracy = 0.95 }").ranked(runs[:5])[0].name == "large"


@pytest.mark.parametrize(
    ("rules", "run", "shortfall"),
    [
        ("", entry(0.95, cell="lstm", seed=7), ""),
        ("", entry(0.9498), "94.98% is short of 95%"),
        ("", entry(0.99, task="numbers"), "Task must be digits"),
        ("settings = { delay = 5 }", entry(0.99), "Delay must be 5"),
        ("settings = { delay = 5 }", entry(0.99, delay=5, units=3), ""),
        ('controls = ["Units"]', entry(0.99, units=3, seed=1, forget_bias=3), ""),
        (
            'controls = ["Units"]',
            entry(0.99, layers=2, clip=0),
            "Layers must be 1. Gradient clipping must be 1.0",
        ),
        ("", entry(0.99).but(step=2500), "2,500 steps are over the limit of 2,000"),
        (
            'controls = ["units"]',
            entry(0.99).but(plan=Plan(recipe=Recipe()).with_rate(9, 0.1)),
            "Its learning rate was changed on the way",
        ),
    ],
)
def test_a_miss_names_its_cause(rules, run, shortfall):
    assert challenge(f"{FEWEST}\n{rules}").shortfall(run) == shortfall
