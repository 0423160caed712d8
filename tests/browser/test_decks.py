"""The exported deck of a custom lecture."""

from playwright.sync_api import expect

from tests.browser.slides import (
    EXPORTED_SLIDE,
    assert_custom_slides_fit,
    wait_for_fitted_slide,
)


def test_arrow_keys_change_the_slide_after_a_slider_is_tapped(browser, custom_deck):
    page = browser.new_page(viewport={"width": 1024, "height": 768}, has_touch=True)
    page.goto(f"{custom_deck.as_uri()}#/1")
    slide = wait_for_fitted_slide(page, EXPORTED_SLIDE)
    slide.locator("input").first.tap()
    expect(slide.locator("output").first).to_have_text("2")
    slide.locator("input").first.press("Shift+ArrowRight")
    expect(slide.locator(".sl-frame:visible")).to_contain_text("b is 3")
    assert_custom_slides_fit(page, EXPORTED_SLIDE)
    expect(page.locator(".slide-number")).to_have_text("7 / 7")
    expect(page.locator(EXPORTED_SLIDE).get_by_text("The answer is B.")).to_be_hidden()
    page.close()


def test_the_navigation_buttons_on_a_phone(browser, custom_deck):
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True)
    page.goto(custom_deck.as_uri())
    wait_for_fitted_slide(page, EXPORTED_SLIDE)
    for label, expected in (("Next", "2 / 7"), ("Next", "3 / 7"), ("Previous", "2 / 7")):
        page.get_by_role("button", name=f"{label} slide").tap()
        expect(page.locator(".slide-number")).to_have_text(expected)
    page.keyboard.press("Space")
    expect(page.locator(".slide-number")).to_have_text("3 / 7")
    expect(page.get_by_role("link", name="Index")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("link", name="Index")).to_have_attribute("href", "index.html")
    page.set_viewport_size({"width": 740, "height": 365})  # A scale of 0.507 must be rounded down.
    page.wait_for_function("Reveal.getScale() === 0.5")
    page.close()


def test_the_speaker_view(browser, custom_deck):
    page = browser.new_page()
    page.goto(f"{custom_deck.as_uri()}#/1")
    main_slide = wait_for_fitted_slide(page, EXPORTED_SLIDE)
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    notes = popup.value.locator(".speaker-controls-notes")
    expect(notes.locator("mjx-container > svg")).to_be_visible()
    expect(notes.locator("mjx-container > *")).to_have_count(1)

    preview = popup.value.frame_locator("#current-slide iframe").locator(EXPORTED_SLIDE)
    preview.locator("input").first.click()
    expect(main_slide.locator(".sl-frame:visible")).to_contain_text("b is 2")
    main_slide.locator("input").last.fill("1")
    expect(preview.locator(".sl-frame:visible")).to_have_text("b is 2, side B")

    page.evaluate("Reveal.slide(6, 0, -1)")  # The poll, before its answer.
    expect(notes).to_contain_text("Nobody guesses it.")
    page.context.close()
