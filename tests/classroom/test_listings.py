from bs4 import BeautifulSoup
from nbconvert.filters import markdown2html

from segmentation_lab.classroom import source


def test_source_may_contain_a_code_fence():
    soup = BeautifulSoup(markdown2html(source(get_fenced_text).markdown), "html.parser")
    assert "<b>bold</b>" in soup.pre.text


def get_fenced_text():
    return """
```
<b>bold</b>
"""
