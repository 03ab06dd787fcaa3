"""A real `bolas serve --http` on a free loopback port."""

import os
import subprocess
import sys


class Server:
    """Starts the server and waits until it has printed its address. Leaving the `with` block kills it."""

    def __init__(self, store, *options, token=None, **settings):
        environment = {**os.environ, "BOLAS_TOKEN": token or "", "LC_ALL": "C.UTF-8"}
        command = [sys.executable, "-m", "bolas.hosts", "serve", "--http", "--port", "0", "--store", store, *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, encoding="utf-8", **settings)
        self.url = self.process.stdout.readline().split()[-1]
        self.port = int(self.url.rpartition(":")[2])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.returncode is None:
            self.kill()
