"""What only a server with --database does. The rest is in the tests that take `data`."""

from support.storage import win


def test_smoke(serve, database, tmp_path):
    server = serve(database=database, pause_ms=0)
    ada = server.play("ada")
    result = win(ada)
    assert result["saved"], server.log()
    ada.start()
    ada.walk("e")
    server.stop_for_restart()
    assert database.query("SELECT count(*) FROM replay_chunks") == [(1,)]
    server = serve(database=database, pause_ms=0)
    assert server.join("ada").wait_for("view")["steps"] == 1
    database.server.restart()
    print(server.connect().ask("replay", key=result["key"]))
    assert server.connect().ask("rounds")["rounds"][0]["key"] == result["key"]
