"""Where the app's own files and the user's runs are."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).parent
# A wheel carries app.py, pages/, assets/ and .streamlit/ inside the package.
ROOT = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent
ASSETS = ROOT / "assets"


def home() -> Path:
    chosen = os.environ.get("SEQMNIST_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("seqmnist", appauthor=False)
