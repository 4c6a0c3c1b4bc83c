"""The set that is being worked on, as one run of the page sees it."""

from dataclasses import dataclass
from typing import Self

from seqmnist.runs.run import Run
from seqmnist.sets.collection import Collection, Summary
from seqmnist.ui.state.person import shelf


@dataclass(frozen=True)
class Bench:
    collection: Collection
    summary: Summary
    run: Run | None

    @classmethod
    def of(cls, collection: Collection) -> Self:
        summary = collection.summary()
        return cls(collection, summary, shelf().run_of(collection, summary))

    @property
    def is_own(self) -> bool:
        """Or else it is the teacher's pool, as a student sees it."""
        return not self.collection.writer

    @property
    def trained(self) -> Run | None:
        """Its run, once that can be drawn for."""
        return self.run if self.run and self.run.step and not self.run.active else None

    @property
    def has_changed(self) -> bool:
        return self.run is not None and self.summary.edits != self.summary.edits_at_run

    @property
    def noun(self) -> str:
        return "symbol" if self.summary.look.is_ink else "class"
