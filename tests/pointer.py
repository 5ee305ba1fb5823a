"""Finding and dragging things in a player."""


def middle(locator):
    # A sandbox replaces its picture at each edit, perhaps between finding a mark and measuring it.
    box = locator.bounding_box() or locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def point(page, name):
    """Where a row is, in the first picture."""
    return middle(page.locator("figure").first.locator(f".point:has(title:text-is('{name}'))"))


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()
