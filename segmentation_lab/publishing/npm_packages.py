"""MathJax and reveal.js, which are downloaded once and checked against their hashes."""

import tarfile
from pathlib import PurePosixPath

import pooch

from .rendering import TEMPLATES

MATHJAX_VERSION = "4.1.3"  # JupyterLab's major version, with its fonts.
# Each npm package, with its version, its SHA-256 and glob patterns of the files that are used.
PACKAGES = {
    "mathjax": (
        MATHJAX_VERSION,
        "b7109f516f3d842de62b95d653e35fa0976dc223706a2a77440e7f7723f0c54d",
        ["startup.js", "core.js", "input/tex.js", "input/tex/extensions/*.js", "output/svg.js"]
        + ["a11y/assistive-mml.js"],
    ),
    "@mathjax/mathjax-tex-font": (
        MATHJAX_VERSION,
        "98eaefe05263ca997f42973701b2888ec395d666d4bc26e2cd8b7a51f0decb01",
        ["svg.js"],
    ),
    "@mathjax/mathjax-mhchem-font-extension": (
        MATHJAX_VERSION,
        "401e74d2279e786a4c8a91d98166f761439e2c3de1ca34d473b4034ab1bf7194",
        ["svg.js"],
    ),
    "reveal.js": (
        "6.0.2",
        "2f0c20bfb02447a198a1ebe8a8c097a5437d035caa38f2820bf4ba887a3eac91",
        ["dist/reveal.js", "dist/reveal.css", "dist/plugin/notes.js"],
    ),
}


def fetch_package(name: str) -> dict[str, str]:
    """Download a pinned package unless it is cached. Return its selected files by relative path."""
    version, sha256, patterns = PACKAGES[name]
    url = f"https://registry.npmjs.org/{name}/-/{name.rpartition('/')[2]}-{version}.tgz"
    archive_path = pooch.retrieve(url, sha256, path=pooch.os_cache("segmentation-lab"))
    files = {}
    with tarfile.open(archive_path) as archive:
        for member in archive:
            path = PurePosixPath(member.name).relative_to("package")
            if any(map(path.full_match, patterns)) and (file := archive.extractfile(member)):
                files[str(path)] = file.read().decode()
    return files


def build_mathjax_bundle() -> str:
    """Return MathJax and its configuration as one script, which requests no other file.

    MathJax's own bundles fetch fonts, extensions and a speech worker at run time.
    """
    sources = {
        f"{name}/{path}": source
        for name in PACKAGES
        if "mathjax" in name
        for path, source in fetch_package(name).items()
    }
    startup = sources.pop("mathjax/startup.js")
    return TEMPLATES.get_template("mathjax.js.j2").render(components=sources, startup=startup)
