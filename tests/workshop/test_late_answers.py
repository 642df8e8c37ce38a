"""An author goes on working while Python makes an edit, and its answer must not get in the way."""

from contextlib import contextmanager

HOLD = """() => {
  const [post, held] = [Worker.prototype.postMessage, []];
  Worker.prototype.postMessage = function (...sent) { held.push(() => post.apply(this, sent)); };
  window.release = () => { Worker.prototype.postMessage = post; held.forEach((it) => it()); };
}"""


@contextmanager
def slow_python(tab):
    """Python hears nothing within this block. After it, the page has followed the edit."""
    before = tab.text()
    tab.page.evaluate(HOLD)
    yield
    tab.page.evaluate("release()")
    tab.has_in_text(before, is_there=False)
    tab.expect(tab.page.locator(".status strong")).to_contain_text("Proved")


def test_a_form_that_was_opened_since_stays_open_with_its_answers(visit):
    tab = visit().loaded()
    tab.press("Hold objectives")
    with slow_python(tab):
        tab.press("Replace the lines below")
        tab.press("Sudden death")
        tab.field("What happens").fill("The major has been eliminated")
    tab.press("Add to the lines below")
    tab.has_in_text("The major has been eliminated")


def test_a_map_tool_that_was_chosen_since_stays_chosen(visit):
    tab = visit().loaded()
    tab.press("Map")
    with slow_python(tab):
        tab.press("Add a tile to row 1")
        tab.press("Draw a zone")
    tab.expect(tab.button("Draw a zone")).to_have_attribute("aria-pressed", "true")


def test_a_new_tile_does_not_take_the_keys_that_are_meant_for_the_text(visit):
    tab = visit().loaded()
    tab.press("Map")
    with slow_python(tab):
        tab.press("Add a tile to row 1")
        tab.type_at_the_end("")
    tab.page.keyboard.type("# a note")
    assert tab.text().endswith("# a note")
