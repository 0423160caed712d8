"""Size and import constraints on the package. import-linter checks the order of its layers."""

import subprocess
import sys

from segmentation_lab.paths import PACKAGE_DIRECTORY


def test_methods_has_at_most_800_lines():
    paths = (PACKAGE_DIRECTORY / "methods").glob("*.py")
    assert 500 < sum(path.read_bytes().count(b"\n") for path in paths) <= 800


def test_importing_the_package_loads_no_user_interface_module():
    code = "import sys, segmentation_lab; print(*sys.modules)"
    modules = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "segmentation_lab.methods" in modules
    assert not modules & {"matplotlib", "IPython", "ipywidgets", "segmentation_lab.classroom"}
