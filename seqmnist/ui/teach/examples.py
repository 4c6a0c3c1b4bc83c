"""The examples as the network will see them. static/examples.js shows them, and sends edits."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated, Any, Literal

import numpy as np
import streamlit as st
from pydantic import BaseModel, Field

from seqmnist import palette
from seqmnist.errors import UserError
from seqmnist.server import lifetime
from seqmnist.sets.collection import Collection, Symbol
from seqmnist.sets.names import names_in
from seqmnist.ui.state.person import shelf
from seqmnist.ui.state.session import session
from seqmnist.ui.teach.bench import Bench
from seqmnist.ui.widgets.component import mount
from seqmnist.ui.widgets.gallery import png_url
from seqmnist.ui.widgets.text import plain

_KEY = "examples"
_AT_FIRST, _IN_ALL, _A_PAGE = 30, 600, 200  # thumbnails: of a symbol, of all, of one that is opened
_FEW = 7  # of each class, where there are too many to look through

_Id = Annotated[int, Field(ge=0, lt=2**31)]


class _Action(BaseModel):
    do: Literal[
        "remove", "put_back", "remove_writer", "relabel", "rename", "remove_symbol", "page", "close"
    ]
    set: str
    example: _Id = 0
    symbol: _Id = 0
    page: _Id = 0
    name: str = ""


def _toasting(action: Callable[[], None]) -> Callable[[], None]:
    """On a phone, a refusal at the top of the page would be far out of sight."""

    def callback() -> None:
        try:
            action()
        except UserError as error:
            st.toast(plain(error), duration="long")

    return callback


def _act() -> None:
    action = _Action.model_validate(session.report(_KEY).value["pick"])
    collection = shelf().open(action.set)
    match action.do:
        case "remove":
            row = collection.remove(action.example)
            session.removed.set((action.set, row) if row else None)
        case "put_back":
            if (removed := session.removed.take()) and removed[0] == action.set:
                collection.put_back(removed[1])
        case "remove_writer":
            collection.remove_all_by_writer_of(action.example)
        case "relabel":
            collection.relabel(action.example, action.symbol)
        case "rename":
            collection.rename_symbol(action.symbol, action.name)
        case "remove_symbol":
            collection.remove_symbol(action.symbol)
        case "page":
            session.opened_symbol.set((action.set, action.symbol, action.page))
        case "close":
            session.opened_symbol.set(None)


@lru_cache(maxsize=400)
def _row(
    collection: Collection, edits: int, symbol: int, count: int, skipped: int
) -> dict[str, Any]:
    """The pictures go as one strip. `edits` is for the cache."""
    found = collection.thumbnails(symbol, count, skipped)
    strip = png_url(np.hstack([one.pixels for one in found])) if found else ""
    return {
        "strip": strip,
        "ids": [one.id for one in found],
        "writers": [one.writer for one in found],
    }


def _rows(bench: Bench) -> list[dict[str, Any]]:
    summary, opened = bench.summary, session.opened_symbol.value
    is_large = summary.examples > _IN_ALL and summary.given_title
    usual = _FEW if is_large else min(max(_IN_ALL // max(len(summary.symbols), 1), _FEW), _AT_FIRST)

    def row(place: int, symbol: Symbol) -> dict[str, Any]:
        last = max(symbol.examples - 1, 0) // _A_PAGE
        page = (
            min(opened[2], last)
            if opened and opened[:2] == (bench.collection.id, symbol.id)
            else None
        )
        count, skipped = (usual, 0) if page is None else (_A_PAGE, page * _A_PAGE)
        shown = _row(bench.collection, summary.edits, symbol.id, count, skipped)
        return (
            symbol._asdict()
            | shown
            | {"colour": palette.of_class(place), "page": page, "lastPage": last}
        )

    return [row(place, symbol) for place, symbol in enumerate(summary.symbols)]


def _add_symbols(collection: Collection) -> None:
    collection.add_symbols(names_in(session.more_names.value, several=False))
    session.more_names.set("")


def show_examples(bench: Bench) -> None:
    summary, room, rows = bench.summary, lifetime.classroom(), _rows(bench)
    seats = room.roster.seats if room and bench.is_own else {}
    writers = bench.collection.writers() if seats else set()
    students = {one: seats[one].title for one in writers & seats.keys()}
    heading = ["Examples" if bench.is_own else "Your examples"]
    heading += [f"{summary.examples:,}"] * bool(summary.examples)
    heading += [f"from {len(students)} student{'s' * (len(students) > 1)}"] * bool(students)
    st.subheader(" · ".join(heading), anchor=False)
    with st.empty():
        if notes := session.set_notes.value.get(bench.collection.id):
            with st.container(height="content" if len(notes) < 7 else 220, border=False):
                st.warning("  \n".join(map(plain, notes)))
    mount(
        "examples",
        _KEY,
        _toasting(_act),
        set=bench.collection.id,
        rows=rows,
        students=students,
        isOwn=bench.is_own,
    )
    if summary.examples:
        rename = f", or a {bench.noun}'s name to change it" * bench.is_own
        st.caption(f"As the network sees them. Press one to remove or relabel it{rename}.")
    if bench.is_own and summary.look.is_ink:
        with st.form("more", border=False), st.container(horizontal=True, gap="xsmall", wrap=False):
            label = "Another symbol"
            st.text_input(
                label, placeholder=label, label_visibility="collapsed", key=session.more_names.key
            )
            st.form_submit_button(
                "Add", on_click=_toasting(partial(_add_symbols, bench.collection))
            )
