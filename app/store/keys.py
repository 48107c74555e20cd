"""Unguessable ids and delete keys. Only a key's digest is stored."""

import hashlib
import re
import secrets

from app.store.errors import NotFoundError, WrongKeyError

_TOKEN = re.compile(r"[0-9a-f]{32}")


def new_token() -> str:
    return secrets.token_hex(16)


def checked_id(id: str, noun: str, field: str | None = None) -> str:
    """Text that cannot be an id never reaches the database, which would choke on a NUL."""
    if not _TOKEN.fullmatch(id):
        raise NotFoundError(noun, field)
    return id


def key_digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def check_key(key: str | None, digest: str, noun: str) -> None:
    if not secrets.compare_digest(key_digest(key or ""), digest):
        raise WrongKeyError(noun)
