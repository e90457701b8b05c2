"""The routes of drills that need no engine. tests/browser has those that do."""

import pytest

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


def test_an_answer_that_is_not_allowed_says_why(api):
    options = api.http.get("api/study/drills/decide-113566-5X65-0-0-1").json()["table"]["options"]
    assert options[-1]["why"]["key"] == "error.no_fold"
    options = api.http.get("api/study/drills/decide-123566-66").json()["table"]["options"]
    assert options[-2]["why"] == {"key": "error.over_limit", "params": {"total": 17, "limit": 12}}


@pytest.mark.parametrize(
    ("marks", "today", "days"),
    [
        ("", "5 0", 0),
        ("3 0, 4 0, 5 0", "5 0", 3),
        ("1 0, 3 0, 4 0", "5 0", 2),
        ("2 0, 3 0", "5 0", 0),
        # Los Angeles to Auckland skips a date, but only one, and the way back has one twice.
        ("2 -480, 3 -480", "5 780", 2),
        ("2 -480, 3 -480, 5 780", "6 780", 3),
        ("1 -480, 2 -480", "5 780", 0),
        ("4 780, 5 780", "4 -480", 2),
        ("4 780, 4 -480, 5 -480", "5 -480", 2),
        ("3 780", "5 -480", 0),
        # A wrong clock, and a date that there is not.
        ("4 0, 20 0, 32 0", "5 0", 1),
    ],
)
def test_a_streak_counts_days_in_a_row_by_any_clock(api, marks, today, days):
    done = [mark.split() for mark in marks.split(",") if mark]
    day, east = map(int, today.split())
    body = {
        "marks": ["damaged", *(f"2027-03-{int(d):02}_00100_{zone}" for d, zone in done)],
        "minutes_east": east,
    }
    assert api.http.post(f"api/study/streak/2027-03-{day:02}", json=body).json() == {"days": days}


def test_a_cut_off_id_is_refused(api):
    for route in "card-1235", "card-1235/solution":
        refusal = api.http.get(f"api/study/drills/{route}")
        assert (refusal.status_code, refusal.json()["key"]) == (422, "learn.no_drill")
