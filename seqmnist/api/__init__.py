"""seqmnist from Python and from notebooks."""

from seqmnist.api.model import Model, load, train
from seqmnist.api.reading import Reading
from seqmnist.errors import UserError

__all__ = ["Model", "Reading", "UserError", "load", "train"]
