#!/usr/bin/env python3
"""Measures a trivial cell's round trip in snakelab's kernel and in ipykernel.

A round trip lasts from sending a cell until both its reply and the idle
status have been decoded. The kernels take turns in short rounds, so that a change
in the machine's load reaches both. The cells are 1+1, a constant, and x+1, which
has to be compiled and run. The exit status is 1 if snakelab's median for either is
more than 0.29 of ipykernel's.

It needs jupyter_client and ipykernel, and touches none of your kernelspecs.
"""

import argparse
import contextlib
import os
import pathlib
import statistics
import subprocess
import sys
import tempfile
import time

import ipykernel
from jupyter_client.manager import start_new_kernel

ROOT = pathlib.Path(__file__).resolve().parents[1]
CELLS_PER_ROUND = 50
CELLS = ["1+1", "x+1"]
GOAL = 0.29


@contextlib.contextmanager
def kernel(name, setup):
    manager, client = start_new_kernel(kernel_name=name)
    try:
        client.execute_interactive(setup, timeout=30)
        yield client
    finally:
        client.stop_channels()
        manager.shutdown_kernel()


def answers(receive, request):
    """Yields the messages on a channel that answer a request."""
    while True:
        message = receive(timeout=30)
        if message["parent_header"].get("msg_id") == request:
            yield message


def round_trip(client, cell):
    """Returns the milliseconds that one cell takes."""
    start = time.perf_counter()
    request = client.execute(cell)
    value = None
    for message in answers(client.get_iopub_msg, request):
        if message["msg_type"] == "execute_result":
            value = message["content"]["data"]["text/plain"]
        elif message["content"].get("execution_state") == "idle":
            break
    next(answers(client.get_shell_msg, request))
    elapsed = time.perf_counter() - start
    if value != "2":
        sys.exit(f"{cell} gave {value!r}")
    return elapsed * 1000


def measure(clients, cell, rounds):
    times = {name: [] for name in clients}
    for _ in range(1 + rounds):
        for name, client in clients.items():
            times[name] += [round_trip(client, cell) for _ in range(CELLS_PER_ROUND)]
    return {name: all_times[CELLS_PER_ROUND:] for name, all_times in times.items()}  # the first round warms up


def report(cell, times):
    """Prints the figures for one cell, and returns their ratio."""
    for name, samples in times.items():
        low, median, high = statistics.quantiles(samples, n=4)
        print(f"{cell}  {name:18} median {median:.2f} ms, quartiles {low:.2f} to {high:.2f}, {len(samples)} cells")
    ours, theirs = map(statistics.median, times.values())
    print(f"{cell}  ratio {ours / theirs:.2f}")
    return ours / theirs


def print_samples(cell, times):
    """Prints each round's median in Go's benchmark format."""
    for name, samples in times.items():
        for start in range(0, len(samples), CELLS_PER_ROUND):
            median = statistics.median(samples[start : start + CELLS_PER_ROUND])
            print(f"BenchmarkJupyter/cell={cell}/kernel={name.split()[0]} {CELLS_PER_ROUND} {median * 1e6:.0f} ns/op")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--snakelab", metavar="PROGRAM", help="measure this binary (default: build the checkout)")
    parser.add_argument("--rounds", type=int, default=20, help=f"rounds of {CELLS_PER_ROUND} cells (default: 20)")
    parser.add_argument("--samples", action="store_true", help="print samples for benchstat, and judge nothing")
    args = parser.parse_args()
    if args.rounds < 1:
        parser.error("--rounds must be at least 1")

    with tempfile.TemporaryDirectory() as prefix:
        program = [os.path.abspath(args.snakelab)] if args.snakelab else ["go", "run", "./cmd/snakelab"]
        subprocess.run([*program, "kernel", "install", "--prefix", prefix], cwd=ROOT, check=True, stdout=sys.stderr)
        os.environ["JUPYTER_PATH"] = os.path.join(prefix, "share", "jupyter")
        os.environ["IPYTHONDIR"] = prefix
        with kernel("snakelab", "x := 1") as ours, kernel("python3", "x = 1") as theirs:
            clients = {"snakelab": ours, f"ipykernel {ipykernel.__version__}": theirs}
            if args.samples:
                print(f"ipykernel: {ipykernel.__version__}")
                print_samples("x+1", measure(clients, "x+1", args.rounds))
                return 0
            ratios = [report(cell, measure(clients, cell, args.rounds)) for cell in CELLS]
    return 0 if max(ratios) <= GOAL else 1


if __name__ == "__main__":
    sys.exit(main())
