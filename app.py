"""The app's entry point: streamlit run app.py"""

import streamlit as st

from seqmnist.server import lifetime
from seqmnist.server.downloads import DOWNLOAD_ROUTE
from seqmnist.server.later import LATER_ROUTE
from seqmnist.server.static import static_routes
from seqmnist.ui.shell import show_page
from seqmnist.ui.state.person import is_teaching


def main() -> None:
    train = st.Page("pages/train.py", title="Train")
    pages = [
        st.Page("pages/draw.py", title="Draw", default=True),
        train,
        st.Page("pages/inside.py", title="Inside"),
        st.Page("pages/compare.py", title="Compare"),
        st.Page("pages/teach.py", title="Teach"),
        st.Page("pages/lessons.py", title="Lessons"),
    ]
    if is_teaching():
        pages.append(st.Page("pages/classroom.py", title="Class", url_path="class"))
    show_page(pages, train)


def main_in_turn() -> None:
    with lifetime.page_turn():
        main()


app = st.App(
    main_in_turn,
    routes=[DOWNLOAD_ROUTE, LATER_ROUTE, *static_routes()],
    middleware=lifetime.middleware(),
    lifespan=lifetime.lifespan,
)
