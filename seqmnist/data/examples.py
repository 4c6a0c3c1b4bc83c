"""Small pictures, each with the number of its class."""

from dataclasses import dataclass

import numpy as np

from seqmnist.arrays import Array, Indices, Pixels


@dataclass(frozen=True)
class Examples:
    pixels: Pixels  # (count, height, width)
    labels: Indices  # (count,), or (count, time) where each row has its own

    def __len__(self) -> int:
        return len(self.labels)

    def __getitem__(self, which: slice | Indices | list[int]) -> "Examples":
        return Examples(self.pixels[which], self.labels[which])

    @property
    def images(self) -> Array:
        return self.pixels / np.float32(255)
