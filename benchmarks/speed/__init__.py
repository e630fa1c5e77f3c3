"""The whole product's speed on two simulated histories: `python -m benchmarks.speed`."""
