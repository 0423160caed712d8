"""Scripts that fit constants or generate stored data. Run each as `python -m tools.NAME`."""
