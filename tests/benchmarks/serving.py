"""The server's processor time for a move, with a page open at every seat."""

import argparse
import gzip
import itertools
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection

import psutil
from peers import HERE, RELEASES, boardgame_io, checked_out
from ratios import compare


def request(connection, path, token="", body=None):
    headers = {"Seat-Token": token, "Accept-Encoding": "gzip"}
    connection.request(
        "POST" if body else "GET", f"/api/{path}", body and json.dumps(body), headers
    )
    response = connection.getresponse()
    assert response.status == 200, response.read()
    return response


def call(*asked):
    data = (response := request(*asked)).read()
    return json.loads(gzip.decompress(data) if response.getheader("Content-Encoding") else data)


def pushed(connection, table, token):
    """News as today's page gets it."""
    path, after = f"{table}/stream?parts=frames,offers&language=en", ""
    while True:
        for line in filter(bytes.strip, request(connection, path + after, token)):
            yield (news := json.loads(line[len("data:") :]))
            after = f"&after={news['version']}"


def polled(connection, table, token):
    """News as the page of release 1.1 got it."""
    query = ""
    while True:
        yield (news := call(connection, f"{table}/news{query}", token))
        query = f"?since={news['version']}"


def time_moves(port, process, follow, wish, moves):
    """Each move is made once every page has been told of the last."""
    connect = partial(HTTPConnection, "127.0.0.1", port)
    with closing(connect()) as mover, ThreadPoolExecutor(len(wish["names"])) as threads:
        links = [
            link.partition("#")[2].split("/") for link in call(mover, "tables", "", wish)["links"]
        ]
        table, tokens = f"tables/{links[0][0]}", [token for _, token in links]
        latest, told = [{"version": -1}] * len(tokens), threading.Condition()

        def page(seat):
            with closing(connect()) as connection:
                for news in follow(connection, table, tokens[seat]):
                    with told:
                        latest[seat] = news
                        told.notify()
                    if news["outcome"]:
                        return

        def spent_by(version):
            with told:
                assert told.wait_for(lambda: all(n["version"] >= version for n in latest), 30)
            return sum(process.cpu_times()[:2])

        pages = [threads.submit(page, seat) for seat in range(len(tokens))]
        start = end = spent_by(0)
        for made in itertools.count():
            if made == moves or latest[0]["outcome"]:
                break
            seat = latest[0]["to_move"][0]
            move = {"move": random.choice(latest[seat]["offers"])["text"]}
            move["version"] = latest[seat]["version"]
            end = spent_by(call(mover, f"{table}/moves", tokens[seat], move)["version"])
        if not latest[0]["outcome"]:
            call(mover, f"{table}/resign", tokens[0], {"now": True})
        assert [page.result() for page in pages] == [None] * len(tokens)
    return 1e6 * (end - start) / made


@contextmanager
def server(commit=None):
    """`tablegame serve` on a SQLite file. The usual folder for it may be in memory."""
    with checked_out(commit) as settings, tempfile.TemporaryDirectory(dir=".") as folder:
        command = [sys.executable, "-u", "-m", "tablegame", "serve", "--port=0"]
        command += [] if commit else ["--plugin", HERE.parents[1] / "docs/examples/pig.py"]
        how = {"env": os.environ | settings, "cwd": folder, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **how) as process:
            try:
                port = int(re.search(r":(\d+)/", process.stdout.readline())[1])
                follow = polled if commit else pushed
                yield partial(time_moves, port, psutil.Process(process.pid), follow)
            finally:
                process.terminate()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=15)
    turns = parser.parse_args().turns
    pig = {"game": "pig", "variants": [], "names": ["A", "B"], "options": {"goal": 1000}}
    with server() as ours, server(RELEASES["1.1.0"]) as old, boardgame_io("pig-server.cjs") as peer:
        sides = partial(ours, pig, 300), partial(peer, 300)
        compare("Pig, two pages / boardgame.io", *sides, turns, 2.5, most=True)
        for variants in ([], ["dog"]):
            keezen = {"game": "keezen", "variants": variants, "names": list("ABCD")}
            sides = partial(ours, keezen, 100), partial(old, keezen, 100)
            label = f"{''.join(variants) or 'Keezen'}, four pages / release 1.1.0"
            compare(label, *sides, turns, 0.5, most=True)
