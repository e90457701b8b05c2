import pytest


class Person:
    """A player, who asks with their own token."""

    def __init__(self, api, name):
        made = api.http.post("api/players", json={"name": name}).raise_for_status().json()
        self.api, self.id, self.token = api, made["id"], made["token"]

    def ask(self, method, route, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        return self.api.http.request(method, f"api/{route}", headers=headers, json=body or None)

    def get(self, route=""):
        return self.ask("GET", f"me{route}").raise_for_status().json()

    def begin(self, opponent="friend", **terms):
        """The seat, held by the player's token. Its own is `seat_token`."""
        made = self.ask("POST", "matches", opponent=opponent, **{"starter": 0} | terms)
        seat = self.api.seat(made.raise_for_status().json()["id"], self.token)
        seat.seat_token = made.json()["token"]
        return seat

    def meet(self, other, **terms):
        own = self.begin(**terms)
        theirs = own.with_token(other.token).through(other.api)
        theirs.post("/join").raise_for_status()
        return own, theirs

    def beat(self, other, **terms):
        own, theirs = self.meet(other, **terms)
        theirs.post("/resign").raise_for_status()
        return own, theirs


@pytest.fixture
def person():
    return Person


@pytest.fixture
def api(make_api, any_database):
    return make_api(database=any_database, lookups_per_minute=10_000)


@pytest.fixture
def ada(api):
    return Person(api, "Ada")


@pytest.fixture
def bo(api):
    return Person(api, "Bo")
