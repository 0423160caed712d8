"""The nbgrader extensions that `nbgrader_config.py` enables."""
