"""The app's own modules and styles, with some data, as one HTML file."""

import posixpath
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from seqmnist.paths import ROOT, STATIC, canvas_file

_TEMPLATES = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True)
_TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}  # and in their own order
_STYLES = ("player", "loop", "chain", "lane", "writing", "verdict", "pad", "page/page")
_CANVAS = "drawable-canvas.js"
_IMPORT = re.compile(r"""(from "|import\(`)(\.\.?/[^"`]+)""")


def _gather(name: str, found: dict[str, str]) -> None:
    """A module, and all that it imports. With no address of its own, it must do so by full name."""
    if name in found or "$" in name:  # cells are imported on demand, and named by the caller
        return
    if name == _CANVAS:
        # Its indentation is a tenth of its size.
        found[name] = re.sub(r"(?m)^ +", "", canvas_file("index-*.js").read_text("utf-8"))
        return

    def by_full_name(match: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2]))
        _gather(other, found)
        return f"{match[1]}seqmnist/{other}"

    found[name] = ""
    found[name] = _IMPORT.sub(by_full_name, (STATIC / name).read_text("utf-8"))


def bundled(entry: str, cells: set[str], title: str, data: Mapping[str, Any]) -> str:
    """The `entry` module's default export is called with the page's root and the `data`."""
    modules: dict[str, str] = {}
    for name in (entry, *(f"cells/{cell}.js" for cell in sorted(cells))):
        _gather(name, modules)
    has_canvas = _CANVAS in modules
    sheets = [canvas_file("index-*.css")] * has_canvas + [STATIC / f"{one}.css" for one in _STYLES]
    return _TEMPLATES.get_template("page.html.jinja").render(
        title=title,
        themes=tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text("utf-8"))["theme"],
        styles="".join(sheet.read_text("utf-8") for sheet in sheets),
        licence=canvas_file("LICENSE").read_text("utf-8") if has_canvas else "",
        contents={"entry": entry, "modules": modules, "data": data},
        start=(STATIC / "page" / "start.js").read_text("utf-8"),
    )
