"""The client of `join`, `host` and `results`. It presents a server as a flow, and trusts nothing that it sends."""
