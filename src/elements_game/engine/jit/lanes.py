"""The shapes of vectors, which Python and compiled code share."""

from typing import Any

Lanes = Any
ROW = 16  # One lane for each of the ten moves, padded to a power of two.
