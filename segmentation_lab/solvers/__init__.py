"""Numerical kernels for `methods`. Each works on NumPy arrays and SciPy sparse matrices."""
