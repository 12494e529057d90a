"""Times the native peers for the benchmark: a line of JSON in, a line of JSON out."""

import json
import sys
import time
import traceback
from pathlib import Path

import numpy as np
import peers


class Session:
    def __init__(self, scratch):
        self.scratch = scratch
        self.calls = {}
        self.answers = {}

    def versions(self):
        return peers.VERSIONS

    def prepare(self, operation, dtypes, parameters):
        arrays = {name: np.fromfile(self.scratch / name, dtype) for name, dtype in dtypes.items()}
        self.calls = dict(getattr(peers, operation)(**arrays, **parameters))
        self.answers = {}
        return list(self.calls)

    def time(self, name, calls):
        call = self.calls[name]
        start = time.perf_counter()
        for _ in range(calls):
            self.answers[name] = call()
        return (time.perf_counter() - start) * 1000

    def save_answer(self, name):
        np.asarray(self.answers[name]).astype(np.float64).tofile(self.scratch / "answer")


def main():
    session = Session(Path(sys.argv[1]))
    for line in sys.stdin:
        request = json.loads(line)
        try:
            reply = {"result": getattr(session, request.pop("command"))(**request)}
        except Exception:  # noqa: BLE001 (any failure belongs to the case that asked)
            reply = {"error": traceback.format_exc()}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
