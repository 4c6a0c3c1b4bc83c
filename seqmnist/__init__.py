"""Train a recurrent network on handwritten digits and watch it read. See docs/python.md."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Model", "Reading", "UserError", "load", "train"]

if TYPE_CHECKING:
    from seqmnist.api import Model, Reading, UserError, load, train
else:

    def __getattr__(name: str) -> object:
        """On demand, since every worker and command imports this package too."""
        if name not in __all__:
            raise AttributeError(f"module 'seqmnist' has no attribute {name!r}")
        return getattr(import_module("seqmnist.api"), name)
