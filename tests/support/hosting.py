"""A server with a data folder, and its admin's two ways in."""

import json

from support.running import maze, place


class Host:
    def __init__(self, server, data):
        self.server, self.data = server, data
        self.token = (data / "admin-token").read_text().strip()

    def attempt(self, *arguments, **options):
        return maze("admin", "--server", place(self.server), "--data", self.data, *arguments,
                    **options)

    def run(self, *arguments, **options):
        """What a maze admin command that must work prints."""
        result = self.attempt(*arguments, **options)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    def json(self, *arguments):
        return json.loads(self.run(*arguments, "--json"))

    def complaint(self, *arguments, status=1, **options):
        result = self.attempt(*arguments, **options)
        assert (result.returncode, result.stdout) == (status, ""), result.stderr
        return result.stderr

    def ask(self, op, client=None, **fields):
        """The first line of the reply to one request on the wire."""
        client = client or self.server.connect()
        client.send("admin", token=self.token, op=op, id="host", **fields)
        while (event := client.read_event()).get("id") != "host":
            client.inbox.append(event)
        return event
