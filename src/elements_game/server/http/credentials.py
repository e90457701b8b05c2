"""The secrets that a request can carry: a bearer token, and the page's cookie."""

from fastapi import Request, Response

# No other site's page can send this: it would need a preflight, which is never granted.
PAGE_HEADER = "elements-page"
# With this value in it, the page asks as if it had no cookie.
_WITHOUT_PLAYER = "without-player"

_LONGEST_COOKIE_SECONDS = 400 * 86_400


def bearer_of(request: Request) -> str | None:
    """The token in the header `Authorization`."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


def is_from_page(request: Request) -> bool:
    """Whether one of this site's own pages asks. On plain HTTP, browsers do not say so."""
    site = request.headers.get("sec-fetch-site")
    return PAGE_HEADER in request.headers if site is None else site == "same-origin"


class PlayerCookie:
    """Holds a player's token, for this site's own pages alone.

    Cookies know no ports, so the name has the database's id, and two servers on one computer
    leave each other's players alone. It names no path: set by a route right below `api/`, it
    then belongs to that folder, under whatever sub-path the browser sees.
    """

    def __init__(self, site_id: str) -> None:
        self._name = f"elements_player_{site_id}"

    def read(self, request: Request) -> str | None:
        """The token, if the cookie is there and counts."""
        counts = is_from_page(request) and request.headers.get(PAGE_HEADER) != _WITHOUT_PLAYER
        return request.cookies.get(self._name) or None if counts else None

    def write(self, request: Request, response: Response, token: str | None) -> None:
        """Have the browser keep the token, or with None forget it."""
        if is_from_page(request):
            # Behind a proxy, only the browser knows that it speaks HTTPS.
            page = request.headers.get("origin") or request.headers.get("referer", "")
            response.set_cookie(
                self._name,
                token or "",
                max_age=_LONGEST_COOKIE_SECONDS if token else 0,
                path=None,
                secure=page.startswith("https:"),
                httponly=True,
                samesite="lax",
            )
