"""seqmnist, with no command: start the app."""

import argparse
import socket

from seqmnist.cli.common import add_cluster_flag
from seqmnist.errors import UserError
from seqmnist.paths import ROOT
from seqmnist.presets import PRESETS
from seqmnist.runs.cluster import open_workers


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(command=serve)
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free from 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--class",
        dest="for_class",
        action="store_true",
        help="serve the local network, to those who have the join code",
    )
    parser.add_argument("--host", help="the interface to serve; any but loopback needs the code")
    add_cluster_flag(parser)


def serve(options: argparse.Namespace) -> None:
    if options.port is not None and not 0 <= options.port <= 65535:
        raise UserError("--port must be from 0 to 65535.")
    host = options.host or ("0.0.0.0" if options.for_class else "127.0.0.1")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, options.port or 0), family=family).close()
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise UserError(
            f"Cannot listen on {host}, port {options.port or 'any'}: {cause}."
        ) from None
    # Streamlit is slow to import, and the other commands do without it.
    from streamlit.web.cli import main as streamlit

    from seqmnist.server import lifetime

    flags = [f"--server.address={host}"]
    flags += [f"--server.port={options.port}"] * (options.port is not None)
    with open_workers(options.cluster, PRESETS["quick"]) as workers:
        lifetime.launch = lifetime.Launch(not options.no_browser, options.for_class, workers)
        streamlit(["run", str(ROOT / "app.py"), *flags], prog_name="streamlit")
