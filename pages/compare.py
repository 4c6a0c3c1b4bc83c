"""Is this better than that?"""

import streamlit as st

from seqmnist.ui.compare import race, sweep, table
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.fields import switch

PARTS = {"runs": table.show, "race": race.show, "sweep": sweep.show}
TITLES = {"runs": "Runs", "race": "Race", "sweep": "Sweep"}

linked = st.query_params.get("part", "").lower()
if not session.part.is_set and linked in PARTS:
    session.part.set(linked)
switch("What to compare", TITLES, session.part)
if session.part.value != (linked or session.part.default):
    st.query_params["part"] = session.part.value
PARTS[session.part.value]()
