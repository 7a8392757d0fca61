"""The load test: `python -m benchmarks.load [part ...]`. It prints the tables of docs/capacity.md."""

import argparse

from benchmarks.load.classes import against_baseline, with_replicas
from benchmarks.load.heavy import heaviest_requests
from benchmarks.load.rush import all_at_once
from benchmarks.load.soak import many_interactions
from ui.process import allow_many_connections

PARTS = {
    "class": against_baseline,
    "rush": all_at_once,
    "heavy": heaviest_requests,
    "memory": many_interactions,
    "replicas": with_replicas,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
parser.add_argument("parts", nargs="*", choices=PARTS, help="default: all of them")
allow_many_connections()
for part in parser.parse_args().parts or PARTS:
    PARTS[part]()
