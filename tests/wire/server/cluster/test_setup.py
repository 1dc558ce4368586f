"""What a host is told who sets a node up wrongly."""

import subprocess

import pytest


@pytest.mark.parametrize("address", ["4100", ":4100", ""])
def test_an_address_needs_a_host(mazed, address):
    result = subprocess.run([mazed, "--database", "postgresql://", "--node-address", address],
                            capture_output=True, text=True, timeout=15)
    assert result.returncode == 2 and "must be HOST:PORT" in result.stderr
