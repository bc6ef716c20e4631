"""A table's link, and the plain requests that are made to its server."""

import http.client
import ipaddress
import json
import re
import urllib.error
import urllib.request
from typing import Any, Self
from urllib.parse import unquote, urlsplit

import attrs

import escale_core as core
from escale_core.display import Language
from escale_web.server.codes import tidy_code

PATIENCE_SECONDS = 10
MOST_BYTES = 32 * 2**20  # Of one answer. No record is longer.


@attrs.frozen
class Address:
    """A table's `code` at a `site`, whose URL ends with a slash. Errors are told with `say`."""

    site: str
    code: str
    say: Language

    @classmethod
    def of(cls, link: str, say: Language) -> Self:
        """Read `http(s)://HOST[/PATH]/t/CODE`. With no scheme, as people type it, it is http."""
        link = link.strip()
        try:
            parts = urlsplit(link if "://" in link else f"http://{link}")
            path, found, typed = parts.path.rstrip("/").rpartition("/t/")
            site, code = f"{parts.scheme}://{parts.netloc}{path}/", tidy_code(unquote(typed))
            plain = re.fullmatch(r"https?://[!-~]+", site) and "@" not in parts.netloc
            if found and code and plain and parts.hostname and parts.port != 0:
                return cls(site, code, say)
        except ValueError:
            pass
        words = say(
            "That is not a table's link. A whole one looks like {example}",
            example="http://192.168.1.20:8000/t/ABCD2345",
        )
        raise core.NetworkError(words, "bad_link")

    @classmethod
    def of_server(cls, url: str, say: Language) -> Self:
        """Read a server's address, or the link to any table there."""
        site = re.sub(r"/t/[^/]*$", "", url.strip().rstrip("/"))
        try:
            return attrs.evolve(cls.of(f"{site}/t/AAAAAAAA", say), code="")
        except core.NetworkError:
            words = say(
                "That is not a server's address. One looks like {example}",
                example="http://192.168.1.20:8642",
            )
            raise core.NetworkError(words, "bad_link") from None

    @property
    def link(self) -> str:
        return f"{self.site}t/{self.code}"

    @property
    def socket(self) -> str:
        return f"ws{self.site.removeprefix('http')}api/tables/{self.code}/socket"

    @property
    def nearby(self) -> bool:
        """Whether it is on this computer or a home network, which no proxy could reach."""
        host = urlsplit(self.site).hostname or ""
        try:
            return ipaddress.ip_address(host).is_private
        except ValueError:
            return "." not in host or host.endswith(".local")

    def fetch(self, path: str, body: object = None) -> bytes:
        """The answer at `api/tables`, followed by `path`. A `body` makes it a POST."""
        data = None if body is None else json.dumps(body).encode()
        headers = {"Accept-Language": self.say.code, "Content-Type": "application/json"}
        request = urllib.request.Request(f"{self.site}api/tables{path}", data, headers)
        proxies = urllib.request.ProxyHandler({} if self.nearby else None)
        try:
            try:
                response = urllib.request.build_opener(proxies, _NoRedirect).open(
                    request, timeout=PATIENCE_SECONDS
                )
            except urllib.error.HTTPError as error:
                response = error
            with response:
                answer = bytes(response.read(MOST_BYTES))
        except (OSError, ValueError, http.client.HTTPException) as error:
            raise self.unreachable(getattr(error, "reason", error)) from None
        if response.status < 300:
            return answer
        try:
            raise refusal(json.loads(answer))
        except (ValueError, LookupError, TypeError):
            away = response.status >= 500  # A proxy answers for a server that is down.
            raise (self.unreachable(response.status) if away else self.bad_answer()) from None

    def ask(self, path: str, body: object, *keys: str) -> list[str]:
        """POST, and return these keys of the answer."""
        answer = self.fetch(path, body)
        try:
            fields = json.loads(answer)
            return [str(fields[key]) for key in keys]
        except (ValueError, LookupError, TypeError):
            raise self.bad_answer() from None

    def unreachable(self, cause: object) -> core.NetworkError:
        words = self.say(
            "The server at {site} does not answer ({cause}). "
            "Check that it is running, and that you are on its network.",
            site=self.site, cause=printable(getattr(cause, "strerror", None) or cause),
        )  # fmt: skip
        return core.NetworkError(words, "unreachable")

    def bad_answer(self) -> core.NetworkError:
        words = self.say("{site} does not answer as an Escale server does.", site=self.site)
        return core.NetworkError(words, "bad_answer")


class _NoRedirect(urllib.request.HTTPRedirectHandler):
    """A link leads to the server that it names, and nowhere else."""

    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def refusal(message: Any) -> core.NetworkError:
    """The error for a server's `code` and `message`."""
    return core.NetworkError(printable(message["message"]), printable(message["code"]))


def printable(words: object) -> str:
    """A server's words, less anything that a terminal would take for a command."""
    return re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff]", "", str(words))[:300]
