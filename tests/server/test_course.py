"""The routes of drills that need no engine. tests/browser has those that do."""

from elements_game.coach.course.drills import shipped_drills


def test_the_list_and_the_daily_set_give_no_answer_away(api):
    listed = api.http.get("api/study/drills").json()
    assert [drill["id"] for drill in listed] == list(shipped_drills())
    assert listed[0].keys() == {"id", "kind", "theme", "difficulty"}
    today, tomorrow = (api.http.get(f"api/study/daily/2027-03-0{n}").json() for n in (1, 2))
    assert len(today) == 5
    assert all(drill in listed and drill not in tomorrow for drill in today)
    assert api.http.get("api/study/daily/2027-02-30").status_code == 422


def test_any_position_can_be_posed(api):
    posed = api.http.get("api/study/drills/card-123566-6624-3-5-6").json()
    table = posed["table"]
    assert (table["hand"], table["limit"], table["score"]) == ([1, 3, 5, 6], 18, [3, 5])
    assert posed["answers"] == [option["move"] for option in table["options"] if option["legal"]]
    reading = api.http.get("api/study/drills/read-123566-6624").json()
    assert [band["name"] for band in reading["bands"]] == reading["answers"]
    assert not any(option["legal"] for option in reading["table"]["options"])


def test_a_cut_off_id_is_refused(api):
    for route in "card-1235", "card-1235/solution":
        refusal = api.http.get(f"api/study/drills/{route}")
        assert (refusal.status_code, refusal.json()["key"]) == (422, "learn.no_drill")
