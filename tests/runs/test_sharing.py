import pytest

from seqmnist.errors import UserError
from seqmnist.export.formats import FORMATS
from seqmnist.recipe import Recipe
from seqmnist.runs import limits
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Group, Run
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.runs.turns import Live, in_turn
from seqmnist.training.plan import Plan
from tests.common import TINY


@pytest.fixture
def desks(tmp_path):
    with Scheduler(Store(tmp_path), workers=[]) as idle:
        yield Desk(idle), Desk(idle, "first"), Desk(idle, "second")


ACTIONS = [
    *(Desk.get, Desk.model, Desk.checkpoint, Desk.pause, Desk.resume, Desk.stop, Desk.delete),
    lambda desk, run_id: desk.rename(run_id, "mine"),
    lambda desk, run_id: desk.set_rate(run_id, 1),
    *(form.write for form in FORMATS.values()),
]


def test_a_student_can_touch_no_run_but_their_own(desks):
    teacher, first, second = desks
    for run in (teacher.start(TINY), first.start(TINY)):
        for action in ACTIONS:
            with pytest.raises(UserError, match="no run"):
                action(second, run.id)
        assert teacher.get(run.id) == run
    assert (second.runs(), second.class_runs(), len(first.runs())) == ([], [], 1)


def test_the_teacher_sees_the_class_and_can_stop_any_run(desks):
    teacher, first, _ = desks
    run = first.start(TINY)
    assert (teacher.runs(), teacher.class_runs()) == ([], [run])
    teacher.stop(run.id)
    assert first.get(run.id).status == "testing"


@pytest.mark.parametrize(
    ("settings", "named"),
    [({"units": 400}, "parameters"), ({"steps": 50_000}, "steps"), ({"batch_size": 512}, "batch")],
)
def test_limits_bind_students_and_not_the_teacher(desks, settings, named):
    teacher, student, _ = desks
    with pytest.raises(UserError, match=f"the limit is .* {named}"):
        student.start(Recipe(**settings))
    assert teacher.start(Recipe(**settings)).status == "waiting"


def test_a_students_runs_and_storage_are_limited(desks):
    student = desks[1]
    with pytest.raises(UserError, match="runs at once"):
        student.start_all([("run", TINY)] * (limits.ACTIVE_RUNS + 1))
    with pytest.raises(UserError, match="MB"):
        student.start_all([("run", Recipe(units=200))] * limits.ACTIVE_RUNS)
    assert student.runs() == []
    run = student.start(TINY)
    with pytest.raises(UserError, match="steps"):
        student.resume(run.id, further=limits.STEPS)
    with pytest.raises(UserError, match="stored runs"):
        limits.check_new([run.but(status="finished")] * limits.STORED_RUNS, [TINY])


def test_one_students_sweep_starves_no_one():
    def live(owner, group=None):
        return Live(Run(name="run", owner=owner, group=group, plan=Plan(recipe=TINY)), None, None)

    sweep = Group(kind="sweep")
    lives = [live("sweeper", sweep) for _ in range(20)] + [live("sweeper"), live("a"), live("b")]
    owner_turns, served = {}, []
    for turn in range(1, 61):
        chosen = in_turn(lives, owner_turns)[0]
        chosen.last_turn = owner_turns[chosen.run.owner] = turn
        served.append(chosen)
    assert [sum(one.run.owner == owner for one in served) for owner in ("sweeper", "a", "b")] == [
        20
    ] * 3
    assert served.count(lives[20]) == 5  # the sweeper's own single run does not queue behind it
