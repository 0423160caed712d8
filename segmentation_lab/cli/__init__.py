"""The `segmentation-lab` command: the entry point, and one module for each subcommand.

Subcommands import Jupyter and nbconvert only when they run, so `start --no-launch` stays fast.
"""
