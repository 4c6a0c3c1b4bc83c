"""One unit's diagram and equations, over its layer's gates and states."""

from seqmnist.arrays import Array
from seqmnist.network.trace import Trace
from seqmnist.network.units import unit_values
from seqmnist.network.verdict import resting_row
from seqmnist.runs.model import Model
from seqmnist.scenes.packing import packed
from seqmnist.scenes.panels import cell_panel, cell_settings, image_panels
from seqmnist.scenes.scene import Scene, scene


def cell_scene(model: Model, image: Array, trace: Trace, layer: int, unit: int) -> Scene:
    recipe, cell = model.run.recipe, model.network.layers[layer].cell
    values = unit_values(model.network, trace, layer, unit)
    own = {
        "layer": layer,
        "marked": unit,
        "values": {name: packed(values[name]) for name in values},
    }
    diagram = own | {
        "kind": "diagram",
        "title": f"the {cell.title} cell",
        "cell": recipe.cell,
        "settings": cell_settings(recipe),
        "input": f"Layer {layer}" if layer else f"This {recipe.line}",
    }
    sums = own | {"kind": "equations", "equations": cell.equations()}
    tapes = [
        cell_panel(model, trace, layer, field, shown, note=shown.note, marked=unit)
        for field, shown in cell.tapes().items()
    ]
    rows = [[diagram, sums], [*image_panels(trace.rows[:, 0], recipe), *tapes]]
    rest = resting_row(trace, recipe.lines)
    return scene(rows, name="cell", reading=image, recipe=recipe, rest=rest, size="small")
