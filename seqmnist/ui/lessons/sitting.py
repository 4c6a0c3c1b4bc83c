"""A question as one person meets it: alone, or with the class, whose teacher shows the result."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from seqmnist.lessons.lesson import Place, Step
from seqmnist.lessons.stored import Outcome, stored_outcome
from seqmnist.runs.comparisons import groups_of
from seqmnist.runs.desk import Desk
from seqmnist.runs.run import Run
from seqmnist.server.lecture import Lecture, Poll
from seqmnist.ui.state.person import desk, is_teaching, lecture
from seqmnist.ui.state.session import session


@dataclass(frozen=True)
class Sitting:
    """Alone."""

    place: Place
    step: Step

    @classmethod
    def of(cls, place: Place, step: Step) -> "Sitting":
        if class_ := lecture():
            poll = class_.poll(place, step)
            if class_.notes.is_led if is_teaching() else class_.led_to == place or poll.revealed:
                return WithTheClass(place, step, class_, poll)
        return cls(place, step)

    @property
    def is_in_charge(self) -> bool:
        return True

    @property
    def trainer(self) -> Desk:
        return desk()

    @cached_property
    def runs(self) -> list[Run]:
        """Its latest live ones, which may no longer be those that it describes."""
        if not self.step.runs:
            return []
        runs = next(iter(groups_of(self.trainer.runs(), "lesson", self.place.key).values()), [])
        return [] if any(run.group and run.group.hidden for run in runs) else runs

    @property
    def is_live(self) -> bool:
        return self.step.is_run_by(self.runs)

    @property
    def stored(self) -> Outcome | None:
        return stored_outcome(self.step)

    @property
    def has_a_result(self) -> bool:
        return self.is_live or not self.step.runs or self.stored is not None

    @property
    def is_shown(self) -> bool:
        return self.is_live or (session.result_shown(self.place).value and self.has_a_result)

    @property
    def is_locked(self) -> bool:
        return self.is_shown

    @property
    def is_settled(self) -> bool:
        """Whether all of the result is there, so that the answer can be given."""
        return self.is_shown and not (self.is_live and not all(run.ended for run in self.runs))

    @property
    def guess(self) -> str | None:
        guess = session.guess(self.place).value
        return guess if guess in self.step.guesses else None

    def set_guess(self, guess: str) -> None:
        if not Sitting(self.place, self.step).is_shown:  # as it is now, and not as it was drawn
            session.guess(self.place).set(guess)

    def show(self) -> None:
        session.result_shown(self.place).set(True)

    def go_live(self) -> None:
        """Its runs have been started."""

    def drop_runs(self) -> None:
        """They stay on Compare."""
        for runs in groups_of(desk().runs(), "lesson", self.place.key).values():
            desk().stop(*(run.id for run in runs if run.active))
            desk().hide(runs)

    def hide(self) -> None:
        self.drop_runs()
        session.result_shown(self.place).set(False)
        session.guess(self.place).set(None)


@dataclass(frozen=True)
class WithTheClass(Sitting):
    lecture: Lecture
    poll: Poll

    def now(self) -> Self:
        return type(self)(
            self.place, self.step, self.lecture, self.lecture.poll(self.place, self.step)
        )

    @property
    def is_in_charge(self) -> bool:
        return is_teaching()

    @property
    def trainer(self) -> Desk:
        """Students see the teacher's runs of this question here, and nowhere else."""
        return Desk(desk().scheduler)

    @property
    def is_shown(self) -> bool:
        return self.poll.revealed and self.has_a_result

    @property
    def is_locked(self) -> bool:
        """Even if the result has since been withdrawn."""
        return self.poll.revealed

    @property
    def guess(self) -> str | None:
        return self.poll.votes.get(desk().owner)

    def set_guess(self, guess: str) -> None:
        self.lecture.vote(self.place, self.step, desk().owner, guess)

    def show_votes(self) -> None:
        self.lecture.show(self.place, self.step, "votes")

    def show(self) -> None:
        self.lecture.show(self.place, self.step, "result")

    def go_live(self) -> None:
        self.show()

    def hide(self) -> None:
        self.drop_runs()
        self.lecture.show(self.place, self.step, "nothing")
