"""A task in a stored recipe: its name, or the facts of a set of the user's own."""

from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from seqmnist.errors import listed
from seqmnist.tasks import TASKS
from seqmnist.tasks.own import OwnData, SetFacts
from seqmnist.tasks.task import Task


def task_named(name: object) -> Task:
    if isinstance(name, Task):
        return name
    if isinstance(name, dict):
        return OwnData(SetFacts.model_validate(name))
    if not (isinstance(name, str) and name in TASKS):
        raise ValueError(f"must be {listed(TASKS)}")
    return TASKS[name]


def _as_stored(task: Task) -> object:
    return task.facts.model_dump(mode="json") if isinstance(task, OwnData) else task.name


NamedTask = Annotated[Task, PlainValidator(task_named), PlainSerializer(_as_stored)]
