"""What the Python tests share: a real server, and clients that check what it sends."""
