"""What each route answers. The OpenAPI document is made from these types."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired, TypedDict

from tablegame._data.shapes import FeedEntry, Offer, OutcomeData

_Data = dict[str, Any]
_Seats = Sequence[int]
_ForOurPage = Annotated[Any, "For our replay page. Its shape may change with any release."]


class Refusal(TypedDict):
    """Why a request was refused."""

    code: Annotated[str, "It is stable. For an illegal move, it names the rule."]
    message: Annotated[str, "A sentence for the player, in their language."]
    params: Annotated[_Data, "The facts that the message tells."]


class Done(TypedDict):
    """The request was carried out."""


class Health(TypedDict):
    """The store answers."""

    status: Literal["ok"]


class Site(TypedDict):
    """What each of our pages needs."""

    words: Annotated[dict[str, dict[str, str]], "The pages' messages, by language."]
    home: Annotated[str, "The lobby's address, or else that of the host's first page."]


# The lobby


class Offered(TypedDict):
    """A game or a variant."""

    name: str
    title: str
    summary: str
    of: Annotated[str | None, "The game that a variant changes."]
    standalone: Annotated[bool, "Whether it is a game of its own."]
    seats: Annotated[_Seats, "The numbers of players. A variant with none has its game's."]
    conflicts: Annotated[list[str], "The variants that it can't be played with."]


class OptionField(TypedDict):
    """An option, as a form shows it."""

    key: str
    plugin: str
    summary: str
    default: Any
    optional: Annotated[bool, "Whether it may be null."]
    kind: Literal["choice", "number", "switch", "text", "json"]
    choices: NotRequired[Annotated[list[list[Any]], "Pairs of a value and its label."]]
    min: NotRequired[int]
    max: NotRequired[int]
    step: NotRequired[int | Literal["any"]]


class Preview(TypedDict):
    """What a choice of rules comes to."""

    options: list[OptionField]
    teams: Sequence[_Seats]
    bots: Annotated[list[str], "The built-in bots that can play it, the weakest first."]
    usual_bot: str | None
    problem: Annotated[str | None, "Why it can't be played."]
    is_identified: Annotated[bool, "Whether a user of the host's is logged in."]


class Paragraph(TypedDict):
    """A part of the rules."""

    topic: str
    title: str
    text: str


class HowToPlay(TypedDict):
    """The rules of a set-up."""

    title: str
    paragraphs: list[Paragraph]


class Opened(TypedDict):
    """A new table."""

    id: str
    names: list[str]
    tokens: Annotated[list[str | None], "Each person's `Seat-Token`. The seat `me` has a blank."]
    links: Annotated[list[str | None], "Each person's link to our page."]
    inviting_token: Annotated[str | None, "The `Seat-Token` for joining, if a seat is open."]
    invitation: Annotated[str | None, "The link that has it."]


# A table's news


class Replacing(TypedDict):
    """A bot is about to stand in, unless the seat's person moves, or posts `bot: false`."""

    by: Annotated[int, "The seat that has asked."]
    seconds_left: float


class Undoing(TypedDict):
    """What a take-back would undo."""

    to: Annotated[int, "The version that the game would go back to."]
    moves: Annotated[list[str], "A sentence for each move that goes, the oldest first."]


class TakeBackRequest(Undoing):
    """A request for a take-back, and its answers."""

    seat: Annotated[int, "The seat that has asked."]
    version: Annotated[int, "The version at which it asked."]
    agreed: Annotated[_Seats, "The seats that have agreed, its own first."]
    waits_for: Annotated[_Seats, "Those that have yet to answer. With none, it is settled."]
    refused_by: Annotated[int | None, "The seat that has refused it, or withdrawn it."]


class Seat(TypedDict):
    """Who sits in a seat."""

    name: Annotated[str | None, "Null while the seat is open."]
    is_person: bool
    bot: Annotated[str | None, "The bot that plays it. In a person's seat, it stands in."]
    is_absent: Annotated[bool, "Whether its person has yet to come."]
    is_out: Annotated[bool, "Whether it is out of a game that others may play on."]
    deadline: Annotated[str | None, "When its time is up, in ISO 8601, if its clock is running."]
    seconds_left: Annotated[float | None, "The same, for a client whose own clock may be wrong."]
    replacing: Annotated[Replacing | None, "A request for a bot in this seat."]


class Rules(TypedDict):
    """The rules of a table, as `POST /api/rules` takes them."""

    game: str
    variants: Sequence[str]
    options: _Data
    seats: int


class NamedRule(TypedDict):
    """The game, or one of its house rules."""

    title: str
    summary: str


class NamedOption(TypedDict):
    """An option that is worth telling the players of."""

    summary: str
    value: str


class About(TypedDict):
    """What stays the same at a table."""

    set_up: Rules
    teams: Sequence[_Seats]
    rules: list[NamedRule]
    options: list[NamedOption]
    clock: Annotated[float, "A person's seconds for each turn, or 0."]
    on_timeout: Annotated[str, "`bot` or `forfeit`."]
    waits_for_all: Annotated[bool, "Whether people should be present, and may be replaced if not."]
    hints: bool
    take_backs: bool
    watching_token: Annotated[str | None, "The `Seat-Token` for spectators."]
    inviting_token: Annotated[str | None, "The one for joining. Only players get it."]


class Line(TypedDict):
    """An event in words."""

    version: int
    seat: Annotated[int | None, "The seat that moved."]
    text: str
    deal: NotRequired[bool]
    back_to: NotRequired[
        Annotated[int, "At a take-back: the events after this version are undone."]
    ]


class Start(TypedDict):
    """The table before the first of the `frames`."""

    version: int
    picture: str
    log: Annotated[list[Line], "The last events."]


class Frame(Line):
    """An event, as a board shows it."""

    picture: Annotated[str | None, "The SVG after it, if the game can show that moment."]
    motions: NotRequired[Annotated[list[_Data], "Each has a `mark`, and its `path` of marks."]]
    captures: NotRequired[list[str]]
    notice: NotRequired[str]
    summary: NotRequired[Annotated[_Data, "The sheet that ends a round."]]
    lingers: NotRequired[Annotated[bool, "Whether the picture has a trick that was just taken."]]
    take_back: NotRequired[bool]


class News(TypedDict):
    """A table as one visitor sees it. Of the `parts`, it has those that were asked for."""

    id: str
    status: Literal["open", "playing", "over"]
    has_started: Annotated[bool, "Until then there is no view, picture or move."]
    version: Annotated[int, "The number of events told so far. Give it as the next `after`."]
    revision: Annotated[int, "It rises with each change, to seats and take-backs too."]
    more: Annotated[bool, "Whether more `frames` follow. No move is listed until they have."]
    seat: Annotated[int | None, "The visitor's own. Null for a spectator."]
    seats: list[Seat]
    to_move: _Seats
    outcome: OutcomeData | None
    take_back: Annotated[TakeBackRequest | None, "The last request, until the game moves on."]
    host: Annotated[int | None, "Who may give others' seats to a bot. With null, anybody may."]
    invited: Annotated[_Seats, "The seats whose person has yet to accept this rematch."]
    next: Annotated[str | None, "The id of the rematch, where the same tokens work."]
    about: NotRequired[Annotated[About, "It comes first, unless `after` is given."]]
    view: NotRequired[Annotated[_Data | None, "`tablegame schema` has each game's `View`."]]
    picture: NotRequired[Annotated[str | None, "The view as SVG."]]
    feed: NotRequired[Annotated[list[FeedEntry[_Data]], "All since `after`, or else the last 12."]]
    narration: NotRequired[Annotated[list[str], "A sentence for each entry of the feed."]]
    moves: NotRequired[Annotated[list[_Data], "Each legal `Move`, with the keys of its `Offer`."]]
    offers: NotRequired[Annotated[list[Offer], "Each legal move, as a board offers it."]]
    prompt: NotRequired[Annotated[str | None, "With `offers`: what the player should do."]]
    frames: NotRequired[Annotated[list[Frame], "One for each event since `after`, up to 24."]]
    start: NotRequired[Annotated[Start, "With `frames`, it comes whenever `about` does."]]


# At a table


class Reason(TypedDict):
    """Why some marks make no move."""

    reason: Annotated[str | None, "Null if they do make one."]


class Hint(TypedDict):
    """A good move."""

    move: str


class ScoreRow(TypedDict):
    """A round, or a deal."""

    title: str
    version: int
    totals: list[int]
    lines: Annotated[list[list[_Data]], "For each seat, the `text` and `points` of each item."]


class Scores(TypedDict):
    """A score sheet."""

    label: Annotated[str, "How the game is scored, where the rows don't say."]
    rows: list[ScoreRow]


class Joined(TypedDict):
    """A seat that was taken."""

    seat: int
    token: Annotated[str, "Its `Seat-Token`. It is blank for a user who is logged in."]
    link: str | None


class Played(TypedDict):
    """The game after a move or a resignation."""

    version: int


class HandedOver(TypedDict):
    """Who plays the seat now."""

    bot: bool


class Rematch(TypedDict):
    """The next table."""

    id: str


# Replays


class Replay(TypedDict):
    """What the replay page shows."""

    game: _ForOurPage
    games: Annotated[int, "The number of games in the file."]
    watching_token: str | None
    may_analyse: bool
    may_play_on: bool


class Analysis(TypedDict, total=False):
    """The verdicts, or else how far the work has come. It stops unless it is asked for again."""

    verdicts: _ForOurPage
    progress: Annotated[float, "From 0 to 1."]


class Advice(TypedDict):
    """A seat's moves, the best first."""

    moves: _ForOurPage


class Practice(TypedDict):
    """A new table, with bots in the other seats."""

    id: str
    token: str
    link: str | None
