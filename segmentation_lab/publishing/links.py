"""Rewriting a page's relative URLs: to other pages, embedded images and copied files."""

import mimetypes
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import BeautifulSoup, Tag

from ..classroom.figures.encoding import to_data_url
from .course_files import find_exclusion_reason

RELATIVE_URL = re.compile(r"^(?!#|//|[^/]*:)")  # Not a fragment, and with no host or scheme.


@dataclass
class LinkRewriter:
    """Rewrites the links of a course's pages, and collects the files that they refer to."""

    course: Path
    page_names: dict[Path, Path]  # Each published notebook's path in the site.
    linked_files: dict[str, bytes] = field(default_factory=dict)  # By path in the site.

    def rewrite_links(self, soup: BeautifulSoup, page_name: Path) -> None:
        """Rewrite the relative URLs in `soup`, and remove those whose target is not published."""
        for attribute in ("href", "src", "poster", "data"):
            for tag in soup.find_all(None, {attribute: RELATIVE_URL}):
                self._rewrite_link(tag, attribute, page_name)

    def _rewrite_link(self, tag: Tag, attribute: str, page_name: Path) -> None:
        url = urlsplit(str(tag[attribute]))
        path = Path(os.path.normpath(self.course / page_name.parent / unquote(url.path)))
        mime_type = mimetypes.guess_file_type(path)[0] or ""
        is_publishable = path.is_file() and path.suffix != ".ipynb"
        reason = find_exclusion_reason(path, self.course)
        if path not in self.page_names and (reason or not is_publishable):
            print(f"Excluded: {path}, linked from {page_name}: {reason or 'not published'}.")
            del tag[attribute]
        elif tag.name == "img" and mime_type.startswith("image/"):  # A deck is a single file.
            tag[attribute] = to_data_url(path.read_bytes(), mime_type.removeprefix("image/"))
        else:
            target = self.page_names.get(path) or self._add_file(path)
            relative_path = target.relative_to(page_name.parent, walk_up=True)
            tag[attribute] = url._replace(path=quote(relative_path.as_posix())).geturl()

    def _add_file(self, path: Path) -> Path:
        name = "files" / path.resolve().relative_to(self.course)  # No page can have this name.
        self.linked_files[name.as_posix()] = path.read_bytes()
        return name
