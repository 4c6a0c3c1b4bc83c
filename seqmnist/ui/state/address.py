"""What Draw and Inside show, in step with the page's address. static/address.js adds the row."""

from typing import Any, get_origin

import streamlit as st
from pydantic import TypeAdapter, ValidationError

from seqmnist.runs.run import new_id
from seqmnist.ui.state.entry import EMBEDDING, Embedding, Linked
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


def _follow(page: str, query: dict[str, str]) -> None:
    session.link_texts.set(query)
    for entry in session.linked(page):
        if text := query.get(entry.name, "").strip():
            try:
                entry.set(_parsed(entry, text))
            except ValidationError:
                unusable(entry)


def read_address(page: str) -> None:
    """Only a session's first page has a link to follow."""
    _follow(page, {} if session.link_texts.is_set else st.query_params.to_dict())


def embed_link(page: str, query: dict[str, str], owner: str) -> None:
    """From here on, the entries are as this link sets them. Callbacks see the same ones."""
    link, row = f"{owner} {page} {query}", query.get("row", "").strip()
    is_new = EMBEDDING.value is None or EMBEDDING.value.link != link
    if is_new:
        session.leave_embedded_link()
        is_a_row = row.isdecimal() and len(row) < 6 and int(row) > 0
        EMBEDDING.set(Embedding(link, f"link{new_id()}_", int(row) - 1 if is_a_row else None))
    _follow(page, query if is_new else {})


def write_address(page: str, **implied: object) -> None:
    """`implied` gives what the page shows for an entry at its default, where a link must say so."""
    entries, now = session.linked(page), st.query_params.to_dict()
    names = {entry.name for entry in entries}
    values = implied | {one.name: one.value for one in entries if one.value != one.default}
    query = {name: text for name, text in now.items() if name not in names}
    query |= {name: _as_text(value) for name, value in values.items()}
    if query != now:
        st.query_params.from_dict(query)
