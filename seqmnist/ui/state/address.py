"""What Draw and Inside show, in step with the page's address. static/address.js adds the row."""

from typing import Any, get_origin

import streamlit as st
from pydantic import TypeAdapter, ValidationError

from seqmnist.ui.state.entry import Linked
from seqmnist.ui.state.session import session


def _parsed(entry: Linked[Any], text: str) -> Any:
    several = get_origin(entry.kind) in (list, tuple)
    return TypeAdapter(entry.kind).validate_python(text.split(",") if several else text)


def _as_text(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ",".join(map(str, value))
    return value if isinstance(value, str) else str(value).lower().removesuffix(".0")


def unusable(entry: Linked[Any], value: object) -> None:
    """Say that a link's value cannot be shown, so that nobody takes the page for the one meant."""
    problem = (
        f"The link's {entry.name} {str(value)[:40]!r} cannot be shown here, so it is left out."
    )
    session.address_problems.set([*session.address_problems.value, problem])
    entry.set(entry.default)


def read_address(page: str) -> None:
    """Only a session's first page has a link to follow."""
    if session.address_read.value:
        return
    session.address_read.set(True)
    for entry in session.linked(page):
        if text := st.query_params.get(entry.name, "").strip():
            try:
                entry.set(_parsed(entry, text))
            except ValidationError:
                unusable(entry, text)


def write_address(page: str, **implied: object) -> None:
    """`implied` gives what the page shows for an entry at its default, where a link must say so."""
    entries, now = session.linked(page), st.query_params.to_dict()
    names = {entry.name for entry in entries}
    values = implied | {one.name: one.value for one in entries if one.value != one.default}
    query = {name: text for name, text in now.items() if name not in names}
    query |= {name: _as_text(value) for name, value in values.items()}
    if query != now:
        st.query_params.from_dict(query)
