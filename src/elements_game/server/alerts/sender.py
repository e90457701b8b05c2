"""Encrypt a message for one browser (RFC 8291), sign it (RFC 8292), and post it.

This is the only code of the server's that asks another host. It needs the extra `push`.
"""

import asyncio
import hmac
import json
import logging
import time
from collections.abc import Collection, Mapping
from functools import lru_cache

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02, b64urldecode, b64urlencode

from elements_game.server.alerts.model import Subscription, service_of

_CURVE = ec.SECP256R1()
_SIGNED_SECONDS = 6 * 3600
_SECRET_BYTES = 16
# Its 32 characters are the most that RFC 8030 allows, and Apple takes only what it can decode.
_TOPIC_BYTES = 24
# The subscription is gone, or was made for another key.
_DEAD = 401, 403, 404, 410

log = logging.getLogger(__name__)
# It would log each whole address, which is a browser's secret.
logging.getLogger("httpx").setLevel(logging.WARNING)
logging.getLogger("httpcore").setLevel(logging.WARNING)


class Sender:
    """`contact` is how a push service can reach the host. A post may take `seconds` in all."""

    def __init__(self, contact: str, services: Collection[str], seconds: float) -> None:
        self._contact, self._services, self._seconds = contact, services, seconds
        self._http = httpx.AsyncClient(follow_redirects=False, timeout=None)

    @staticmethod
    def new_key() -> str:
        """A private key for a site."""
        number = ec.generate_private_key(_CURVE).private_numbers().private_value
        return str(b64urlencode(number.to_bytes(32)))

    @staticmethod
    def public_key(key: str) -> str:
        """What a browser subscribes with."""
        public = Vapid02.from_raw(key.encode()).public_key
        return str(b64urlencode(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)))

    @staticmethod
    def can_encrypt_for(subscription: Subscription) -> bool:
        """Whether its keys are what a browser makes."""
        try:
            point = b64urldecode(subscription.public_key.encode())
            ec.EllipticCurvePublicKey.from_encoded_point(_CURVE, point)
            return len(b64urldecode(subscription.secret.encode())) == _SECRET_BYTES
        except ValueError:
            return False

    async def send(self, key: str, to: Subscription, message: Mapping[str, str], kept: int) -> bool:
        """Try once. False means that the subscription is dead; other failures are only logged.

        The service may keep the message for `kept` seconds, or until the next with its link.
        """
        service = service_of(to.endpoint, self._services)
        if service is None:
            return False
        content = http_ece.encrypt(
            json.dumps(message).encode(),
            private_key=ec.generate_private_key(_CURVE),
            dh=b64urldecode(to.public_key.encode()),
            auth_secret=b64urldecode(to.secret.encode()),
        )
        # The service reads the topic, and must not learn the match from it.
        topic = hmac.digest(to.secret.encode(), message["link"].encode(), "sha256")[:_TOPIC_BYTES]
        period = int(time.time() // _SIGNED_SECONDS)
        headers = {
            "Authorization": _signature(key, service, self._contact, period),
            "Content-Encoding": "aes128gcm",
            "TTL": str(kept),
            "Topic": b64urlencode(topic),
            "Urgency": "high",
        }
        try:
            # As a stream, so that the answer's body is never read.
            async with (
                asyncio.timeout(self._seconds),
                self._http.stream("POST", to.endpoint, headers=headers, content=content) as answer,
            ):
                status = answer.status_code
        except (httpx.HTTPError, TimeoutError) as error:
            log.warning("An alert did not reach %s: %s", service, type(error).__name__)
            return True
        if status >= 300 and status not in (404, 410):
            log.warning("An alert was refused by %s with status %d", service, status)
        return status not in _DEAD

    async def close(self) -> None:
        await self._http.aclose()


@lru_cache(maxsize=64)
def _signature(key: str, service: str, contact: str, period: int) -> str:
    """One for each period, since Apple asks for a new one no more than hourly."""
    expiry = (period + 2) * _SIGNED_SECONDS
    claims = {"aud": f"https://{service}", "sub": contact, "exp": expiry}
    return str(Vapid02.from_raw(key.encode()).sign(claims)["Authorization"])
