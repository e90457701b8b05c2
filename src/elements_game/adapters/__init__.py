"""Elements for other libraries. Each adapter needs the extra of its name; `observe` needs none."""

from elements_game.adapters.tensor import observe

__all__ = ["observe"]
