"""A network as Python that builds it from stock Keras layers. Both exports rest on this."""

from importlib.resources import files

from jinja2 import StrictUndefined, Template

from seqmnist.network.sequence import line_order
from seqmnist.recipe import Recipe


def keras_source(recipe: Recipe) -> str:
    """From `keras`, `layers`, `initializers`, `ops` and `np`, it makes `pixels` and `scores`."""
    source = (files(__package__) / "keras_source.py.jinja").read_text("utf-8")
    template = Template(source, trim_blocks=True, undefined=StrictUndefined)
    text: str = template.render(r=recipe, row_order=line_order(recipe).tolist())
    return text
