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


def unusable(entry: Linked[Any]) -> None:
    """Drop a value that cannot be shown. If a link gave it, say so, or the page would pass for
    the one that was meant.
    """
    if text := session.link_texts.value.get(entry.name):
        problem = f"The link's {entry.name} {text[:40]!r} cannot be shown here, so it is left out."
        session.address_problems.set([*session.address_problems.value, problem])
    entry.set(entry.default)


def at_most(entry: Linked[int | None], most: int) -> int | None:
    """Its value, unless that is more than this model has."""
    if (entry.value or 0) > most:
        unusable(entry)
    return entry.value


def read_address(page: str) -> None:
    """Only a session's first page has a link to follow."""
    is_first = not session.link_texts.is_set
    session.link_texts.set(st.query_params.to_dict() if is_first else {})
    for entry in session.linked(page):
        if text := session.link_texts.value.get(entry.name, "").strip():
            try:
                entry.set(_parsed(entry, text))
            except ValidationError:
                unusable(entry)


def write_address(page: str, **implied: object) -> None:
    """`implied` gives what the page shows for an entry at its default, where a link must say so."""
    entries, now = session.linked(page), st.query_params.to_dict()
    names = {entry.name for entry in entries}
    values = implied | {one.name: one.value for one in entries if one.value != one.default}
    query = {name: text for name, text in now.items() if name not in names}
    query |= {name: _as_text(value) for name, value in values.items()}
    if query != now:
        st.query_params.from_dict(query)
