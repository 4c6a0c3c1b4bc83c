"""The frame that most pages share."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator


def around_a_stage(page: str, *parts: str) -> list[DeltaGenerator]:
    """Containers that app.css lays out. On a phone, the "choices" come after the stage."""
    with st.container(key=page, gap=None):
        return [st.container(key=part) for part in (*parts, "stage", "choices")]


def two_panes() -> tuple[DeltaGenerator, DeltaGenerator]:
    """Narrow controls beside a wide stage; on a phone, above it."""
    with st.container(horizontal=True, gap="medium", key="panes"):
        return st.container(key="controls"), st.container(key="stage")


def settings_box(name: str = "main", *, horizontal: bool = False) -> DeltaGenerator:
    """For controls that Present hides."""
    return st.container(
        key=f"settings_{name}", horizontal=horizontal, vertical_alignment="center", gap="xsmall"
    )
