"""The flags for ports, certificates, proxies and the public address."""

import json
import os
import socket
from pathlib import Path

import pytest

from support.running import finish
from support.server import flags
from support.tls import openssl
from support.web import Site

NAME = "maze.example.org"


def test_wrong_flags_are_named(mazed, certificate):
    for given, cause in [
        ({"tls_port": 0}, "--tls-port needs --tls-cert"), ({"tls_key": "k"}, "needs --tls-cert"),
        ({"https_port": 0}, "--https-port needs --tls-cert"), (certificate, "needs --tls-port or"),
        ({"port": "off"}, "off only if there is a --tls-port"), ({"port": "x"}, "must be off, or"),
        ({"trusted_proxy": "::1,proxy"}, "and not proxy"), ({"metrics_token": "a"}, "at least 16"),
        ({"trusted_proxy": "10.0.0.0/33"}, "and not 10.0.0.0/33"),
        *(({"public_address": bad}, f"and not {bad}") for bad in [
            "ftp://a", "https://a/maze", "a:99999", "a;b", "ssh://-o@a", "tls://", "tls://b@a"]),
    ]:
        done = finish(mazed, *flags(**{"port": 0, **given}))
        assert done.returncode == 2 and cause in done.stderr, (given, done.stderr)


def test_the_port_suggested_for_a_busy_one_is_not_the_pages(mazed):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        done = finish(mazed, *flags(port=port, http_port=port + 1, data="off"))
    assert done.returncode == 1 and f"as with --port {port + 2}\n" in done.stderr


def test_wrong_files_are_named(mazed, authority, certificate, tmp_path):
    cert, key = certificate.values()
    openssl("x509", "-in", cert, "-outform", "DER", "-out", tmp_path / "der")
    openssl("pkey", "-in", key, "-aes128", "-passout", "pass:secret", "-out", tmp_path / "locked")
    for files, cause in [
        ((key, cert), "has no certificate in PEM"), ((tmp_path / "der", key), "in PEM form"),
        ((cert, None), "has no private key"), ((cert, tmp_path / "locked"), "has a passphrase"),
        ((cert, authority.key), "does not belong"), ((cert, tmp_path / "absent"), "No such file"),
        ((tmp_path, key), "is not a plain file"),
    ]:
        done = finish(mazed, *flags(port=0, tls_port=0, tls_cert=files[0], tls_key=files[1]))
        assert done.returncode == 1 and cause in done.stderr, done.stderr


def test_one_file_may_have_both_as_windows_saves_it(serve_tls, certificate, tmp_path):
    cert, key = (file.read_bytes() for file in certificate.values())
    (tmp_path / "both").write_bytes(b"\xef\xbb\xbf" + (key + b"\n" + cert).replace(b"\n", b"\r\n"))
    assert serve_tls(tls_cert=tmp_path / "both", tls_key=None).play("ada")


def test_the_config_has_them_as_keys_and_an_expired_certificate_is_a_warning(
        mazed, launch, authority):
    folder = authority.issue(NAME, days=-1)["tls_cert"].parent
    settings = {"port": "off", "tls_port": 0, "tls_cert": "fullchain.pem", "tls_key": "privkey.pem"}
    (folder / "config.json").write_text(json.dumps(settings))
    server = launch(mazed, "--config", folder / "config.json")
    assert "the certificate expired on" in server.log()
    while b"Ctrl-C" not in server.output:
        assert server.read_output(None)
    banner = server.output.decode()
    assert f"tls://{NAME}:{server.address[1]}" in banner
    assert "http" not in banner and "nc " not in banner

    (folder / "config.json").write_text(json.dumps({**settings, "trusted_proxy": "x"}))
    assert "trusted_proxy: It takes" in finish(mazed, "--config", folder / "config.json").stderr


def test_the_data_folder_is_the_same_without_the_plain_port(serve_tls):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    serve_tls(tls_port=port)
    state = Path(os.environ["XDG_STATE_HOME"]) / "mazed"
    assert (state / f"tls-{port}/admin-token").samefile(state / "4000/admin-token")


def test_the_plain_ports_can_stay_on_another_address(serve, certificate):
    server = serve(bind="127.0.0.2", plain_bind="127.0.0.3", tls_port=0, https_port=0,
                   **certificate)
    doors = [server.address, *map(server.door, ["HTTP", "TLS", "HTTPS"])]
    assert [address for address, _ in doors] == ["127.0.0.3"] * 2 + ["127.0.0.2"] * 2


@pytest.mark.parametrize("given, lines, public", [
    (f"HTTPS://{NAME}/, tls://{NAME} ssh://{NAME}:2222",
     [f"maze play --server tls://{NAME}:4443", f"https://{NAME}/", f"ssh -p 2222 play@{NAME}"],
     {"tls": {"host": NAME, "port": 4443}, "https": {"host": NAME, "port": 443},
      "ssh": {"host": NAME, "port": 2222, "user": "play"}}),
    (f"[2001:db8::1]:7,http://{NAME}:8080",
     ["maze play --server [2001:db8::1]:7", "nc 2001:db8::1 7", f"http://{NAME}:8080/"],
     {"tcp": {"host": "2001:db8::1", "port": 7}, "http": {"host": NAME, "port": 8080}}),
])
def test_the_public_address_is_what_others_are_told(serve, given, lines, public):
    server = serve(public_address=given)
    site, banner = Site(server), server.banner()
    assert "Others join with\n" + "".join(f"  {line}\n" for line in lines) in banner
    [page] = [line for line in lines if line.startswith("http")]
    assert f"  {page}#projector=" in banner
    host = page.split("/")[2]
    assert json.loads(site.fetch("/api/server", headers={"Host": host}).body)["public"] == public


def test_a_public_host_alone_gets_the_servers_own_ports(serve):
    server = serve(public_address=NAME)
    assert (f"  nc {NAME} {server.address[1]}\n  http://{NAME}:{server.door('HTTP')[1]}/\n"
            in server.banner())
