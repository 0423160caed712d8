import json
from pathlib import Path

from jupyterlab.commands import get_app_dir

from segmentation_lab.publishing.npm_packages import MATHJAX_VERSION


def test_mathjax_has_the_major_version_that_jupyterlab_bundles():
    licenses = json.loads(Path(get_app_dir(), "static/third-party-licenses.json").read_bytes())
    versions = {package["name"]: package["versionInfo"] for package in licenses["packages"]}
    assert versions["@mathjax/src"].split(".")[0] == MATHJAX_VERSION.split(".")[0]
