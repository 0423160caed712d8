"""Assertions on a displayed slide, live or exported."""

IS_RENDERED = """(slide) => slide && !slide.matches(".sl-rendering")
  && [...slide.querySelectorAll("img")].every((image) => image.naturalWidth > 0)
  && [...slide.querySelectorAll(".sl-code:not(:empty)")]
    .every((cell) => cell.querySelector("img, table, pre"))"""
FITS_VIEWPORT = """(slide) =>
  [...slide.querySelectorAll("h1, h2, p, li, img, table, mjx-container")]
  .map((part) => part.getBoundingClientRect())
  .every((box) => box.top >= 0 && box.left >= 0
    && box.bottom <= innerHeight && box.right <= innerWidth)"""
GET_MIN_FONT_SIZE = """(slide) =>
  Math.min(...[...slide.querySelectorAll("h1, h2, p:not(.sl-limitations), td")]
  .map((text) => parseFloat(getComputedStyle(text).fontSize)))"""
MIN_FONT_SIZE = 22  # Pixels of a slide's 720. A slide that holds too much is shrunk below this.
LIVE_SLIDE, EXPORTED_SLIDE = ".sl-presenting .sl-slide", "section.present .sl-slide"


def wait_for_fitted_slide(page, selector):
    """Wait until the slide is drawn and all of it is on the screen, and return it."""
    slide = f"document.querySelector('{selector}')"
    page.wait_for_function(f"({IS_RENDERED})({slide}) && ({FITS_VIEWPORT})({slide})")
    return page.locator(selector)


def assert_custom_slides_fit(page, selector):
    """From the explorer of `custom_lecture`, press ArrowRight until its poll is displayed."""
    for heading, image_count in {
        "A picture": 1,
        "A pasted picture": 1,
        "A list": 0,
        "A plot": 1,
    }.items():
        page.keyboard.press("ArrowRight")
        page.locator(f"{selector} > h2", has_text=heading).wait_for()
        slide = wait_for_fitted_slide(page, selector)
        heights = slide.locator("img").evaluate_all("images => images.map((i) => i.height)")
        assert [height > 400 for height in heights] == [True] * image_count
    assert slide.inner_text().strip() == "A plot"
    page.keyboard.press("ArrowRight")
