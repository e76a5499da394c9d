"""A feature's printed text -> a `feature` line."""
