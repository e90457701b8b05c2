"""Keep a learner's state on disk, so that a run can go on after it was stopped."""

from collections.abc import Generator, Iterator, Mapping
from contextlib import closing
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple

import torch

from elements_game.rules.errors import ElementsError

_EVERY_SECONDS = 60


class Plan(NamedTuple):
    """What decides the result of training: the main run's steps, and the seed."""

    steps: int
    seed: int

    def share(self, share: float) -> int:
        """The steps of a run that is this long beside the main one."""
        return max(1, round(self.steps * share))


class Checkpoint:
    """The file for the networks and optimisers of one run, which it restores at once.

    Raises ElementsError if the file belongs to another plan or cannot be read.
    """

    def __init__(self, path: Path, plan: Plan, parts: Mapping[str, Any]) -> None:
        self._path, self._plan, self._parts = path, plan, parts
        self.step = self._restore() if path.exists() else 0

    def keep_up(self, steps: Generator[float, None, None]) -> Iterator[tuple[int, float]]:
        """Number the steps of learning, and save now and then and however they end."""
        saved = monotonic()
        try:
            with closing(steps):
                for error in steps:
                    self.step += 1
                    if monotonic() - saved > _EVERY_SECONDS:
                        self._save()
                        saved = monotonic()
                    yield self.step, error
        finally:
            self._save()

    def _restore(self) -> int:
        try:
            stored = torch.load(self._path, weights_only=True)
            for name, part in self._parts.items():
                part.load_state_dict(stored["learner"][name])
            earlier, step = Plan(**stored["plan"]), int(stored["step"])
        except Exception as error:  # A damaged file fails in many ways, none of them documented.
            raise ElementsError("engine.checkpoint_damaged", path=str(self._path)) from error
        if earlier != self._plan:
            raise ElementsError(
                "engine.checkpoint_differs", path=str(self._path), **earlier._asdict()
            )
        return step

    def _save(self) -> None:
        # Renamed into place, so that a crash leaves the checkpoint before.
        draft = self._path.with_suffix(".draft")
        state = {name: part.state_dict() for name, part in self._parts.items()}
        torch.save({"plan": self._plan._asdict(), "step": self.step, "learner": state}, draft)
        draft.replace(self._path)
