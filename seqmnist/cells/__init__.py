"""The cells. Each is one file here, named as the cell is, that ends with `CELL = TheClass`."""

from importlib import import_module
from pkgutil import iter_modules

from seqmnist.cells.base.cell import Cell

_FOUND = {
    module.name: import_module(f"{__name__}.{module.name}").CELL
    for module in iter_modules(__path__)
    if not module.ispkg
}
CELLS: dict[str, type[Cell]] = dict(sorted(_FOUND.items(), key=lambda named: named[1].place))
