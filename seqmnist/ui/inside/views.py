"""Every view of Inside, by the name that links use."""

from seqmnist.ui.inside import cell, experiments, mattered, memory, unrolled
from seqmnist.ui.inside.view import View, carries_a_state

VIEWS = {
    "unrolled": View("Unrolled", unrolled.show, needs=(carries_a_state,)),
    "cell": View("The cell", cell.show),
    "memory": View("Memory", memory.show, needs=(carries_a_state,)),
    "mattered": View("What mattered", mattered.show),
    "experiments": View("Experiments", experiments.show),
}
