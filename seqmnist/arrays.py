"""Array types."""

from typing import Any

from numpy.typing import NDArray

# The aliases tell the reader what an array holds. NumPy's own dtype inference is
# too lossy for a checker to hold us to them.
Array = NDArray[Any]  # floats; images are in 0-1
Pixels = NDArray[Any]  # uint8, 0-255
Mask = NDArray[Any]  # bool
Indices = NDArray[Any]  # integers, labels among them
