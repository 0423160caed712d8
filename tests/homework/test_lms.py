"""The route from an LMS's zip of submissions to a CSV file of marks."""

import csv
import io
import zipfile

import nbformat
import pytest

from benchmarks.marking import Course

ROSTER = """id,lms_user_id,last_name,first_name
ada,101,Lovelace,Ada
bo,202,"Ó Sé, Jr.",=1+1
cy,,@Young,+Cy
di,404, -Day,Di
ed,505,East,Ed
"""


def create_zip(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("lms") / "homework", "ps1")
    course.generate_assignment()
    (course.directory / "roster.csv").write_text(ROSTER, encoding="utf-8")
    course.run_nbgrader("db", "student", "import", "roster.csv").check_returncode()

    notebook = nbformat.writes(course.make_submission("ada"))
    answered = notebook.replace("Your answer goes here.", "My answer.")
    nested_files = {"ps1/ps1.ipynb": answered, "ps1/results/1/figure.png": ""}
    nested_files |= {"ps1/.ipynb_checkpoints/ps1-checkpoint.ipynb": "", "__MACOSX/ps1.ipynb": ""}
    files = {
        # Moodle
        "Ada Lovelace_101_assignsubmission_file_/work.zip": create_zip(nested_files),
        "Ada Lovelace_101_assignsubmission_file_/timestamp.txt": "yesterday",
        "Not Enrolled_999_assignsubmission_file_/ps1.ipynb": notebook,
        # Canvas
        "osebo_LATE_202_7001_ps1-1.ipynb": answered,
        # Blackboard
        "Problem set 1_CY_attempt_2027-01-29-09-00-00_ps1.ipynb": "first attempt",
        "Problem set 1_CY_attempt_2027-01-30-15-00-00_ps1 (1).ipynb": "damaged last attempt",
        "Problem set 1_CY_attempt_2027-01-30-15-00-00.txt": "receipt",
        # Two notebooks, of which only one has the assignment's name.
        "dayd_404_7002_ps1.ipynb": "damaged answer",
        "dayd_404_7003_ps1-Copy1.ipynb": "copy",
    }
    archive_directory = course.directory / "downloaded/ps1/archive"
    archive_directory.mkdir(parents=True)
    (archive_directory / "submissions.zip").write_bytes(create_zip(files))
    result = course.run_nbgrader("zip_collect", "ps1")
    result.check_returncode()
    course.collect_log = result.stderr
    return course


@pytest.fixture(scope="module")
def rows(course):
    course.run_nbgrader("autograde", "ps1")
    with course.open_gradebook() as gradebook:  # As Formgrader does.
        for grade in gradebook.find_submission_notebook("ps1", "ps1", "ada").grades:
            if grade.needs_manual_grade:
                grade.manual_score, grade.needs_manual_grade = grade.max_score - 1, False
        gradebook.db.commit()
    course.run_nbgrader("export").check_returncode()
    with open(course.directory / "grades.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_files_are_collected_under_roster_ids(course):
    submitted = course.directory / "submitted"
    assert {path.parts[-3] for path in submitted.glob("*/ps1/ps1.ipynb")} == {
        "ada",
        "bo",
        "cy",
        "di",
    }
    assert (submitted / "ada/ps1/work/ps1/results/1/figure.png").exists()
    assert (submitted / "cy/ps1/ps1.ipynb").read_text() == "damaged last attempt"
    assert (submitted / "di/ps1/ps1.ipynb").read_text() == "damaged answer"
    assert "LMS id '999' is not in the roster" in course.collect_log


def test_each_student_has_one_row_and_only_final_scores_are_exported(rows):
    assert sorted(
        (row["id"], row["lms_user_id"], row["ps1"], row["ps1_status"]) for row in rows
    ) == [
        ("ada", "101", "44.0", "graded"),  # One mark lost in each of six written answers.
        ("bo", "202", "", "needs manual grading"),
        ("cy", "", "", "autograde failed"),
        ("di", "404", "", "autograde failed"),
        ("ed", "505", "", "no submission"),
    ]


def test_names_remain_text(rows):
    names = {row["id"]: (row["last_name"], row["first_name"]) for row in rows}
    assert names["bo"] == ("Ó Sé, Jr.", "'=1+1")
    assert names["cy"] == ("'@Young", "'+Cy")
    assert names["di"] == ("' -Day", "Di")
