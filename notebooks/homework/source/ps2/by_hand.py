"""Each student's own numbers for problem 1."""

from segmentation_lab.classroom.homework import personal_numbers

SEED = "Change this each year, before you generate the assignment."


def weights_for(student):
    return personal_numbers(student, f"ps2/{SEED}", range(1, 40), 4)
