"""axe-core on every page and every screen, each in both themes."""


def test_the_pages_around_the_table(site, visit):
    you = visit(site.match("F", target=2).link(0), phone=True)
    you.sees(".table[aria-busy=false]")
    you.open(site.match("P6 P6 P5 P2 K", target=1).link(0)).sees("#ending")
    you.check_access()
    you.open(site.url).sees("#past")
    you.check_access()
    you.button("Invite a friend").tap()
    you.check_access()
    you.button("Make the link").tap()
    you.sees("#invite .link-box.ready")
    you.check_access()

    guest = visit(you.page.url)
    guest.expects_failed_requests = True
    for path, selector in ((None, "#join"), ("rules", "h1"), ("m/gone", "#gone"), ("a/b", "h1")):
        if path:
            guest.open(site.url + path)
        guest.sees(selector)
        guest.check_access()
    guest.open(site.url).button("Two on one device").click()
    guest.button("Deal").click()
    guest.sees("#cover")
    guest.check_access()


def test_the_table_and_its_dialogs(site, visit):
    match = site.match("P6 P6 D X")
    you = visit(match.link(0), settings={"counter": True})
    you.wait_for_turn()
    you.check_access()
    for opener in ("Settings", "Play on another device", "Fold"):
        you.button(opener).click()
        you.sees("dialog[open]")
        you.check_access()
        you.page.keyboard.press("Escape")
    you.press("?")
    you.check_access()
    you.page.keyboard.press("Escape")

    match.play("P6 P6 P5 P2 K")
    you.sees(".next")
    you.page.set_viewport_size({"width": 360, "height": 640})
    you.check_access()
    you.button("Moves").click()
    you.sees(".log")
    you.check_access()
