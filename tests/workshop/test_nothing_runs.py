"""Hostile text stays text, and work that would not end is stopped."""

from support.workshop import ENDLESS, HEADER, fragment

from hon_dsl.syntax.building import quoted

HOSTILE = (
    "<img class=planted src=x onerror=ran=1><script>ran=1</script>[a](javascript:ran=1)`b` '\\"
)
SCENARIO = """\
scenario TEXT:
  text TEXT
  box TEXT
  sides us, germany
  turns 3
  map:
    row TEXT
    zone a for us on (1, 1)
      text TEXT
      reads TEXT
    place objective TEXT at (2.5, 2.5)
  army us:
    tile TEXT:
      unit TEXT
  setup:
    draw 4 cards
    tell TEXT
  fact held: yes/no TEXT
  victory:
    us if held
      text TEXT
    germany otherwise
  example TEXT:
    given held = yes
    then germany wins
""".replace("TEXT", quoted(HOSTILE))


def is_harmless(tab):
    return tab.page.evaluate(
        "!window.ran && !document.querySelector('.planted, [href^=javascript]')"
    )


def test_a_packs_text_stays_text_wherever_it_is_shown(visit):
    tab = visit(fragment({"a.hon": SCENARIO, **HEADER})).loaded()
    tab.expect(tab.sheet.get_by_role("heading", level=1)).to_have_text(HOSTILE)
    tab.expect(tab.field("Name")).to_have_value(HOSTILE)
    for helper in ("Map", "Armies"):
        tab.press(helper)
        assert is_harmless(tab)
    tab.editor.locator(".keyword").first.scroll_into_view_if_needed()
    first_word = tab.editor.locator(".keyword").first.bounding_box()
    tab.page.mouse.move(first_word["x"] + first_word["width"] + 30, first_word["y"] + 8, steps=3)
    tab.expect(tab.page.locator(".documentation")).to_contain_text("<img class=planted")
    assert is_harmless(tab)
    tab.press("Run examples")
    tab.expect(tab.dialog).to_contain_text(f"Failed: {HOSTILE}")
    assert is_harmless(tab)
    tab.press("Close")
    tab.write(SCENARIO.replace("germany otherwise", ""))
    tab.expect(tab.page.locator(".problem.error")).to_contain_text("<img class=planted")
    for dialog in ("My packs", "Versions"):
        tab.press(dialog)
        tab.expect(tab.dialog.locator(".listing")).to_be_visible()
        assert is_harmless(tab)
        tab.press("Close")


def test_the_policy_would_stop_a_script_that_did_get_in(browser, server):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(server.address)
        plant = """new Promise((done) => {
          addEventListener("securitypolicyviolation", (it) => done(it.effectiveDirective));
          document.body.insertAdjacentHTML("beforeend", "<img src=x onerror='ran = 1'>");
        })"""
        assert (page.evaluate(plant), page.evaluate("window.ran")) == ("script-src-attr", None)


def test_a_proof_that_runs_on_is_stopped_and_the_page_goes_on(visit):
    tab = visit()
    sample = tab.loaded().text()
    tab.page.clock.install()
    tab.write(ENDLESS)
    tab.expect(tab.field("Name")).to_have_value("Hard")
    tab.says("Checking…")
    tab.page.clock.fast_forward(41_000)
    tab.expect(tab.page.locator(".status")).to_contain_text("It ran for more than 40 seconds.")
    assert tab.text() == ENDLESS
    tab.press("Try again")
    tab.press("Stop")
    tab.says("Not checked")
    tab.press("Undo")
    tab.says("Proved")
    assert tab.text() == sample


def test_examples_that_run_on_can_be_stopped(visit):
    slow = "event spin:\n  repeat 900000 times:\n    let a = 1\n\n" + "".join(
        f'example "{number}":\n  when spin()\n  then yes\n' for number in range(9)
    )
    tab = visit(fragment({"a.hon": slow, **HEADER})).loaded()
    tab.press("Run examples")
    tab.press("Stop", tab.dialog)
    tab.expect(tab.dialog).to_contain_text("That was stopped.")
    tab.press("Close")
    tab.write('example "quick":\n  then 1 + 1 == 2\n')
    tab.press("Run examples")
    tab.expect(tab.dialog).to_contain_text("1 passed, 0 failed")


def test_the_longest_expression_allowed_fits_in_a_browser(visit):
    text = visit().text().replace("lost == 0", " + ".join(["lost"] * 430) + " == 0")
    tab = visit(fragment({"a.hon": text, **HEADER}))
    tab.loaded().says("Proved")
