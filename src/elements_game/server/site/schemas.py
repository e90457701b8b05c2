"""What the site's routes take and give."""

from typing import Literal

from pydantic import BaseModel, Field
from typing_extensions import TypedDict


class Link(BaseModel):
    """An address to draw as a QR code."""

    url: str = Field(max_length=300, pattern=r"^https?://[!-~]+$")


class Limits(TypedDict):
    """The limits that a client can run into."""

    name_length: int
    highest_target: int
    summaries: int
    longest_move_seconds: int
    body_bytes: int
    matches_per_hour: int
    invite_seconds: float
    claim_seconds: float
    ping_seconds: float


class ServerFacts(TypedDict):
    """What this server offers, and where others can reach it."""

    version: str
    bots: list[str]
    loopback_only: bool
    lan_url: str | None
    public_url: str | None
    limits: Limits


class EngineFacts(TypedDict):
    """`compiled` runs from 0 to 1."""

    compiled: float


class Health(TypedDict):
    """The database answers."""

    status: Literal["ok"]
