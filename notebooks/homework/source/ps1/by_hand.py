"""Each student's own numbers for problem 1."""

from segmentation_lab.classroom.homework import personal_numbers

SEED = "Change this each year, before you generate the assignment."


def points_for(student):
    return sorted(personal_numbers(student, f"ps1/{SEED}", range(100), 6))
