"""Stat blocks as the SRD's files and Obsidian's plugins hold them."""
