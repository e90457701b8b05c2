"""The reviews that were made before. The oldest give way."""

import zlib

import sqlalchemy as sa

from elements_game.server.db.database import Database
from elements_game.server.db.inserts import insert_new
from elements_game.server.db.tables import reviews
from elements_game.server.settings import KEPT_REVIEWS


class KeptReviews:
    """Reviews as JSON, by key. Raises DatabaseError if the database does not answer."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, key: str) -> bytes | None:
        query = sa.select(reviews.c.review).where(reviews.c.key == key)
        packed = await self._database.read(lambda db: db.scalar(query))
        return None if packed is None else zlib.decompress(packed)

    async def keep(self, key: str, review: bytes) -> None:
        def work(db: sa.Connection) -> None:
            number = (db.scalar(sa.select(sa.func.max(reviews.c.number))) or 0) + 1
            row = {"key": key, "number": number, "review": zlib.compress(review)}
            insert_new(db, reviews, [row])
            db.execute(sa.delete(reviews).where(reviews.c.number <= number - KEPT_REVIEWS))

        await self._database.write(work)
