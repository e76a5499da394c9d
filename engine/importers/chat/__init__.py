"""A chat's rolls -> a draft script."""
