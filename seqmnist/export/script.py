"""A run's recipe as a short Keras script."""

import math
from importlib.resources import files

from jinja2 import StrictUndefined, Template

from seqmnist.network.keras_source import keras_source
from seqmnist.runs.run import Run
from seqmnist.tasks.own import OwnData
from seqmnist.training.plan import WARM_UP_SHARE


def keras_script(run: Run) -> str:
    recipe = run.recipe
    left_out = ["seqmnist's own random numbers, so the result will be close and not equal."]
    left_out += recipe.task.script_leaves_out
    if recipe.augment:
        left_out.append("Augmentation, so it will misread more drawings.")
    if run.plan.altered:
        left_out.append("The rate changes and further steps that were added while the run trained.")
    source = (files(__package__) / "train.py.jinja").read_text("utf-8")
    template = Template(
        source, trim_blocks=True, keep_trailing_newline=True, undefined=StrictUndefined
    )
    text: str = template.render(
        r=recipe,
        name=ascii(run.name),  # a literal, whatever it holds
        classes=ascii(list(recipe.task.classes)) if isinstance(recipe.task, OwnData) else "",
        left_out=left_out,
        network=keras_source(recipe),
        warm_up=math.ceil(WARM_UP_SHARE * recipe.steps),
    )
    return text
