"""Why a probe can fail."""


class MissingTableError(LookupError):
    """The database has no table for this position."""


class DamagedTableError(ValueError):
    """A file of the database is cut, damaged, unreadable or for other rules."""
