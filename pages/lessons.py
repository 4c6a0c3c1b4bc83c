"""Short lessons, each with a real experiment."""

from seqmnist.ui.lessons.lesson import answer, ask, latest_runs, lesson_picker
from seqmnist.ui.widgets.layout import two_panes

controls, stage = two_panes()

with controls:
    name, lesson = lesson_picker()
    runs = latest_runs(name)
    ask(name, lesson, runs)

with stage:
    answer(name, lesson, runs)
