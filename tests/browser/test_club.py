"""A club's evening, as its members see it."""

from urllib.parse import urlsplit

# With the fixed deal, whoever starts this single round wins it by a knock.
ROUND = "6652k"


def own_row(visitor, opponent):
    return visitor.page.locator("#own li", has_text=opponent)


def sit_down(one, other):
    """The first asks and the second accepts, which takes both to the table."""
    own_row(one, other.name).get_by_role("button", name="Play").tap()
    one.sees("#own", "Waiting for an answer")
    own_row(other, one.name).get_by_role("button", name="Accept").tap()
    for visitor in (one, other):
        visitor.page.wait_for_url("**/m/*")


def play(first, second, moves=ROUND):
    for at, key in enumerate(moves):
        (first, second)[at % 2].press(key)


def return_to_club(*visitors):
    for visitor in visitors:
        visitor.page.locator(".next").tap()
        visitor.page.locator("#ending .to-club").tap()
        visitor.sees("#league")


def test_a_league_of_four_with_a_restart_and_a_withdrawal(serve, visit, expect):
    # As in a home network: plain HTTP, and a name that the browser does not trust.
    site = serve(allowed_hosts=("table.test",))
    ada, bo, cy, di = phones = [visit(phone=True) for _ in range(4)]
    for phone, name in zip(phones, ("Ada", "Bo", "Cy", "<i>Di</i>"), strict=True):
        phone.name, phone.expects_failed_requests = name, True

    ada.open(site.url.replace("127.0.0.1", "table.test")).button("Clubs").tap()
    ada.page.get_by_label("The club's name").fill("Tea House")
    ada.page.locator("#clubs").get_by_label("Your name").fill("Ada")
    ada.button("Start a club").tap()
    ada.sees("#welcome .link-box.ready")
    link = ada.page.locator("#welcome input").input_value()
    for phone in (bo, cy, di):
        phone.open(link).sees("#door", "Tea House")
        phone.page.get_by_label("Your name").fill(phone.name)
        phone.button("Join the club").tap()
        phone.sees("#members", phone.name)
    ada.sees("#headcount", "4 members · 4 here now")
    ada.button("Start a league").tap()
    ada.page.locator("#new-league").get_by_label("Single round").check()
    ada.button("Start").tap()
    ada.sees("#league", "6 matches to go")

    sit_down(ada, bo), sit_down(di, cy)
    play(ada, bo, ROUND[:2])
    ada.wait_for_turn()
    site.stop()
    bo.sees("#offline")
    serve(allowed_hosts=("table.test",), database=site.settings.database, port=urlsplit(link).port)
    play(ada, bo, ROUND[2:]), play(cy, di)
    return_to_club(ada, bo, cy, di)

    ada.page.locator(".standings").get_by_role("button", name=di.name).tap()
    ada.button("Withdraw from the league").tap()
    ada.button("Withdraw").tap()
    di.sees(".standings .own", "withdrawn")
    expect(di.page.locator("#own")).to_be_hidden()
    expect(own_row(bo, di.name)).to_have_count(0)

    sit_down(cy, bo)
    ada.sees("#tables", "Bo vs Cy")
    ada.check_access()
    play(bo, cy)
    ada.button("Enter a result").tap()
    choices = {"winner": "Ada", "loser": "Cy", "winner_points": "2", "loser_points": "0"}
    for field, label in choices.items():
        ada.page.locator(f"#result [name={field}]").select_option(label=label)
    ada.button("Save").tap()

    for phone in (ada, di):
        phone.sees("#champion", "Ada wins the league")
        expect(phone.page.locator(".standings .name b")).to_have_text(["Ada", "Bo", "Cy", di.name])
        expect(phone.page.locator(".standings td.wins")).to_have_text(["3", "2", "1", "0"])
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 360

    di.button("Downloads").tap()
    with di.page.expect_download() as saving:
        di.button("Standings (CSV)").tap()
    assert saving.value.suggested_filename == "Tea House League 1 standings.csv"
    assert saving.value.path().read_bytes().startswith("\ufeffPlace,Name,Wins".encode())


def club_of(site, *names):
    """A club's route, then its members, of whom the first organises it."""
    people = [site.post("players", name=name) for name in names]
    club = f"clubs/{site.post('clubs', people[0]['token'], name='Tea House')['id']}"
    for person in people[1:]:
        site.post(f"{club}/join", person["token"])
    return club, *people


def arrive(visitor, site, player, path=""):
    headers = {"Authorization": f"Bearer {player['token']}", "Elements-Page": "1"}
    assert visitor.context.request.put(f"{site.url}api/session", headers=headers, data={}).ok
    return visitor.open(site.url + path.replace("clubs/", "c/"))


def test_the_big_screen_follows_to_the_next_league(site, visit, expect):
    club, kim, *others = club_of(site, "Kim", "Kim", "Kimberly")
    league = site.post(f"{club}/leagues", kim["token"])["id"]
    screen = arrive(visit(), site, kim, f"{club}?league={league}&tv")
    headings = screen.page.locator("thead .cross [aria-hidden]")
    expect(headings).to_have_text(["Kim", "Ki2", "Kib"])
    for other in others:
        site.ask("PUT", f"leagues/{league}/withdrawals/{other['id']}", kim["token"])
    screen.sees("#champion", "Kim wins the league")
    site.post(f"{club}/leagues", kim["token"])
    screen.sees("#league-title", "League 2")


def test_a_crossing_challenge_shows_its_terms_and_home_follows_a_removal(site, visit, expect):
    club, ada, bo = club_of(site, "Ada", "Bo")
    phone = arrive(visit(phone=True), site, bo, club)
    phone.page.locator("#members").get_by_role("button", name="Ada").tap()
    phone.sees("#person form")
    site.post(f"{club}/challenges", ada["token"], opponent=bo["id"], target=1, move_seconds=259_200)
    phone.sees("#offer", "Single round · 3 days per move")
    expect(phone.page.locator("#person form")).to_be_hidden()
    phone.page.locator("#offer").get_by_role("button", name="Accept").tap()
    phone.page.wait_for_url("**/m/*")

    site.post(f"{club}/challenges", ada["token"], opponent=bo["id"], move_seconds=86_400)
    phone.open(site.url).sees("#unfinished", "Wants to play you · 1 day per move")
    listed = phone.page.locator(".own-clubs li").first
    expect(listed).to_have_text("Tea House")
    site.ask("PATCH", club, ada["token"], {"name": "Tea Garden"})
    expect(listed).to_have_text("Tea Garden")
    site.ask("DELETE", f"{club}/members/{bo['id']}", ada["token"])
    expect(listed).to_have_count(0)


def test_a_player_is_told_of_a_ruling_and_an_organiser_of_what_deleting_does(site, visit):
    club, ada, bo, _ = club_of(site, "Ada", "Bo", "Cy")
    league = f"leagues/{site.post(f'{club}/leagues', ada['token'])['id']}"
    site.post(f"{league}/play", bo["token"], opponent=ada["id"])
    match = site.post(f"{league}/play", ada["token"], opponent=bo["id"])["id"]
    phone = arrive(visit(phone=True), site, ada, f"m/{match}")
    phone.wait_for_turn()
    for method, news in (("PUT", "no longer counts"), ("DELETE", "counts for the league again")):
        site.ask(method, f"{league}/withdrawals/{bo['id']}", ada["token"])
        phone.sees("body", news)
    phone.open(f"{site.url}me").sees("h1", "Ada")
    phone.page.locator("#delete").tap()
    phone.sees("#confirm", "You organise Tea House.")


def test_a_server_on_loopback_shows_the_way_to_the_home_network_and_no_code(site, visit, expect):
    club, ada = club_of(site, "Ada")
    phone = arrive(visit(phone=True), site, ada, club)
    phone.sees("#welcome code", "serve --lan")
    for part in (".qr", "input"):
        expect(phone.page.locator(f"#welcome {part}")).to_be_hidden()
