"""The content of screens as immutable data, and the flows that yield it. Each front end decides its appearance."""
