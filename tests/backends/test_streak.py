import json


def test_a_streak_moves_to_another_browser_with_the_download(visit):
    here, there = visit.Tab(), visit.Tab()
    days = ["2027-01-14_11010_60", "2027-01-15_00000_60"]
    here.ask("POST", "players", {})
    here.ask("POST", "me/solved", {"daily": [*days, "2027-01-15_11111_60", "2028-01-01_11111_0"]})
    there.ask("POST", "me/load", json.dumps(here.ask("GET", "me/download")[1]).encode())
    marks = there.ask("POST", "me/solved", {})[1]["daily"]
    assert marks == days
    asked = {"marks": marks, "minutes_east": 60}
    assert there.ask("POST", "study/streak/2027-01-16", asked) == (200, {"days": 2})
