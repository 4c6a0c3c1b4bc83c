"""Setting a page up, and finding things on it once AppTest has run it."""

import json
import re
import shutil

from seqmnist.paths import ROOT
from seqmnist.server.classroom import browser_of


def one(widgets, label):
    (found,) = [widget for widget in widgets if widget.label == label]
    return found


def click(app, label):
    return one(app.button, label).click().run()


def words(app):
    kinds = (app.markdown, app.caption, app.error, app.warning, app.info)
    shown = [one.value for kind in kinds for one in kind if "<style>" not in one.value] + [
        bar.text for bar in app.progress
    ]
    return " ".join(shown).replace("\\", "").replace("\u2060", "")


def html(app):
    return " ".join(one.proto.body for one in app.get("html"))


def marked(app):
    return dict(re.findall(r'<li class="(right|wrong)".*?<span>(.*?) <', html(app)))


def data_of(app, module):
    found = (json.loads(one.proto.json) for one in app.get("bidi_component"))
    return next(data for data in found if data["module"].endswith(f"/{module}.js"))


def keep(home, sample):
    (home / "kept").mkdir(parents=True)
    stored = ROOT / "tests/ui/stored/kept" / f"{sample}.json"
    shutil.copy(stored, home / "kept" / f"{browser_of({})}.json")
