"""Any order of requests, waits and restarts, against a plain account of what must be true.

clubs/test_clubs_in_any_order.py goes on from matches to players, clubs and leagues.
"""

import itertools
from dataclasses import dataclass, field
from random import Random

import pytest

INVITE, MOVE = 1000, 600
# Counted from the newest match, so that one match gets through many states.
WHICH = [0, 0, 0, 1, 2]
SEAT, TWICE = [0, 1], [False, True]
GUEST_TOKEN = "the-guests-own-token-of-32-bytes"


@dataclass
class Account:
    """What has happened to one match."""

    id: str
    tokens: list
    made_at: float
    guest: int = 1
    status: str = "waiting"
    time_left: float = MOVE
    moved: set = field(default_factory=set)
    removed: set = field(default_factory=set)
    outcomes: list | None = None
    rematch: "Account | None" = None

    @property
    def is_open(self):
        return self.status in ("waiting", "playing")

    def end(self, winner, called_off=False):
        self.status = "over"
        self.outcomes = ["won", "lost"][:: -1 if winner else 1]
        if called_off:
            self.outcomes = ["called_off"] * 2


class Friends:
    """A request that is made `twice` has lost its first answer."""

    def __init__(self, start, clock, results, seen):
        self.start, self.clock, self.results, self.seen = start, clock, results, seen
        self.api, self.accounts = start(), []
        self.invite(joined=False)

    def pick(self, which):
        return self.accounts[-1 - which % len(self.accounts)]

    def player(self, account, seat):
        return self.anyone.through(self.api).at(account.id).with_token(account.tokens[seat])

    def expect(self, account, seat, answer, status):
        """True if the request was to succeed."""
        if account.status == "gone" or seat in account.removed:
            status = 404
        elif account.tokens[seat] is None:
            status = 401
        assert answer.status_code == status, answer.text
        if status < 300:
            self.seen.add(answer.request.url.path.replace(account.id, "").rpartition("/")[2])
        return status < 300

    def invite(self, joined):
        self.anyone = self.api.create(target=2)
        self.accounts.append(Account(self.anyone.id, [self.anyone.token, None], self.clock.now))
        if joined:
            self.join(0, False)

    def join(self, which, twice):
        account = self.pick(which)
        guest, stranger = account.guest, self.player(account, 0).with_token(None)
        token = account.tokens[guest] or GUEST_TOKEN
        account.tokens[guest] = token
        for _ in range(1 + twice):
            if self.expect(account, guest, answer := stranger.post("/join", token=token), 200):
                assert answer.json()["seat"] == guest
                account.status = "playing" if account.status == "waiting" else account.status
        assert stranger.post("/join").status_code == (404 if account.status == "gone" else 409)

    def move(self, which, choice, twice):
        account = self.pick(which)
        if account.status != "playing":
            answer = self.player(account, 0).post("/moves", move="F", version=-1)
            self.expect(account, 0, answer, 409)
            return
        seat = self.player(account, 0).view()["turn"]
        view = (mover := self.player(account, seat)).view()
        move = {"move": view["legal"][-choice % len(view["legal"])], "version": view["version"]}
        self.expect(account, seat, answer := mover.post("/moves", **move), 200)
        account.moved.add(seat)
        account.time_left = MOVE
        if max(score := answer.json()["score"]) >= 2:
            account.end(score.index(max(score)))
        if twice:
            self.expect(account, seat, mover.post("/moves", **move), 409)

    def resign(self, which, seat, twice):
        account = self.pick(which)
        for _ in range(1 + twice):
            answer = self.player(account, seat).post("/resign")
            if self.expect(account, seat, answer, 200 if account.status == "playing" else 409):
                account.end(1 - seat)

    def claim(self, which, wait):
        self.wait(wait)
        account = self.pick(which)
        for seat in (0, 1, 0):
            player = self.player(account, seat)
            due = account.status == "playing" and account.time_left <= 0
            due = due and player.view()["turn"] != seat
            if self.expect(account, seat, player.post("/claim"), 200 if due else 409):
                account.end(seat, called_off=1 - seat not in account.moved)

    def rematch(self, which, seats):
        account = self.pick(which)
        for seat in seats:
            answer = self.player(account, seat).post("/rematch")
            offered = account.rematch and account.rematch.is_open
            # A guest who has removed the match would never see a new offer.
            possible = account.status == "over" and (offered or 1 - seat not in account.removed)
            if not self.expect(account, seat, answer, 200 if possible else 409):
                continue
            if not offered:
                assert answer.json()["id"] not in [each.id for each in self.accounts]
                new = Account(answer.json()["id"], account.tokens, self.clock.now, 1 - seat)
                account.rematch = new
                self.accounts.append(new)
            elif seat == account.rematch.guest:
                account.rematch.status = "playing"
            assert answer.json() == {"id": account.rematch.id, "by": 1 - account.rematch.guest}

    def withdraw_or_remove(self, which, seats):
        account = self.pick(which)
        for seat in seats:
            answer = self.player(account, seat).delete()
            if self.expect(account, seat, answer, 409 if account.status == "playing" else 204):
                account.removed.add(seat)
                if account.status == "waiting" or len(account.removed) == 2:
                    account.status = "gone"

    def wait(self, seconds, sweep=False):
        self.clock.now += seconds
        for account in self.accounts:
            account.time_left -= seconds * (account.status == "playing")
        self.api.run(self.api.wiring.uptime.note_alive)
        if sweep:
            self.api.run(self.api.wiring.sweep)
        self.expire()

    def restart(self, outage):
        self.api.stop()
        self.clock.now += outage
        self.api = self.start()
        self.expire()

    def expire(self):
        for account in self.accounts:
            if account.status == "waiting" and self.clock.now >= account.made_at + INVITE:
                account.status = "gone"

    def check_views(self):
        """Each seat and a watcher are told what is true."""
        for account, seat in itertools.product(self.accounts[-3:], (0, 1, None)):
            token = None if seat is None else account.tokens[seat]
            answer = self.player(account, 0).with_token(token).get()
            if account.status == "gone" or seat in account.removed:
                assert answer.status_code == 404
                continue
            view, rematch = answer.json(), account.rematch
            assert view["status"] == account.status
            if token is None or account.status == "waiting":
                assert not any(view[name] for name in ("hand", "dealt", "total", "counter"))
            else:
                assert len(view["dealt"]) == 6
            playing = account.status == "playing"
            assert view["deadline"] == (self.clock.now + account.time_left if playing else None)
            assert view["called_off"] == (account.outcomes == ["called_off"] * 2)
            offer = (rematch.id, rematch.status) if rematch and rematch.is_open else (None, None)
            assert (view["rematch"] and view["rematch"]["id"], view["rematch_status"]) == offer

    def check_results(self):
        """Each match that has ended has one result, for ever."""
        ended = [each for each in self.accounts if each.outcomes]
        assert sorted(self.results()) == sorted(
            (each.id, seat, each.outcomes[seat]) for each in ended for seat in (0, 1)
        )


# How often each step comes, and what its arguments are chosen from.
STEPS = {
    Friends.invite: (2, [[False, True]]),
    Friends.join: (3, [WHICH, TWICE]),
    Friends.move: (7, [WHICH, range(1, 10), TWICE]),
    Friends.resign: (2, [WHICH, SEAT, TWICE]),
    Friends.claim: (2, [WHICH, [0, MOVE - 1, MOVE]]),
    Friends.rematch: (5, [WHICH, [[0], [1], [0, 0], [1, 0], [0, 1, 0]]]),
    Friends.withdraw_or_remove: (2, [WHICH, [[0], [1], [1, 1], [0, 1]]]),
    Friends.wait: (1, [[1, INVITE], [False, True]]),
    Friends.restart: (0.5, [[0, MOVE + 1]]),
}


@pytest.mark.slow
@pytest.mark.parametrize("steps", [250, pytest.param(5000, marks=pytest.mark.deep)])
def test_any_order_of_requests_keeps_a_match_fair(make_api, any_database, clock, sql, steps):
    def start():
        return make_api(database=any_database, invite_seconds=INVITE, sweep_seconds=600)

    def results():
        return sql(any_database, "SELECT match_id, seat, outcome FROM elements_results")

    rng, succeeded = Random(any_database[:6]), set()
    friends = Friends(start, clock, results, succeeded)
    for step in rng.choices(list(STEPS), [weight for weight, _ in STEPS.values()], k=steps):
        arguments = [rng.choice(choices) for choices in STEPS[step][1]]
        print(step.__name__, arguments)
        step(friends, *arguments)
        friends.check_views()
        friends.check_results()
    assert succeeded == {"join", "moves", "resign", "claim", "rematch", ""}
