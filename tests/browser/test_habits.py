"""What the profile says of a friend's habits, and of one's own."""


def test_a_friends_habit_has_its_cases_its_use_and_an_example(serve, visit, expect):
    site = serve(review_backlog=10, sweep_seconds=0.05)
    players = [site.post("players", name=name) for name in ("North", "<i>South")]
    # South folds at once in every round.
    site.match("P6 F " * 6, players=players, starter=0)
    you = visit(f"{site.url}me#player={players[0]['token']}", phone=True)
    you.button("That is me").tap()
    you.page.locator("#me").tap()
    you.sees("#habits [data-key=fold]", "More folds than the coach")
    you.sees("#habits [data-key=fold]", "6 in 6 turns.")
    you.check_access()
    you.page.get_by_role("link", name="See an example").tap()
    you.sees("#comment strong", "· <i>South")
    you.sees("#comment strong", "Fold")
    you.page.go_back()
    you.page.get_by_label("Whose habits").select_option(label="Your own")
    you.sees("#habits [data-key=fold]", "Folds: no clear habit")
    you.page.reload()
    expect(you.page.locator("#habits select")).to_have_value(players[0]["id"])
