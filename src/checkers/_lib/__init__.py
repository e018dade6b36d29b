"""libcheckers: the core, in Cython that needs no Python."""
