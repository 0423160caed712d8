"""From an image to labels: each pipeline reduces the problem size, and then calls a method."""
