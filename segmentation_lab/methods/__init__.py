"""What the lessons derive. Read the files in this order.

kmeans      lessons 01 and 02   points X, weights w, labels c, centroids mu, the objective J
graphs      lesson 03           the weights W, and the degrees d on the diagonal of D
ncut        lessons 03 to 06    the N-cut of a partition, brute force, and the sweep
eigen       lesson 04           (D − W)v = λDv
recursive   lesson 06           recursive two-way cuts
kway        lesson 07           spectral clustering: k segments at once

`@validate_parameters` and the `as_…` functions reject an invalid argument, and convert a valid one
to a standard form. Functions from `arrays` and `solvers` are fast versions of array operations.
"""
