"""Every form that a model can be taken home in, by its file's ending."""

from collections.abc import Callable
from typing import NamedTuple

from seqmnist.export.page import model_page
from seqmnist.export.run_file import pack_data, pack_run
from seqmnist.export.script import keras_script
from seqmnist.export.tables import curves_csv
from seqmnist.runs.desk import Desk


class Format(NamedTuple):
    title: str
    write: Callable[[Desk, str], bytes]


def pack_page(desk: Desk, name: str, *, with_drawings: bool = False) -> bytes:
    return model_page(desk.model(name), with_drawings=with_drawings).encode()


FORMATS = {
    ".html": Format("A page that reads", pack_page),
    ".keras": Format("Keras model", Desk.keras_file),
    ".py": Format("Training script", lambda desk, name: keras_script(desk.get_any(name)).encode()),
    ".csv": Format("Curves", lambda desk, name: curves_csv([desk.get_any(name)])),
    ".npz": Format("Its data", pack_data),
    ".seqmnist": Format("The whole run", pack_run),
}
