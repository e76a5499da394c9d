"""The `add` line: a library's records, with abilities that play by themselves."""
