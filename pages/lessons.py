"""A course on recurrent networks, and lessons on machine learning in general."""

from seqmnist.lessons.catalogue import load_lessons
from seqmnist.ui.lessons.navigation import await_cues, choose_place
from seqmnist.ui.lessons.step import show_step

await_cues()
catalogue = load_lessons()
place = choose_place(catalogue)
show_step(place, catalogue.step(place))
