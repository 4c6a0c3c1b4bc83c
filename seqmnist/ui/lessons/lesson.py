"""One lesson: a question, a guess, the real experiment, and what it shows."""

import streamlit as st

from seqmnist.lessons import Lesson, load_lessons
from seqmnist.runs.comparisons import groups_of
from seqmnist.runs.run import TEACHER, Group, Run
from seqmnist.ui.lessons.views import OWN_LEGENDS, lesson_figures, try_your_own
from seqmnist.ui.state.person import desk
from seqmnist.ui.state.session import session
from seqmnist.ui.widgets.component import plot
from seqmnist.ui.widgets.following import follow
from seqmnist.ui.widgets.groups import group_progress, scoreboard, stop_or_continue
from seqmnist.ui.widgets.refusals import attempt
from seqmnist.ui.widgets.starting import start_button
from seqmnist.ui.widgets.text import plain

_CHARTS_ABREAST, _CHART_HEIGHT = 3, 290


def lesson_picker() -> tuple[str, Lesson]:
    lessons, problems = load_lessons()
    problems = problems if desk().owner == TEACHER else []
    names = list(lessons)
    if not session.lesson.is_set:
        linked = st.query_params.get("lesson", names[0]).strip()
        by_number = {str(number): name for number, name in enumerate(names, 1)}
        if by_number.get(linked, linked) not in lessons:
            problems.append(f"The link's lesson {linked[:40]!r} is unknown, so this is the first.")
        session.lesson.set(by_number.get(linked, linked))
    if session.lesson.value not in lessons:
        session.lesson.set(names[0])
    name = st.selectbox(
        "Lesson",
        names,
        format_func=lambda name: f"{names.index(name) + 1}. {lessons[name].title}",
        **session.lesson.widget(),
        label_visibility="collapsed",
    )
    if st.query_params.get("lesson") != name:
        st.query_params["lesson"] = name
    with st.empty():
        if problems:
            st.warning("\n\n".join(map(plain, problems)))
    return name, lessons[name]


def _hide(name: str) -> None:
    for runs in groups_of(desk().runs(), "lesson", name).values():
        desk().hide(runs)
    session.guess(name).set(None)


def latest_runs(name: str) -> list[Run]:
    runs = next(iter(groups_of(desk().runs(), "lesson", name).values()), [])
    return [] if any(run.group and run.group.hidden for run in runs) else runs


def ask(name: str, lesson: Lesson, runs: list[Run]) -> None:
    st.markdown(lesson.before)
    st.radio(
        f"**{plain(lesson.question.strip())}**",
        lesson.guesses,
        None,
        format_func=plain,
        **session.guess(name).widget(),
    )
    going, group = any(run.active for run in runs), Group(kind="lesson", lesson=name)
    if start_button("Run the experiment", lesson.runs, group, disabled=going):
        st.rerun()
    with st.container(horizontal=True):
        if going or lesson.is_run_by(runs):
            stop_or_continue(runs)
        if lesson.is_run_by(runs) and not going:
            st.button("Hide the result", on_click=attempt(_hide, name))


def answer(name: str, lesson: Lesson, runs: list[Run]) -> None:
    st.header(plain(lesson.title), anchor=False)
    if not lesson.is_run_by(runs):
        if runs:
            st.warning("The last result is withdrawn: the lesson or its runs have changed since.")
            follow(runs, lambda _: None)  # so that the buttons come back when those end
        names = "\n".join(f"- {plain(name)}" for name, _ in lesson.runs)
        st.info(f"Make a guess, then run the experiment. It trains these, here and now:\n\n{names}")
        return

    def named(runs: list[Run]) -> list[Run]:
        return [run.but(name=title) for run, (title, _) in zip(runs, lesson.runs, strict=True)]

    def show(now: list[Run]) -> None:
        now = named(now)
        group_progress(now)
        has_lines = not OWN_LEGENDS.issuperset(lesson.views)
        scoreboard(now, as_key=has_lines)
        charts = [
            (f"{view}_{number}", title, figure.update_layout(showlegend=view in OWN_LEGENDS))
            for view in lesson.views
            for number, (title, figure) in enumerate(lesson_figures(view, now).items())
        ]
        for first in range(0, len(charts), _CHARTS_ABREAST):
            row = charts[first : first + _CHARTS_ABREAST]
            for column, (key, title, figure) in zip(st.columns(len(row)), row, strict=True):
                with column:
                    st.markdown(f"**{title}**")
                    figure.layout.height = _CHART_HEIGHT
                    plot(figure, f"lesson_{key}")

    follow(runs, show)
    if all(run.ended for run in runs):
        with st.container(border=True):
            guess = session.guess(name).value
            recalled = f" You guessed: *{plain(guess)}*." if guess else ""
            st.markdown(f"**What it shows.**{recalled}\n\n{lesson.after}")
        if "drawings" in lesson.views:
            try_your_own(named(runs))
