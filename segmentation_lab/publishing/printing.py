"""Printing an HTML page to PDF with an installed Chromium, Chrome or Edge."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

BROWSER_COMMANDS = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    # macOS and Windows put no browser on the PATH.
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
]


def find_chromium() -> str | None:
    """Return the browser that the environment variable CHROMIUM names, or an installed one."""
    commands = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else BROWSER_COMMANDS
    return next(filter(None, map(shutil.which, commands)), None)


def print_to_pdf(html: str) -> bytes:
    """Return the PDF of a self-contained HTML page."""
    browser = find_chromium()
    if not browser:
        raise OSError("a PDF needs Chromium, Chrome or Edge; set CHROMIUM to its executable")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        html_path, pdf_path = Path(directory, "page.html"), Path(directory, "page.pdf")
        html_path.write_text(html, encoding="utf-8")
        command = [
            browser,
            "--headless",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            f"--user-data-dir={directory}/profile",
            "--virtual-time-budget=20000",
            "--no-pdf-header-footer",
            f"--print-to-pdf={pdf_path}",
            html_path.as_uri(),
        ]
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # The sandbox does not run as root.
            command.append("--no-sandbox")
        result = subprocess.run(command, capture_output=True, errors="replace", timeout=300)
        if not pdf_path.is_file():
            raise OSError(f"{browser} could not print the page: {result.stderr[-500:]}")
        return pdf_path.read_bytes()
