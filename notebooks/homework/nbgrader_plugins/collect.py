"""Map the files in an LMS's zip to the students in the gradebook, for `nbgrader zip_collect`."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath

from nbgrader.api import Gradebook
from nbgrader.plugins import FileNameCollectorPlugin
from traitlets import List, Unicode

# The LMS writes the prefix and the student the rest, so each pattern takes the first id.
LMS_PATTERNS = [
    # Moodle: Ada Lovelace_1234_assignsubmission_file_/ps1.ipynb
    r"[^/_]+_(?P<lms_id>\d+)_assignsubmission_file_?/?(?P<name>.+)",
    # Canvas: lovelaceada_LATE_1234_56789_ps1.ipynb
    r"[^/_]+_(LATE_)?(?P<lms_id>\d+)_\d+_(?P<name>.+)",
    # Blackboard: Problem set 1_al123_attempt_2027-01-30-15-00-00_ps1.ipynb
    r"[^/]+?_(?P<lms_id>[^/_]+)_attempt_(?P<timestamp>\d{4}(-\d\d){5})_(?P<name>.+)",
]
# nbgrader would take the submission time from a student's timestamp.txt.
IGNORED_NAMES = re.compile(r"(^|/)(\.|__MACOSX/)|^timestamp\.txt$")


@dataclass(frozen=True)
class SubmittedFile:
    student_id: str
    timestamp: str | None
    name: PurePosixPath


class LmsCollector(FileNameCollectorPlugin):
    patterns = List(
        Unicode(),
        LMS_PATTERNS,
        help="Regular expressions for a path in the zip, with groups lms_id, name and timestamp.",
    ).tag(config=True)

    def collect(self, submitted_file: str) -> dict[str, str | None] | None:
        if (file := self.submitted_files.get(Path(submitted_file))) is None:
            return None
        notebook_names = [
            other.name
            for other in self.submitted_files.values()
            if (other.student_id, other.timestamp) == (file.student_id, file.timestamp)
            and other.name.suffix == ".ipynb"
        ]
        # Browsers and LMSs rename files, so an attempt's only notebook is the answer.
        assignment = self.parent.coursedir.assignment_id
        file_id = f"{assignment}.ipynb" if notebook_names == [file.name] else str(file.name)
        return {"student_id": file.student_id, "file_id": file_id, "timestamp": file.timestamp}

    @cached_property
    def submitted_files(self) -> dict[Path, SubmittedFile]:
        course = self.parent.coursedir
        with Gradebook(course.db_url, course.course_id) as gradebook:
            roster = {(s.lms_user_id or s.id).casefold(): s.id for s in gradebook.students}

        files = {}
        extracted_directory = Path(course.root, "downloaded", course.assignment_id, "extracted")
        for path in extracted_directory.glob("*/**"):
            path_in_zip = "/".join(path.relative_to(extracted_directory).parts[1:])
            matches = (re.fullmatch(pattern, path_in_zip) for pattern in self.patterns)
            match = next(filter(None, matches), None)
            if not match or not path.is_file() or IGNORED_NAMES.search(match["name"]):
                continue
            if student_id := roster.get(match["lms_id"].casefold()):
                timestamp = match.groupdict().get("timestamp")
                files[path] = SubmittedFile(student_id, timestamp, PurePosixPath(match["name"]))
            else:
                self.log.error("LMS id %r is not in the roster: %s", match["lms_id"], path_in_zip)
        return files
