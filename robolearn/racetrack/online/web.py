"""The practice server's addresses, served by tornado."""

import html
import json
import re
import threading
from collections.abc import Callable
from typing import Any

from tornado.web import Application, RequestHandler

from robolearn.racetrack.errors import RacetrackError, ServerError
from robolearn.racetrack.online.fields import Field
from robolearn.racetrack.online.site import Player, Site, Table, game_json
from robolearn.racetrack.race import Race

Painter = Callable[[Race], bytes]
GAMES_ON_PAGE = 12
_PAGE = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Practice server</title>{head}'
    '<body style="font-family: sans-serif; background: #fbf8f1; color: #22304a">'
    "{body}</body></html>"
)


class Html(str):
    """An answer that is a page, not JSON."""


class Handler(RequestHandler):
    """Takes every request, so that every refusal comes with a reason."""

    def initialize(self, site: Site, lock: threading.Lock, painter: Painter | None) -> None:
        self._site, self._lock, self._painter = site, lock, painter

    def get(self) -> None:
        try:
            with self._lock:
                self._site.retire_the_absent()
                answer = self._route()
        except RacetrackError as error:
            self.set_status(getattr(error, "status", 400))
            is_api = self.request.path.startswith("/api/")
            answer = {"error": str(error)} if is_api else _paragraph(str(error))
        self.set_header("Cache-Control", "no-store")
        if isinstance(answer, bytes):
            self.set_header("Content-Type", "image/png")
        elif not isinstance(answer, Html):
            self.set_header("Content-Type", "application/json")
            answer = json.dumps(answer)
        self.finish(answer)

    post = get

    def _route(self) -> Any:
        routes: dict[str, Callable[..., Any]] = {
            "GET /": self._overview,
            "GET /games/{id}.png": self._picture,
            "GET /api/users/{id}/dran": lambda user: self._site.waiting_for(self._player(), user),
            "GET /api/games/{id}": self._game,
            "GET /move.php": self._move,
            "GET /showmap.php": self._showmap,
            "POST /api/chat": self._chat,
            "GET /api/chat/last": self._last_chat,
        }
        asked = f"{self.request.method} {self.request.path}"
        for route, answer in routes.items():
            if match := re.fullmatch(re.escape(route).replace(r"\{id\}", r"(\d{1,9})"), asked):
                return answer(*map(int, match.groups()))
        raise ServerError(f"There is no {asked}. This server knows {', '.join(routes)}.", 404)

    def _player(self) -> Player:
        return self._site.sign_in(self.request.headers.get("X-Auth-Key"))

    def _field(self, name: str) -> Field:
        return Field(self.get_query_argument(name, None), name)

    def _pair(self, x: str, y: str) -> tuple[int, int]:
        return self._field(x).number(), self._field(y).number()

    def _game(self, game_id: int) -> object:
        self._player()
        parts = (self._field(name).flag() for name in ("mapcode", "players", "moves"))
        return game_json(self._site.table(game_id), *parts)

    def _move(self) -> Html:
        player, game_id = self._player(), self._field("GID").number()
        if self._field("startx").value or self._field("starty").value:
            square, vector = self._pair("startx", "starty"), None
        else:
            square, vector = self._pair("xpos", "ypos"), self._pair("xvec", "yvec")
        self._site.move(player, game_id, square, vector, self._field("movemessage").value or "")
        return _paragraph(f"Thank you. {player.name} is now on {square}.")

    def _showmap(self) -> Html:
        player, game_id = self._player(), self._field("GID").number()
        crashed = "<p>Crash!</p>" if self._site.crash_if_stuck(player, game_id) else ""
        return Html(_PAGE.format(head="", body=crashed + self._section(self._site.table(game_id))))

    def _chat(self) -> object:
        return self._site.say(self._player(), Field.read(self.request.body).get("msg").text())

    def _last_chat(self) -> object:
        self._player()
        return self._site.chat[-1] if self._site.chat else {}

    def _overview(self) -> Html:
        newest = reversed(self._site.tables.values())
        tables = sorted(newest, key=lambda table: table.race.is_over)[:GAMES_ON_PAGE]
        lines = (f"{line['user']}: {line['msg']}" for line in self._site.chat)
        chat = "<br>".join(map(html.escape, lines))
        body = f"<h1>Practice server</h1>{''.join(map(self._section, tables))}<h2>Chat</h2>{chat}"
        return Html(_PAGE.format(head='<meta http-equiv="refresh" content="3">', body=body))

    def _section(self, table: Table) -> str:
        state = f"waiting for {table.next_player.name}" if table.next_player else "over"
        text = html.escape(str(table.race))
        picture = f'<img src="/games/{table.id}.png" alt="{text}">'
        heading = f"<h2>Race {table.id}: {html.escape(state)}</h2>"
        return heading + (picture if self._painter else f"<pre>{text}</pre>")

    def _picture(self, game_id: int) -> bytes:
        if self._painter is None:
            raise ServerError("This server draws no pictures. `robolearn race serve` does.", 404)
        return self._painter(self._site.table(game_id).race)


def _paragraph(text: str) -> Html:
    return Html(f"<!doctype html><p>{html.escape(text, quote=False)}</p>")


def application(site: Site, lock: threading.Lock, painter: Painter | None) -> Application:
    shared = {"site": site, "lock": lock, "painter": painter}
    return Application([(r".*", Handler, shared)], log_function=lambda _: None)
