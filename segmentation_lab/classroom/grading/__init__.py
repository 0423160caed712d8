"""Exercise types, execution of student code, feedback, and stored answers."""
