"""The module that draws lists from state."""

SETUP = """async () => {
    const script = document.querySelector("script[src]").src;
    const { draw } = await import(new URL("lists.js", script));
    const { make } = await import(new URL("dom.js", script));
    window.list = document.body.appendChild(make("ul", { id: "list" }));
    list.style.cssText = "height: 40px; overflow: auto";
    window.show = (keys, note) => draw(list, [...keys].map((key) => {
        const button = make("button", note ? { title: note } : {}, key + note);
        button.onclick = () => { window.pressed = key + note };
        return make("li", { "data-key": key }, button);
    }));
}"""


def test_a_row_keeps_the_focus_and_the_list_its_scroll_while_all_else_changes(site, visit):
    page = visit(f"{site.url}rules").page
    page.evaluate(SETUP)
    page.evaluate("show('abcdefgh', '1')")
    page.get_by_role("button", name="h1").focus()
    page.evaluate("list.scrollTop = 0; window.held = document.activeElement")
    page.evaluate("show('xyhdcba', '')")
    assert page.locator("#list button").all_inner_texts() == list("xyhdcba")
    assert page.locator("#list [title]").count() == 0
    assert page.evaluate("[document.activeElement === held, list.scrollTop]") == [True, 0]
    page.keyboard.press("Enter")
    assert page.evaluate("pressed") == "h"
