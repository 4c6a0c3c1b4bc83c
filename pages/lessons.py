"""Short lessons, each with a real experiment."""

from seqmnist.ui.frame import two_panes
from seqmnist.ui.lesson import answer, ask, latest_runs, lesson_picker

controls, stage = two_panes()

with controls:
    name, lesson = lesson_picker()
    runs = latest_runs(name)
    ask(name, lesson, runs)

with stage:
    answer(name, lesson, runs)
