"""Write the gradebook as a CSV file with one row per student, for `nbgrader export`."""

import csv

from nbgrader.api import Gradebook, Student
from nbgrader.plugins import ExportPlugin

STUDENT_COLUMNS = ["id", "lms_user_id", "last_name", "first_name", "email"]
FORMULA_PREFIXES = ("=", "+", "-", "@")


def escape_formula(text: str) -> str:
    """Prefix an apostrophe if a spreadsheet would evaluate `text`."""
    return f"'{text}" if text.lstrip().startswith(FORMULA_PREFIXES) else text


def get_score_and_status(student: Student, assignment: str) -> tuple[float | None, str]:
    """The score is None unless it is final, so that an upload records no incomplete mark."""
    submission = next((s for s in student.submissions if s.name == assignment), None)
    if submission is None:
        return None, "no submission"
    grades = [grade for notebook in submission.notebooks for grade in notebook.grades]
    if all(grade.auto_score is None and grade.manual_score is None for grade in grades):
        return None, "autograde failed"
    if submission.needs_manual_grade:
        return None, "needs manual grading"
    return max(0.0, submission.score - submission.late_submission_penalty), "graded"


class StudentRowExporter(ExportPlugin):
    def export(self, gradebook: Gradebook) -> None:
        selected_ids = {str(student_id) for student_id in self.student}
        students = [s for s in gradebook.students if not selected_ids or s.id in selected_ids]
        assignments = [a.name for a in gradebook.assignments]
        assignments = [name for name in assignments if name in (self.assignment or assignments)]
        score_columns = [column for name in assignments for column in (name, f"{name}_status")]

        with open(self.to or "grades.csv", "w", encoding="utf-8", newline="") as file:
            # Quotes keep a semicolon in a name from starting a cell, in locales that split on it.
            writer = csv.writer(file, quoting=csv.QUOTE_STRINGS)
            writer.writerow(STUDENT_COLUMNS + score_columns)
            for student in students:
                texts = [escape_formula(getattr(student, key) or "") for key in STUDENT_COLUMNS]
                scores = [v for name in assignments for v in get_score_and_status(student, name)]
                writer.writerow(texts + scores)
        self.log.info("Exported %d students to %s", len(students), file.name)
