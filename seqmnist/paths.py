"""Where the app's own files and the user's runs are."""

import os
from functools import cache
from importlib.metadata import files
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent
# A wheel carries app.py, pages/, assets/ and .streamlit/ inside the package.
ROOT = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent
ASSETS = ROOT / "assets"
STATIC = _PACKAGE / "ui" / "static"


@cache
def canvas_file(pattern: str) -> Path:
    """Of streamlit-drawable-canvas, whose Python half can be imported only inside a page."""
    installed = files("streamlit-drawable-canvas") or []
    return Path(str(next(one for one in installed if one.match(pattern)).locate()))


def home() -> Path:
    chosen = os.environ.get("SEQMNIST_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("seqmnist", appauthor=False)
