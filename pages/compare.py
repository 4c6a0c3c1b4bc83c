"""Is this better than that?"""

import streamlit as st

from seqmnist.ui.compare import race, sweep, table

PARTS = {"Runs": table.show, "Race": race.show, "Sweep": sweep.show}

part = st.segmented_control(
    "What to compare",
    PARTS,
    default="Runs",
    required=True,
    key="part",
    bind="query-params",
    label_visibility="collapsed",
)
PARTS[part or "Runs"]()
