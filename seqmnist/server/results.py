"""A class's leaderboards and votes, by name."""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain
from typing import NamedTuple

from seqmnist.export.tables import as_csv
from seqmnist.lessons.catalogue import load_lessons
from seqmnist.lessons.challenge import Challenge
from seqmnist.network.weights import parameter_count
from seqmnist.runs.comparisons import groups_of
from seqmnist.runs.run import Run
from seqmnist.server.classroom import Classroom


class Standing(NamedTuple):
    rank: int
    name: str
    run: Run


def entries(runs: Sequence[Run], lesson: str, since: datetime | None = None) -> list[Run]:
    """Only runs that were started for the challenge. One from a file never is."""
    entered = chain(*groups_of(runs, "challenge", lesson).values())
    return [run for run in entered if since is None or run.created >= since]


def leaderboard(
    room: Classroom, runs: Sequence[Run], lesson: str, challenge: Challenge
) -> list[Standing]:
    """Each person's best."""
    best: dict[str, Run] = {}
    for run in challenge.ranked(entries(runs, lesson, room.lecture.notes.began)):
        best.setdefault(run.owner, run)
    return [
        Standing(rank, room.name_of(run.owner), run) for rank, run in enumerate(best.values(), 1)
    ]


def leaderboards_csv(room: Classroom, runs: Sequence[Run]) -> bytes:
    header = ["lesson", "goal", "rank", "student", "meets_goal", "network", "parameters", "steps"]
    header += ["digits", "seed", "validation_accuracy", "test_accuracy", "run"]
    rows = (
        [
            *(lesson, str(challenge.goal), rank, name, not challenge.shortfall(run)),
            *(run.recipe.summary(), parameter_count(run.recipe), run.step),
            *(run.recipe.training_count, run.recipe.seed, run.validation_accuracy),
            *(run.result and run.result.test.accuracy, run.id),
        ]
        for lesson, (_, challenge) in load_lessons().challenges.items()
        for rank, name, run in leaderboard(room, runs, lesson, challenge)
    )
    return as_csv(header, rows)


def votes_csv(room: Classroom) -> bytes:
    rows = (
        [
            *poll.place,
            poll.question,
            room.name_of(owner),
            guess,
            poll.answer and guess == poll.answer,
        ]
        for poll in room.lecture.polls(load_lessons())
        for owner, guess in poll.votes.items()
    )
    return as_csv(["lesson", "step", "question", "student", "guess", "right"], rows)
