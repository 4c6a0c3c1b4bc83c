"""Which step is shown: by a link, by Next and Back, or by the teacher."""

import streamlit as st

from seqmnist.lessons.catalogue import Catalogue
from seqmnist.lessons.lesson import Place
from seqmnist.runs.run import TEACHER
from seqmnist.server.door import CUES_PATH
from seqmnist.server.lecture import Lecture
from seqmnist.ui.state.person import class_size, desk, is_teaching, lecture
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.component import mount
from seqmnist.ui.widgets.layout import settings_box
from seqmnist.ui.widgets.text import plain

_CUE_SECONDS, _CUE_SECONDS_A_SEAT = 1.0, 0.03


def _linked(catalogue: Catalogue, problems: list[str]) -> Place | None:
    wanted, step = (st.query_params.get(name, "").strip() for name in ("lesson", "step"))
    if not wanted:
        return None
    by_number = {str(number): name for number, name in enumerate(catalogue.lessons, 1)}
    name = wanted if wanted in catalogue.lessons else by_number.get(wanted)
    if name is None:
        problems.append(f"The link's lesson {wanted[:40]!r} is unknown, so it is left out.")
        return None
    places = {str(place.step): place for place in catalogue.places if place.lesson == name}
    if step and step not in places:
        problems.append(f"This lesson has no step {step[:40]!r}, so this is its first.")
    return places.get(step, Place(name))


def _write_address(place: Place | None, *, has_left: bool) -> None:
    own = ("lesson", "step", "follow")
    query = {key: text for key, text in st.query_params.items() if key not in own}
    if place:
        query |= {"lesson": place.lesson} | ({"step": str(place.step)} if place.step > 1 else {})
    query |= {"follow": "false"} if has_left else {}
    if query != st.query_params.to_dict():
        st.query_params.from_dict(query)


def _steer(catalogue: Catalogue, place: Place) -> None:
    names, places = list(catalogue.lessons), catalogue.places
    with st.container(key="lesson_picker", width=330):
        picked = session.picked_lesson.chooser(
            place.lesson, then=lambda name: session.place.set(Place(name))
        )
        st.selectbox(
            "Lesson",
            names,
            format_func=catalogue.label,
            label_visibility="collapsed",
            **picked,
        )
    at = places.index(place)
    for label, to in (("Back", at - 1), ("Next", at + 1)):
        st.button(
            label,
            key=label.lower(),
            disabled=not 0 <= to < len(places),
            on_click=session.place.set,
            args=(places[to % len(places)],),
        )


def _lead(class_: Lecture, place: Place) -> None:
    """Only a tab that moves takes the class along, so a second one can lie open."""
    st.toggle(
        "Lead the class",
        help="Students who open Lessons see this step, and vote on it.",
        **session.leads.chooser(
            class_.notes.is_led, then=lambda on: class_.lead(place if on else None)
        ),
    )
    if class_.notes.is_led and (session.announced.value != place or class_.led_to is None):
        class_.lead(place)
    session.announced.set(place)


def choose_place(catalogue: Catalogue) -> Place:
    class_, places = lecture(), catalogue.places
    led_to = class_.led_to if class_ and class_.led_to in places else None
    problems = list(catalogue.problems) if desk().owner == TEACHER else []
    if not session.place.is_set:
        linked = _linked(catalogue, problems)
        session.place.set(linked or led_to or places[0])
        has_left = st.query_params.get("follow") == "false"
        session.follows.set(not has_left and (linked is None or led_to in (None, linked)))
    can_follow = led_to is not None and not is_teaching()
    is_following = can_follow and session.follows.value
    place = catalogue.nearest(led_to if led_to and is_following else session.place.value)
    session.place.set(place)
    # With a step in its address, a page that is following would stop when it is reloaded.
    _write_address(None if is_following else place, has_left=can_follow and not is_following)

    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="lesson_bar"):
        if not is_following:
            _steer(catalogue, place)
        lesson = catalogue.lessons[place.lesson]
        count = f" · Step {place.step} of {len(lesson.steps)}" * (len(lesson.steps) > 1)
        st.caption(f"**{plain(lesson.title)}**{count}", width="stretch")
        with st.container(key="lesson_class", width="content"):
            if can_follow:
                st.toggle("Follow the teacher", **session.follows.widget())
            elif class_ and is_teaching():
                _lead(class_, place)
    slot = st.empty()
    if problems:
        with slot, settings_box("problems"):
            st.warning("\n\n".join(map(plain, problems)))
    return place


def await_cues() -> None:
    """Comes first, so that a cue that is given while the page is being made is not missed."""
    if (class_ := lecture()) and not is_teaching():
        with st.container(key="unseen"):
            seconds = max(_CUE_SECONDS, _CUE_SECONDS_A_SEAT * class_size())
            mount("cue", "cue", at=CUES_PATH, seen=class_.cues, seconds=seconds)
