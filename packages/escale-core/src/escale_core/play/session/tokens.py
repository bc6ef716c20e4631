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


def token_for(key: str, salt: str) -> tuple[str, str]:
    """As `new_token`, but a client that repeats its key is given the same one."""
    token = hashed(f"token {salt} {key}")[:40]
    return token, hashed(token)
