"""Names and figures as text on a page."""

import re
from collections.abc import Sequence

from seqmnist.errors import listed
from seqmnist.recipe import Recipe


def plain(text: object) -> str:
    """Text that Streamlit's Markdown shows as it is, with no links, pictures or emoji."""
    # The joiner stops what is looked for after parsing: bare addresses and :shortcodes:.
    return re.sub(r"[!-/:-@\[-`{-~]", _escaped, str(text))


def _escaped(match: re.Match[str]) -> str:
    joined = match[0] in ":@" or match.string[: match.start()].lower().endswith("www")
    follows = match.string[match.end() : match.end() + 1].strip()
    return "\\" + match[0] + "\u2060" * bool(joined and follows)


def duration(seconds: float) -> str:
    if seconds < 90:
        return f"{seconds:.1f} s" if seconds < 10 else f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 5400 else f"{seconds / 3600:.1f} h"


def depth_advice(recipes: Sequence[Recipe]) -> str:
    """So that nobody blames a cell for being given too few layers."""
    shallow = [one.kind for one in recipes if one.layers < one.kind.layers_needed]
    if not shallow:
        return ""
    names, needed = listed((kind.title for kind in shallow), "and"), shallow[0].layers_needed
    return f"{names} would read better with **Layers** at {needed} or more."
