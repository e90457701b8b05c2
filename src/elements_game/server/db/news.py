"""Say inside a transaction which topics it changes. Nobody hears of it unless it commits."""

from typing import Any

import sqlalchemy as sa

CHANNEL = "elements_topics"


def announce(db: sa.Connection, topic: str) -> None:
    """Have the topic's streams look again, in every process."""
    db.info.setdefault(CHANNEL, []).append(topic)
    tell_other_processes(db, topic)


def tell_other_processes(db: sa.Connection, topic: str, version: int | None = None) -> None:
    """For a change that this process passes on by itself. Who has `version` need not look."""
    if db.dialect.name == "postgresql":
        notice = topic if version is None else f"{topic}@{version}"
        db.execute(sa.select(sa.func.pg_notify(CHANNEL, notice)))


def read_notice(notice: str) -> tuple[str, int | None]:
    """The topic and the version that another process has sent."""
    topic, _, version = notice.partition("@")
    return topic, int(version) if version.isdecimal() else None


def take_announced(notes: dict[Any, Any]) -> list[str]:
    """The topics that were announced in a connection's `info` since the last call."""
    topics: list[str] = notes.pop(CHANNEL, [])
    return topics
