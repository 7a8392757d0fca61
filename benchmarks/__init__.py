"""Timings through a real browser. Run them with `python -m benchmarks.speed`."""
