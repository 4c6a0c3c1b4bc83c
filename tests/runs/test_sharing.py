from collections import Counter

import pytest

from seqmnist.errors import UserError
from seqmnist.export.formats import FORMATS
from seqmnist.recipe import Recipe
from seqmnist.runs import limits
from seqmnist.runs.desk import Desk
from seqmnist.runs.live import Live
from seqmnist.runs.run import TEACHER, Group, Run
from seqmnist.runs.scheduler import Scheduler
from seqmnist.runs.store import Store
from seqmnist.runs.turns import Shares
from seqmnist.training.plan import Plan
from seqmnist.training.slices import shape_of
from tests.common import TINY


@pytest.fixture
def desks(tmp_path):
    with Scheduler(Store(tmp_path), workers=[]) as idle:
        yield Desk(idle), Desk(idle, "first"), Desk(idle, "second")


ACTIONS = [
    *(Desk.get, Desk.model, Desk.checkpoint, Desk.pause, Desk.resume, Desk.stop, Desk.delete),
    Desk.test,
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
    assert (first.get(run.id).status, first.get(run.id).held) == ("stopped", True)


@pytest.mark.parametrize("halt", [Desk.stop, Desk.pause])
def test_only_the_teacher_can_resume_what_the_teacher_halted(desks, halt):
    teacher, student, _ = desks
    run = student.start(TINY)
    halt(student, run.id)
    student.resume(run.id)
    halt(teacher, run.id)
    student.stop(run.id)
    for how in ({}, {"steps": 1}, {"further": 5}):
        with pytest.raises(UserError, match="teacher"):
            student.resume(run.id, **how)
    teacher.resume(run.id)
    assert (student.get(run.id).active, student.get(run.id).held) == (True, False)


def test_a_deleted_run_does_not_keep_the_others_from_halting(desks):
    gone, other = desks[0].start_all([("run", TINY)] * 2)
    desks[0].delete(gone.id)
    desks[0].pause(gone.id, other.id)
    assert desks[0].get(other.id).status == "paused"


def test_pause_all_does_not_bar_a_run_that_was_only_being_tested(desks):
    teacher, student, _ = desks
    student.test((run := student.start(TINY)).id)
    teacher.pause(run.id)
    assert (student.get(run.id).status, student.get(run.id).held) == ("stopped", False)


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


def live(owner, kind=None, recipe=TINY):
    run = Run(name="run", owner=owner, group=kind and Group(kind=kind), plan=Plan(recipe=recipe))
    return Live(run, None, None)


def serve(shares, lives, turns, cost=lambda _: 0.25, elsewhere=()):
    served = []
    for _ in range(turns):
        served.append(shares.in_turn(lives, elsewhere)[0])
        shares.give_turn(served[-1])
        shares.charge(served[-1].run.owner, cost(served[-1]))
    return served


def test_one_students_sweep_starves_no_one():
    lives = [live("sweeper", "sweep") for _ in range(20)] + [live("sweeper"), live("a"), live("b")]
    served = serve(Shares(), lives, 60)
    assert Counter(one.run.owner for one in served) == {"sweeper": 20, "a": 20, "b": 20}
    assert served.count(lives[20]) == 5  # the sweeper's own single run does not queue behind it


def test_shares_are_of_time_so_slow_turns_come_less_often():
    slow, quick = live("sweeper", "sweep"), live("a")
    served = serve(Shares(), [slow, quick], 90, lambda one: 2.0 if one is slow else 0.25)
    assert served.count(slow) * 2.0 == served.count(quick) * 0.25


def test_a_latecomer_goes_next_and_then_shares():
    shares, early, late = Shares(), live("early"), live("late")
    serve(shares, [early], 400)
    assert serve(shares, [early, late], 4) == [late, early, late, early]


def test_time_that_nobody_else_could_use_is_soon_forgiven():
    shares, sweeper, single = Shares(), live("sweeper", "sweep"), live("single")
    single.busy = True  # one run can use one worker only
    serve(shares, [sweeper, single], 400)
    assert sweeper in serve(shares, [sweeper, single, live("late")], 15)


def test_a_run_stays_where_it_is_compiled_until_it_falls_behind():
    other = TINY.changed(units=40)
    here, there, racing = live("a"), live("b", recipe=other), live("a", "race", other)
    assert serve(Shares(), [there, here], 9, elsewhere={shape_of(other)}) == [here] * 8 + [there]
    assert racing in serve(Shares(), [here, racing], 2, elsewhere={shape_of(other)})


def finishing_order(shares, lives, turns_needed):
    """Each turn is a step. Returns the turn on which each run first moved, and its last."""
    first, last, turn = {}, {}, 0
    while lives:
        (served,) = serve(shares, lives, 1)
        served.run, turn = served.run.but(step=served.run.step + 1), turn + 1
        first.setdefault(served.run.owner, turn)
        if served.run.step == turns_needed(served.run.owner):
            last[served.run.owner] = turn
            lives.remove(served)
    return first, last


def test_a_crowds_first_curves_move_at_once_and_all_finish_in_a_stream():
    names = [f"student {number}" for number in range(100)]
    first, last = finishing_order(Shares(2), list(map(live, names)), lambda _: 30)
    assert sorted(first.values())[:34] == list(range(1, 35))
    assert sorted(last.values())[49] < 0.56 * max(last.values())
    assert all(abs(names.index(name) - place) < 8 for place, name in enumerate(last))


def test_a_long_run_goes_to_the_back_of_the_queue_and_the_teacher_never_joins_it():
    names = ["long 1", "long 2", *(f"short {number}" for number in range(20)), TEACHER]
    shares = Shares(1)
    assert [shares.queue.place(name) for name in names[:3]] == [0, 0, 0]
    shares.ready(lives := list(map(live, names)))
    assert [shares.queue.place(name) for name in (*names[:4], "late", TEACHER)] == [
        0,
        0,
        1,
        2,
        21,
        0,
    ]
    _, last = finishing_order(shares, lives, lambda name: 2000 if "long" in name else 30)
    assert (next(iter(last)), sorted(list(last)[-2:])) == (TEACHER, ["long 1", "long 2"])


def test_more_runs_earn_no_more_places_in_the_queue():
    shares, lives = Shares(1), [*(live("many") for _ in range(10)), *map(live, "abcde")]
    shares.ready(lives)
    assert [shares.queue.place(name) for name in ("many", "a", "b")] == [0, 0, 1]


def test_one_person_can_use_every_worker():
    lives = [live("a", "sweep") for _ in range(20)]
    assert (len(Shares(2).ready(lives)), len(Shares(16).ready(lives))) == (4, 16)


def test_nobody_gets_a_second_worker_while_someone_waits_for_a_first():
    shares, lives = Shares(2), [live("many"), live("many"), live("one")]
    shares.in_turn(lives)
    shares.charge("one", 2.0)
    lives[0].busy = True
    assert shares.in_turn(lives) == [lives[2], lives[1]]


def test_compiling_and_long_jobs_are_paid_for_in_full():
    shares, lives, spent = Shares(), [live("heavy"), live("light")], Counter()
    for _ in range(3000):
        owner = shares.in_turn(lives)[0].run.owner
        cost = (5.0, 4.0) if owner == "heavy" else (0.25, 0.0)
        shares.charge(owner, *cost)
        spent[owner] += sum(cost)
    assert spent["heavy"] == pytest.approx(spent["light"], rel=0.03)


def test_a_debt_outlasts_a_moment_with_no_runs():
    shares, heavy, light = Shares(), live("heavy"), live("light")
    shares.in_turn([heavy, light])
    shares.charge("heavy", 5.0)
    serve(shares, [light], 4)
    assert heavy not in serve(shares, [heavy, light], 15)
