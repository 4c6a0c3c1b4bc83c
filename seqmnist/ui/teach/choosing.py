"""Which set is open, and what can be done with the whole of it."""

from collections import Counter
from contextlib import suppress

import streamlit as st

from seqmnist.errors import UserError
from seqmnist.runs.shelf import GONE
from seqmnist.server.downloads import DOWNLOAD_PATH
from seqmnist.sets.collection import Collection
from seqmnist.ui.state.person import is_teaching, shelf
from seqmnist.ui.state.session import session
from seqmnist.ui.teach.bench import Bench
from seqmnist.ui.widgets.following import redo_on_change
from seqmnist.ui.widgets.layout import settings_box
from seqmnist.ui.widgets.refusals import attempt, show_refusal

_NEW = "new"


def _titles(collections: dict[str, Collection]) -> dict[str, str]:
    """In an order that no edit changes, and no two alike."""
    titles = {}
    for set_id, one in collections.items():
        titles[set_id] = "A set that does not open"
        with suppress(UserError):
            titles[set_id] = "For the class: " * bool(one.writer) + one.title()
    alike = Counter(titles.values())
    return {
        set_id: title + f" · {set_id[:4]}" * (alike[title] > 1)
        for set_id, title in sorted(titles.items(), key=lambda pair: pair[::-1])
    }


def chosen_set() -> Collection | None:
    collections, wanted = shelf().collections(), session.chosen_set.value or ""
    if not wanted and collections:  # one's own come first
        session.chosen_set.set(wanted := next(iter(collections)))
    if not collections:
        return None
    titles, collection = _titles(collections), collections.get(wanted)
    st.selectbox(
        "Set",
        titles,
        index=0 if collection else None,
        format_func=titles.__getitem__,
        placeholder="Your sets",
        label_visibility="collapsed",
        width=260,
        **session.chosen_set.chooser(wanted if collection else None),
    )
    if collection:
        st.button("New set", on_click=session.chosen_set.set, args=(_NEW,))
    pools = [set_id for set_id, one in collections.items() if one.writer]
    if pools and wanted not in pools:
        st.button("Draw for the class", on_click=session.chosen_set.set, args=(pools[0],))
    if collection and is_teaching():
        with suppress(UserError):  # which the page then shows
            _pool_switch(collection)
    return collection


def note_a_lost_set() -> None:
    """No other takes its place, or a drawing in hand could go to the wrong one."""
    if session.chosen_set.value not in (None, "", _NEW):
        st.info(GONE)


def _pool_switch(collection: Collection) -> None:
    session.is_pool.set(collection.is_pool())
    st.toggle(
        "Let the class draw",
        key=session.is_pool.key,
        on_change=attempt(lambda: collection.set_pool(session.is_pool.value)),
        help="Students find these symbols on their own Teach page. Their drawings come here.",
    )


def _delete(collection: Collection) -> None:
    collection.delete()
    session.chosen_set.set(_NEW)


def _deleting(collection: Collection, warning: str) -> None:
    with st.popover("Delete the set", key=f"delete_{collection.id}"):
        st.markdown(
            f"{warning} Each of its runs keeps a copy, until you delete that run on Compare.",
            width=260,
        )
        st.button("Delete it", type="primary", on_click=attempt(_delete, collection))


def opened(collection: Collection) -> Bench | None:
    try:
        return Bench.of(collection)
    except UserError as error:
        show_refusal(error)
        _deleting(collection, "Whatever is left in it goes for good.")
        return None


def set_actions(bench: Bench) -> None:
    with settings_box(horizontal=True):
        label = "Download the set" if bench.is_own else "Download my drawings"
        st.link_button(label, f"{DOWNLOAD_PATH}/set.npz?set={bench.collection.id}")
        if bench.is_own:
            _deleting(bench.collection, f"Its {bench.summary.examples:,} examples go for good.")


def _state(bench: Bench | None) -> object:
    """What a page must keep up with. A student's is not redone for others' drawings."""
    if bench is None:
        return None
    return bench.summary.symbols, bench.is_own and bench.summary.edits, bench.trained


def watch_the_class(bench: Bench | None) -> None:
    def look() -> object:
        collections = shelf().collections()
        with suppress(UserError):
            now = collections.get(bench.collection.id) if bench else None
            return set(collections), _state(Bench.of(now) if now else None)
        return None

    redo_on_change((set(shelf().collections()), _state(bench)), look)
