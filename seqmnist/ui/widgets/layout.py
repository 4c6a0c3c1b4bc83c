"""The frame that most pages share."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def two_panes() -> tuple[DeltaGenerator, DeltaGenerator]:
    """Narrow controls beside a wide stage; on a phone, above it."""
    with st.container(horizontal=True, gap="medium", key="panes"):
        return st.container(key="controls"), st.container(key="stage")
