"""One lesson: a question, a guess, the real experiment, and what it shows."""

import streamlit as st

from seqmnist.lessons import Lesson, load_lessons
from seqmnist.runs.comparisons import groups_of
from seqmnist.runs.run import Group, Run
from seqmnist.ui.compare.groups import group_progress, scoreboard, stop_or_continue
from seqmnist.ui.component import plot
from seqmnist.ui.frame import attempt, desk, plain
from seqmnist.ui.lesson_views import lesson_figures, try_your_own
from seqmnist.ui.progress import follow

_CHARTS_ABREAST, _CHART_HEIGHT = 3, 290


def lesson_picker() -> tuple[str, Lesson]:
    lessons, problems = load_lessons()
    names = list(lessons)
    if "lesson" not in st.session_state:
        linked = st.query_params.get("lesson", names[0]).strip()
        by_number = {str(number): name for number, name in enumerate(names, 1)}
        if by_number.get(linked, linked) not in lessons:
            problems.append(f"The link's lesson {linked[:40]!r} is unknown, so this is the first.")
        st.session_state["lesson"] = by_number.get(linked, linked)
    if st.session_state["lesson"] not in lessons:
        st.session_state["lesson"] = names[0]
    name = st.selectbox(
        "Lesson",
        names,
        format_func=lambda name: f"{names.index(name) + 1}. {lessons[name].title}",
        key="lesson",
        persist_state="session",
        label_visibility="collapsed",
    )
    if st.query_params.get("lesson") != name:
        st.query_params["lesson"] = name
    with st.empty():
        if problems:
            st.warning("\n\n".join(map(plain, problems)))
    return name, lessons[name]


def _hide(name: str, runs: list[Run]) -> None:
    st.session_state[f"hidden_{name}"] = runs[0].id
    st.session_state[f"guess_{name}"] = None


def latest_runs(name: str) -> list[Run]:
    runs = next(iter(groups_of(desk().runs(), "lesson", name).values()), [])
    return [] if runs and st.session_state.get(f"hidden_{name}") == runs[0].id else runs


def ask(name: str, lesson: Lesson, runs: list[Run]) -> None:
    st.markdown(lesson.before)
    st.radio(
        f"**{lesson.question}**", lesson.guesses, None, key=f"guess_{name}", persist_state="session"
    )
    going = any(run.active for run in runs)
    start = attempt(desk().start_all, lesson.runs, Group(kind="lesson", lesson=name))
    st.button("Run the experiment", type="primary", width="stretch", on_click=start, disabled=going)
    with st.container(horizontal=True):
        stop_or_continue(runs)
        if runs and not going:
            st.button("Hide the result", on_click=_hide, args=(name, runs))


def answer(name: str, lesson: Lesson, runs: list[Run]) -> None:
    st.header(lesson.title, anchor=False)
    if not runs:
        names = "\n".join(f"- {plain(name)}" for name, _ in lesson.runs)
        st.info(f"Make a guess, then run the experiment. It trains these, here and now:\n\n{names}")
        return

    def show(now: list[Run]) -> None:
        group_progress(now)
        charts = [one for view in lesson.views for one in lesson_figures(view, now).items()]
        for first in range(0, len(charts), _CHARTS_ABREAST):
            row = charts[first : first + _CHARTS_ABREAST]
            for column, (title, figure) in zip(st.columns(len(row)), row, strict=True):
                with column:
                    st.markdown(f"**{title}**")
                    figure.layout.height = _CHART_HEIGHT
                    plot(figure, f"lesson_{title}")
        scoreboard(now)

    follow(runs, show)
    if all(run.status in ("finished", "diverged") for run in runs):
        with st.container(border=True):
            guess = st.session_state.get(f"guess_{name}")
            recalled = f" You guessed: *{plain(guess)}*." if guess else ""
            st.markdown(f"**What it shows.**{recalled}\n\n{lesson.after}")
        if "drawings" in lesson.views:
            try_your_own(runs)
