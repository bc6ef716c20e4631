"""Self-contained HTML pages: a game to step through, and its review."""

from importlib import resources

from escale_core._engine.game import Game
from escale_core._engine.log import Log
from escale_core._engine.position import Position
from escale_core._engine.ranges import Range, whole
from escale_core._study.analysis import analyse
from escale_core._study.long_games import Progress, check_length
from escale_core._study.outcome import outcome
from escale_core._study.review import Review
from escale_core.display._language import Language, as_language
from escale_core.display._outcome_words import outcome_sentences
from escale_core.display._palette import PALETTE
from escale_core.display._review_words import (
    better_moves,
    caveats,
    review_table,
    turning_point_sentence,
    verdict,
)
from escale_core.display._story import date_sentence, story
from escale_core.display._svg import INK, badge, picture, pieces, svg, text

_DASHES = ("none", "9 4", "2 4", "10 4 2 4")


def replay_page(
    game: Game | Log,
    *,
    seat: int | None = None,
    reveal: bool = False,
    turn: int = 0,
    language: Language | str | None = None,
    progress: Progress | None = None,
) -> str:
    """A page that steps through the game, as `seat` saw it, or with every colour shown.

    It opens at `turn`, unless its address ends in another, such as `#25`. It lists the turning
    points, which tell whose discs were moved, only if the game is over or the colours are shown.

    `progress` is as for `analyse`. Raises `TooLongError` over `MAX_REVIEW_EVENTS` events.
    """
    say = as_language(language)
    turns = story(game, seat=seat, reveal=reveal, language=say)
    check_length(game.step)
    turn = whole(turn, "the turn", Range(0, game.turn))
    points = ""
    if reveal or outcome(game).winner is not None:
        points = _turning_points(analyse(game, progress=progress), say)
        progress = None  # The review is most of the work.
    frames, lines = [], []
    for told in turns:
        label = text(say("Turn {turn}", turn=told.number)) if told.number else "&nbsp;"
        for moment in (moment for moment in told.moments if moment.notable):
            track = moment.after.track if reveal else moment.track(seat)
            drawn = pieces(moment.after.view(seat), track)
            frames.append(f'<g class="frame" data-turn="{told.number}">{drawn}</g>')
            lines.append(f"<b>{label}</b><br>{text(moment.sentence)}")
        lines[-1] = " ".join([lines[-1], *map(text, told.ending)])
        if progress is not None:
            progress(told.moments[-1].after.step, game.step)
    date = date_sentence(game, say)
    body = [
        picture(game.board, "".join(frames)),
        f'<nav data-turn="{turn}"><button id="back">{text(say("Back"))}</button>',
        f'<button id="play" data-other="{text(say("Pause"))}">{text(say("Play"))}</button>',
        f'<button id="next">{text(say("Next"))}</button>',
        f'<input id="scrub" type="range" min="0" max="{len(frames) - 1}" value="0" ',
        f'aria-label="{text(say("Moment of the game"))}"></nav><div aria-live="polite">',
        *(f'<p class="line">{line}</p>' for line in lines),
        f"</div>{points}{date and f'<p class=note>{text(date)}</p>'}",
        f"<script>{_asset('replay.js')}</script>",
    ]
    return _page(say("A game of Escale"), "".join(body), "replay", say)


def _turning_points(review: Review, say: Language) -> str:
    links = [
        f'<li><a href="#{point.turn}">{text(turning_point_sentence(review, point, say))}</a></li>'
        for point in review.turning_points
    ]
    if not links:
        return ""
    note = text(say("A figure in brackets is the change in the chances of the player named last."))
    return f"{_heading(say('Turning points'))}<ul>{''.join(links)}</ul><p class=note>{note}</p>"


def review_page(game: Game | Log, review: Review, *, language: Language | str | None = None) -> str:
    """A page with the review of a game: its table, its chart and its turning points."""
    check_length(game.step)
    say, names = as_language(language), review.board.players
    body = []
    if ending := outcome_sentences(game, say):
        body.append(f"<p class=lead>{text(' '.join(ending))}</p>")
    body += [_heading(say("Chances to win, turn by turn")), _chart(review), "<p class=key>"]
    for seat, name in enumerate(names):
        sample = f'<svg width="36" height="8">{_line("0,4 36,4", seat)}</svg>'
        body.append(f"<span>{sample} {badge(seat)} <bdi>{text(name)}</bdi></span>")
    body += ["</p>", _heading(say("Memory, skill and luck")), _table(review, say)]
    body.append(f"<p class=note>{text(say('A point is 1% of chance to win, gained or lost.'))}</p>")
    for seat in review.board.seats:
        words = text(verdict(review, seat, say))
        body.append(f"<p>{badge(seat)} <b>{text(names[seat])}</b> &nbsp;{words}</p><ul>")
        body += (f"<li>{text(line)}</li>" for line in better_moves(review, seat, say))
        body.append("</ul>")
    body += [_heading(say("Turning points")), "<div class=points>"]
    for point in review.turning_points:
        board = svg(Position.from_events(game.events[: point.step]), reveal=True)
        sentence = text(turning_point_sentence(review, point, say))
        body.append(f"<figure>{board}<figcaption>{sentence}</figcaption></figure>")
    body += ["</div>", *(f"<p class=note>{text(note)}</p>" for note in caveats(review, say))]
    return _page(say("Review of a game of Escale"), "".join(body), "review", say)


def _table(review: Review, say: Language) -> str:
    heading, *rows = review_table(review, say)
    cells = [
        "<div class=wide tabindex=0><table><tr>",
        *(f"<th>{text(cell)}</th>" if cell else "<td></td>" for cell in heading),
        "</tr>",
    ]
    for label, *row in rows:
        cells += [f"<tr><th>{text(label)}</th>", *(f"<td>{text(c)}</td>" for c in row), "</tr>"]
    return "".join(cells) + "</table></div>"


def _chart(review: Review) -> str:
    last = max(len(review.chances) - 1, 1)

    def x(turn: int) -> float:
        return round(46 + 830 * turn / last, 1)

    parts = ['<svg class="chart" viewBox="0 0 900 300" font-size="13" text-anchor="middle">']
    for percent in range(0, 101, 25):
        y = 270 - 2.4 * percent
        parts.append(
            f'<path d="M46 {y}H876" stroke="#ddd3bd"/><text x="22" y="{y + 4}">{percent}%</text>'
        )
    parts += (
        f'<text x="{x(t)}" y="292">{t}</text>' for t in range(0, last + 1, last // 60 * 5 + 5)
    )
    for point in review.turning_points:
        parts.append(
            f'<rect x="{x(point.turn - 1)}" y="30" width="{830 / last:.1f}" height="240" '
            f'fill="{INK}" opacity=".08"/><text x="{(x(point.turn) + x(point.turn - 1)) / 2:.1f}" '
            f'y="22" font-weight="bold">{point.turn}</text>'
        )
    for seat in review.board.seats:
        points = (
            f"{x(t)},{270 - 240 * chances[seat]:.1f}" for t, chances in enumerate(review.chances)
        )
        parts.append(_line(" ".join(points), seat))
    return "".join(parts) + "</svg>"


def _line(points: str, seat: int) -> str:
    colour = PALETTE.seats[seat].line
    return (
        f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="3" '
        f'stroke-linejoin="round" stroke-dasharray="{_DASHES[seat]}"/>'
    )


def _heading(title: str) -> str:
    return f"<h2>{text(title)}</h2>"


def _asset(name: str) -> str:
    return (resources.files(__package__) / "_assets" / name).read_text("utf-8")


def _page(title: str, body: str, kind: str, say: Language) -> str:
    return (
        f'<!doctype html>\n<html lang="{say.code}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<link rel="icon" href="data:,"><title>{text(title)}</title>'
        f"<style>{_asset('page.css')}</style></head>"
        f'<body class="{kind}"><main><h1>{text(title)}</h1>{body}</main></body></html>\n'
    )
