"""Is this better than that?"""

from seqmnist.ui.compare import race, sweep, table
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.fields import switch_in_address

PARTS = {"runs": table.show, "race": race.show, "sweep": sweep.show}
TITLES = {"runs": "Runs", "race": "Race", "sweep": "Sweep"}

PARTS[switch_in_address("What to compare", TITLES, session.part)]()
