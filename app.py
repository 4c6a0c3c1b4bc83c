"""The app's entry point: streamlit run app.py"""

import streamlit as st

from seqmnist.ui import server
from seqmnist.ui.frame import show_page


def main() -> None:
    show_page(
        [
            st.Page("pages/draw.py", title="Draw", default=True),
            st.Page("pages/train.py", title="Train"),
            st.Page("pages/inside.py", title="Inside"),
        ]
    )


app = st.App(main, routes=server.routes(), middleware=server.middleware(), lifespan=server.lifespan)
