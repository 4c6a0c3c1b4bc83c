"""The tasks, by the name that a stored run holds."""

from seqmnist.tasks.digits import Digits
from seqmnist.tasks.numbers import Numbers
from seqmnist.tasks.task import Task
from seqmnist.tasks.writing import Writing

DIGITS, NUMBERS, WRITING = Digits(), Numbers(), Writing()
TASKS: dict[str, Task] = {task.name: task for task in (DIGITS, NUMBERS, WRITING)}
