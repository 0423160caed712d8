"""Fetching the weights, from a mock Hub that each test runs on loopback."""

import hashlib
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from huggingface_hub import constants

import segmentation_lab as sl
from segmentation_lab.segment.learned import weights

CONTENT = b"A substitute for the weights." * 100
DIGEST = hashlib.sha256(CONTENT).hexdigest()
URL_PATH = f"/facebook/dinov2-small/resolve/{weights.REVISION}/model.safetensors"
# Relative to the Hub's cache. `hf_hub_download` and transformers store the file there too.
CACHE_PATH = f"models--facebook--dinov2-small/snapshots/{weights.REVISION}/model.safetensors"


class MockHubHandler(BaseHTTPRequestHandler):
    def handle_get(self):
        self.server.requests.append((self.path, self.headers.get("Authorization")))
        if self.server.stall_at != "headers":
            self.send_response(self.server.status)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(self.server.content[: 100 if self.server.stall_at else None])
        if self.server.stall_at:
            self.server.test_finished.wait(5)

    do_GET = handle_get

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), MockHubHandler) as server:
        server.requests, server.status, server.content = [], 200, CONTENT
        server.stall_at, server.test_finished = None, threading.Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        template = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(weights, "SHA256", DIGEST)
        monkeypatch.setattr(weights, "read_weights", weights.read_weights.__wrapped__)  # Uncached.
        monkeypatch.delenv(weights.DIRECTORY_VARIABLE, raising=False)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.test_finished.set()
        server.shutdown()


def assert_loading_fails(cause):
    with pytest.raises(ValueError, match=f"{cause}.*\n.*{URL_PATH}.*{weights.DIRECTORY_VARIABLE}"):
        sl.learned_features(np.eye(9))


def test_the_download_follows_the_environment_and_sends_no_token(hub, tmp_path):
    code = (
        f"from {weights.__package__} import weights as w; w.SHA256 = '{DIGEST}'; w.fetch_weights()"
    )
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {"HF_HOME": str(tmp_path), "HF_ENDPOINT": hub.url, "HF_TOKEN": "hf_test"}
    subprocess.run([sys.executable, "-c", code], env=environment, check=True)
    assert (tmp_path / "hub" / CACHE_PATH).read_bytes() == CONTENT
    assert hub.requests == [(URL_PATH, None)]


def test_the_file_is_downloaded_again_only_if_damaged(hub):
    path = weights.fetch_weights()
    assert weights.fetch_weights() == path
    assert len(hub.requests) == 1
    path.write_bytes(CONTENT[:50])
    assert weights.fetch_weights().read_bytes() == CONTENT


def test_a_file_that_the_hub_client_cached_is_used_offline(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert_loading_fails("HF_HUB_OFFLINE disables the download")
    (tmp_path / CACHE_PATH).parent.mkdir(parents=True)
    (tmp_path / CACHE_PATH).write_bytes(CONTENT)
    assert weights.fetch_weights() == tmp_path / CACHE_PATH
    assert hub.requests == []


@pytest.mark.parametrize(
    ("status", "content", "stall_at", "cause"),
    [
        pytest.param(403, CONTENT, None, "403.*Forbidden", id="403"),
        pytest.param(503, CONTENT, None, "503.*Service Unavailable", id="503"),
        pytest.param(200, CONTENT[:100], None, "Connection broken", id="disconnected"),
        pytest.param(200, CONTENT[::-1], None, "does not match the known hash", id="damaged"),
        pytest.param(200, CONTENT, "headers", "timed out", id="stalled headers"),
        pytest.param(200, CONTENT, "body", "timed out", id="stalled body"),
    ],
)
def test_a_failed_download_reports_its_cause_after_one_request(
    status, content, stall_at, cause, hub, tmp_path, monkeypatch
):
    hub.status, hub.content, hub.stall_at = status, content, stall_at
    monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 1 if stall_at else 30)
    assert_loading_fails(cause)
    assert len(hub.requests) == 1
    assert list((tmp_path / CACHE_PATH).parent.iterdir()) == []


def test_an_unwritable_cache_is_reported(hub, tmp_path):
    (tmp_path / "models--facebook--dinov2-small").touch()
    with pytest.raises(ValueError, match="models--facebook--dinov2-small.*\n.*set HF_HOME"):
        sl.segment_ncut(np.eye(9), cues=[*sl.CUES, "learned"])


def test_a_configured_directory_is_verified_and_never_modified(hub, tmp_path, monkeypatch):
    monkeypatch.setenv(weights.DIRECTORY_VARIABLE, str(tmp_path))
    assert_loading_fails("model.safetensors is missing")
    (tmp_path / "model.safetensors").write_bytes(b"another model")
    assert_loading_fails(f"another model's, and {weights.DIRECTORY_VARIABLE} disables")
    assert (tmp_path / "model.safetensors").read_bytes() == b"another model"
    assert hub.requests == []


def test_the_default_cues_import_no_downloader():
    code = "import sys, segmentation_lab as sl; sl.segment_ncut([[0, 1]]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "segmentation_lab.segment.learned.weights" in modules
    assert not {"huggingface_hub", "safetensors"} & set(modules)
