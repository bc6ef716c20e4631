"""The tokens that hold a seat or a table."""

import hashlib
import secrets


def new_token() -> tuple[str, str]:
    """A token to give out, and the hash to keep."""
    token = secrets.token_urlsafe(24)
    return token, hashed(token)


def hashed(token: str) -> str:
    """What is stored in place of a token. The token is random, so a quick hash is enough."""
    return hashlib.sha256(token.encode("utf-8", "surrogatepass")).hexdigest()
