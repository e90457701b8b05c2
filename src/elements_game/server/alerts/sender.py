"""Encrypt a message for one browser (RFC 8291), sign it (RFC 8292), and post it.

This is the only code of the server's that asks another host. It needs the extra `push`.
"""

import asyncio
import json
import logging
import time
from collections.abc import Collection, Mapping

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid02, b64urldecode, b64urlencode

from elements_game.server.alerts.model import Subscription, service_of

_CURVE = ec.SECP256R1()
_KEPT_SECONDS = 86_400
_SIGNED_SECONDS = 12 * 3600
_SECRET_BYTES = 16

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

    async def send(self, key: str, to: Subscription, message: Mapping[str, str]) -> bool:
        """Try once. False means that the subscription is dead; other failures are only logged."""
        service = service_of(to.endpoint, self._services)
        if service is None:
            return False
        content = http_ece.encrypt(
            json.dumps(message).encode(),
            private_key=ec.generate_private_key(_CURVE),
            dh=b64urldecode(to.public_key.encode()),
            auth_secret=b64urldecode(to.secret.encode()),
        )
        expiry = int(time.time()) + _SIGNED_SECONDS
        claims = {"aud": f"https://{service}", "sub": self._contact, "exp": expiry}
        headers = {"Content-Encoding": "aes128gcm", "TTL": str(_KEPT_SECONDS), "Urgency": "high"}
        headers |= Vapid02.from_raw(key.encode()).sign(claims)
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
        dead = status in (404, 410)
        if status >= 300 and not dead:
            log.warning("An alert was refused by %s with status %d", service, status)
        return not dead

    async def close(self) -> None:
        await self._http.aclose()
