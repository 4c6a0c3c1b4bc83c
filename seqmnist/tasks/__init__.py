"""The tasks, by the name that a stored run holds."""

from seqmnist.tasks.digits import Digits
from seqmnist.tasks.task import Task

TASKS: dict[str, Task] = {task.name: task for task in (Digits(),)}
