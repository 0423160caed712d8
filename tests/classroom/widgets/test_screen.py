import numpy as np
import pytest

from segmentation_lab.classroom import Explorer, Slider, draw
from tests.classroom.widgets.frontend import send_message


def test_each_frame_is_sent_and_a_ping_repeats_it(monkeypatch):
    explorer = Explorer(lambda n: [draw.picture(np.eye(2), f"n is {n}")], n=Slider("n", [1, 2]))
    messages = []
    monkeypatch.setattr(explorer.screen, "send", messages.append)
    explorer.set(n=2)
    send_message(explorer.screen, type="ping")
    assert ["n is 2" in message["html"] for message in messages] == [True, True]


@pytest.mark.parametrize(
    ("view", "error_text", "source"),
    [
        (lambda n: [draw.picture(np.eye(2 // (3 - n)))], "ZeroDivisionError: ", "2 // (3 - n)"),
        (lambda n: [draw.curves([1, 2], range(n), "")], "x and y must have", "range(n)"),
    ],
    ids=["in the view", "in rendering"],
)
def test_an_error_is_displayed_with_its_line_under_the_previous_panels(view, error_text, source):
    explorer = Explorer(view, n=Slider("n", [2, 3]))
    panels = explorer.panels
    error, line = explorer.set(n=3).screen.message.splitlines()
    assert error.startswith(error_text)
    assert source in line
    assert "sl-failure" in explorer.screen.html
    assert explorer.panels is panels
    assert explorer.set(n=2).screen.message == ""
