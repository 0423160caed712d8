name: segmentation-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - pip
  # The libraries and their versions come from pyproject.toml.
  - pip:
      - --editable .
      - pytest-xdist>=3.9
      - scikit-learn>=1.10
