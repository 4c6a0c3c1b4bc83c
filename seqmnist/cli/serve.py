"""seqmnist, with no command: start the app."""

import argparse

from seqmnist.errors import UserError
from seqmnist.paths import ROOT


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=serve)
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def serve(options: argparse.Namespace) -> None:
    if options.port is not None and not 0 <= options.port <= 65535:
        raise UserError("--port must be from 0 to 65535.")
    # Streamlit is slow to import, and the other commands do without it.
    from streamlit.web.cli import main as streamlit

    from seqmnist.ui import server

    server.launch = server.Launch(open_browser=not options.no_browser)
    flags = [] if options.port is None else [f"--server.port={options.port}"]
    streamlit(["run", str(ROOT / "app.py"), *flags], prog_name="streamlit")
