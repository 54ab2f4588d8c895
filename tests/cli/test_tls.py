"""Serving HTTPS, with a certificate that openssl makes."""

import json
import ssl
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.support.server import clean_environment, letopis

EXAMPLE = Path(__file__).parents[2] / "examples" / "football.json"


def certificate_in(folder, name="localhost"):
    certificate, key = folder / f"{name}.crt", folder / f"{name}.key"
    kind = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
    subject = ["-subj", f"/CN={name}", "-addext", f"subjectAltName=DNS:{name}"]
    files = ["-out", certificate, "-keyout", key]
    subprocess.run(["openssl", "req", "-x509", *kind, *subject, *files], check=True, capture_output=True)
    return certificate, key


def test_browsers_and_commands_reach_a_service_that_has_a_certificate(start_server, tmp_path):
    certificate, key = certificate_in(tmp_path)
    server = start_server("--tls-cert", certificate, "--tls-key", key, "--name", "localhost")
    assert server.url.startswith("https://localhost:")
    game = json.loads(server.run("play", EXAMPLE, "--json").stdout)
    with httpx.Client(verify=ssl.create_default_context(cafile=certificate), trust_env=False) as browser:
        assert browser.get(f"{server.url}/games/{game['id']}/table").status_code == 200
    assert server.run("doctor").stdout.count("https://") == 1


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        (["--tls-cert", "localhost.crt", "--tls-key", "other.key"], "the key must be this certificate's"),
        (["--tls-cert", "localhost.crt"], "Cannot serve HTTPS"),
        (["--tls-key", "localhost.key"], "give --tls-cert"),
    ],
)
def test_files_that_will_not_serve_are_refused_before_anything_starts(tmp_path, given, complaint):
    certificate_in(tmp_path), certificate_in(tmp_path, "other")
    arguments = [each if each.startswith("--") else tmp_path / each for each in given]
    ran = letopis("serve", "--port", 0, "--data-dir", tmp_path / "data", *arguments, env=clean_environment(tmp_path))
    assert (ran.returncode, complaint in ran.stderr, (tmp_path / "data").exists()) == (1, True, False)
