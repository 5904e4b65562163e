"""Tells a database that is away or full from a fault in what was asked of it."""

import sqlite3

from sqlalchemy import exc

# The causes are our own words, since a server's may repeat what was written, and so stay out of the log.
_AWAY, _BUSY, _DISK, _READ_ONLY = "it cannot be reached", "it is busy", "its disk has failed", "it is read-only"
_SQLITE = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_PROTOCOL: _BUSY,
    sqlite3.SQLITE_CANTOPEN: "its file cannot be opened",
    sqlite3.SQLITE_FULL: "its disk is full",
    sqlite3.SQLITE_IOERR: _DISK,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
}
# By the start of the SQLSTATE. A standby is read-only until it is promoted.
_POSTGRESQL = {
    "08": _AWAY,
    "40": _BUSY,
    "53": "it is short of disk, memory or connections",
    "57": "it is starting, stopping or has cancelled the work",
    "58": _DISK,
    "25006": _READ_ONLY,
}


def outage(error: BaseException) -> str:
    """One line about it, or nothing if waiting would not help."""
    cause = "all its connections are busy" if isinstance(error, exc.TimeoutError) else _cause(error)
    return cause and f"The database cannot be used just now: {cause}. Check that it is running and its disk has room."


def _cause(error: BaseException) -> str:
    if not isinstance(error, exc.DBAPIError):
        return ""
    if isinstance(error.orig, sqlite3.Error):
        return _SQLITE.get(getattr(error.orig, "sqlite_errorcode", 0) & 0xFF, "")
    state: str = getattr(error.orig, "sqlstate", None) or ""
    lost = error.connection_invalidated or (not state and isinstance(error, exc.OperationalError))
    return next((cause for start, cause in _POSTGRESQL.items() if state.startswith(start)), _AWAY if lost else "")
