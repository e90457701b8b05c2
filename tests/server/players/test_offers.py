"""What becomes of invitations, rematches and removed matches, and what both sides are told."""

DAY = 86_400


def summaries(api, *seats):
    tickets = [{"id": seat.id} for seat in seats]
    return api.http.post("api/summaries", json={"matches": tickets}).json()


def test_host_and_guest_can_read_that_an_offer_has_expired(api, ada, bo, clock):
    invitation, withdrawn, (finished, _) = ada.begin(), ada.begin(), ada.beat(bo)
    rematch = finished.at(finished.post("/rematch").json()["id"])
    withdrawn.delete().raise_for_status()
    clock.now += DAY
    expired = summaries(api, invitation, withdrawn, rematch)["expired"]
    assert {each["id"]: each["rematch"] for each in expired} == {
        invitation.id: False,
        rematch.id: True,
    }
    assert sorted(ada.get("/home")["expired"], key=str) == sorted(expired, key=str)
    assert "expired" not in bo.get("/home")
    clock.now += 4 * DAY
    assert "expired" not in ada.get("/home")
    assert len(summaries(api, invitation)["expired"]) == 1


def test_nobody_is_asked_for_a_rematch_who_could_not_answer(ada, bo):
    own, theirs = ada.beat(bo)
    theirs.delete().raise_for_status()
    assert own.view()["can_rematch"]
    bo.ask("DELETE", "me").raise_for_status()
    assert not own.view()["can_rematch"]
    assert own.post("/rematch").json()["key"] == "player.nobody_to_ask"
    assert [line["status"] for line in ada.get("/home")["matches"]] == ["over"]


def test_a_match_says_whether_it_would_outlast_its_removal(ada, bo):
    own, theirs = ada.beat(bo)
    assert own.view()["stays_if_removed"]
    own.delete().raise_for_status()
    assert not theirs.view()["stays_if_removed"]
    theirs.delete().raise_for_status()
    assert own.with_token(None).get().status_code == 404
    assert not any(ada.begin(other).view()["stays_if_removed"] for other in ("novice", "friend"))
