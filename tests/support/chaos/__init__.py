"""Seeded fuzzers and fault injection. The tests run them briefly, and `benchmarks/soak.py` at length."""
