"""Every table. A change here needs a migration, and a test compares the two."""

import sqlalchemy as sa

metadata = sa.MetaData()

matches = sa.Table(
    "elements_matches",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("target", sa.Integer, nullable=False),
    sa.Column("one_device", sa.Boolean, nullable=False),
    # Null in matches from before it could be chosen, which follow the server's setting.
    sa.Column("move_seconds", sa.Double),
    sa.Column("move_began", sa.Double, nullable=False),
    sa.Column("rounds", sa.Text, nullable=False),
    sa.Column("guest", sa.Integer),
    sa.Column("waiting_for", sa.Integer),
    sa.Column("resigned", sa.Integer),
    sa.Column("claimed", sa.Boolean, nullable=False),
    sa.Column("stand_in", sa.Boolean, nullable=False),
    sa.Column("rematch_of", sa.Text),
    sa.Column("rematch_id", sa.Text),
    sa.Column("rematch_by", sa.Integer),
    sa.Column("rematch_waits_since", sa.Double),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("updated_at", sa.Double, nullable=False),
    # Set while a bot is to move. Once it has passed, any process may take the turn over.
    sa.Column("bot_lease", sa.Double),
    sa.Column("club_id", sa.Text),
    sa.Column("league_id", sa.Text),
    # While its league has settled the pairing in another way.
    sa.Column("set_aside", sa.Boolean, nullable=False, server_default=sa.false()),
    # In a league: a bit for each seat that was sent its hand before it had moved.
    sa.Column("shown", sa.Integer, nullable=False, server_default="0"),
)

# Both indexes hold only the few rows that the sweep looks for, however many are stored.
for _name, _column, _where in (
    ("elements_invitations", matches.c.created_at, matches.c.waiting_for.is_not(None)),
    ("elements_bot_turns", matches.c.bot_lease, matches.c.bot_lease.is_not(None)),
):
    sa.Index(_name, _column, sqlite_where=_where, postgresql_where=_where)

# Two rows for each match. A person has a token, a bot its name, and an open seat neither.
seats = sa.Table(
    "elements_seats",
    metadata,
    sa.Column("match_id", sa.Text, primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text),
    sa.Column("token_hash", sa.Text),
    sa.Column("bot", sa.Text),
    sa.Column("removed", sa.Boolean, nullable=False),
    # Whether the coach has advised this seat. Null where that was not yet noted.
    sa.Column("hinted", sa.Boolean),
    sa.Column("player_id", sa.Text),
    # The match's place in that player's list. Null without a player, and once they removed it.
    sa.Column("shelf", sa.Integer),
    sa.Column("listed_at", sa.Double),
    # An early hint, or a player who came late: the match is not rated, however it ends.
    sa.Column("casual", sa.Boolean, nullable=False, server_default=sa.false()),
    sqlite_with_rowid=False,
)

# Two rows for each match that has ended. They outlive it, and so hold no name and no card.
results = sa.Table(
    "elements_results",
    metadata,
    sa.Column("match_id", sa.Text, primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("bot", sa.Text),
    # `won`, `lost` or `called_off`.
    sa.Column("outcome", sa.Text, nullable=False),
    sa.Column("ending", sa.Text, nullable=False),
    sa.Column("points", sa.Integer, nullable=False),
    sa.Column("target", sa.Integer, nullable=False),
    sa.Column("one_device", sa.Boolean, nullable=False),
    sa.Column("stand_in", sa.Boolean, nullable=False),
    sa.Column("hinted", sa.Boolean),
    sa.Column("ended_at", sa.Double, nullable=False),
    sa.Column("player_id", sa.Text),
    sa.Column("club_id", sa.Text),
    sqlite_with_rowid=False,
)

for _table, _order in ((seats, ("shelf", "listed_at", "match_id")), (results, ("ended_at",))):
    sa.Index(
        f"{_table.name}_by_player",
        *(_table.c[_name] for _name in ("player_id", *_order)),
        sqlite_where=_table.c.player_id.is_not(None),
        postgresql_where=_table.c.player_id.is_not(None),
    )

# Spelt out, since a database uses a partial index only for a query with the same words.
unfinished = seats.c.shelf > sa.literal_column("0")
sa.Index(
    "elements_unfinished",
    *(seats.c.match_id, seats.c.player_id),
    sqlite_where=unfinished,
    postgresql_where=unfinished,
)

# Who has asked to play anyone. `open` is true until the other player has come, and then null.
lobby = sa.Table(
    "elements_lobby",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("match_id", sa.Text, nullable=False),
    sa.Column("open", sa.Boolean),
    sa.Column("confirms", sa.Boolean, nullable=False),
    sa.Column("seen_at", sa.Double, nullable=False),
    sa.Index("elements_lobby_open", "open", unique=True),
)

players = sa.Table(
    "elements_players",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("token_hash", sa.Text, nullable=False),
    sa.Column("name", sa.Text),
    sa.Column("rating", sa.Double, nullable=False),
    sa.Column("deviation", sa.Double, nullable=False),
    sa.Column("volatility", sa.Double, nullable=False),
    sa.Column("rated", sa.Integer, nullable=False),
    sa.Column("rated_at", sa.Double, nullable=False),
    sa.Column("won", sa.Integer, nullable=False),
    sa.Column("lost", sa.Integer, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("seen_at", sa.Double, nullable=False),
    sa.Index("elements_players_by_token", "token_hash", unique=True),
)

# The tokens that a player has replaced, so that their other devices can be told.
replaced = sa.Table(
    "elements_replaced",
    metadata,
    sa.Column("token_hash", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, nullable=False),
    sa.Index("elements_replaced_by_player", "player_id"),
    sqlite_with_rowid=False,
)

# What is left of an offer that nobody took, with the player who made it.
expired = sa.Table(
    "elements_expired",
    metadata,
    sa.Column("match_id", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text),
    sa.Column("rematch", sa.Boolean, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Index("elements_expired_by_player", "player_id", "at"),
    sa.Index("elements_expired_by_age", "at"),
    sqlite_with_rowid=False,
)

# A player's rating after each of their rated matches, which are numbered from 1.
ratings = sa.Table(
    "elements_ratings",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("match_id", sa.Text, nullable=False),
    sa.Column("rating", sa.Integer, nullable=False),
    sa.Column("change", sa.Integer, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Index("elements_ratings_by_match", "match_id", "player_id", unique=True),
    sqlite_with_rowid=False,
)

# A player's results against one opponent, kept up so that no profile has to count them.
tallies = sa.Table(
    "elements_tallies",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("opponent", sa.Text, primary_key=True),
    sa.Column("won", sa.Integer, nullable=False),
    sa.Column("lost", sa.Integer, nullable=False),
    # Those of them that were single rounds.
    sa.Column("singles_won", sa.Integer, nullable=False),
    sa.Column("singles_lost", sa.Integer, nullable=False),
    sa.Column("last_at", sa.Double, nullable=False),
    sa.Index("elements_tallies_by_age", "player_id", "last_at"),
    sqlite_with_rowid=False,
)

# The browsers that want a player's alerts. A row counts while `token_hash` is still the player's.
subscriptions = sa.Table(
    "elements_subscriptions",
    metadata,
    sa.Column("endpoint", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, nullable=False),
    sa.Column("token_hash", sa.Text, nullable=False),
    sa.Column("public_key", sa.Text, nullable=False),
    sa.Column("secret", sa.Text, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("at", sa.Double, nullable=False),
    sa.Index("elements_subscriptions_by_player", "player_id"),
)

clubs = sa.Table(
    "elements_clubs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("organiser_id", sa.Text, nullable=False),
    sa.Column("closed", sa.Boolean, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
)

members = sa.Table(
    "elements_members",
    metadata,
    sa.Column("club_id", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, primary_key=True),
    # Counts up in each club, in the order of joining.
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("joined_at", sa.Double, nullable=False),
    sa.Column("seen_at", sa.Double, nullable=False),
    sa.Index("elements_members_by_player", "player_id"),
)

# What tells a club's people apart. `number` is 1 for a name that is shown without one.
labels = sa.Table(
    "elements_labels",
    metadata,
    sa.Column("club_id", sa.Text, primary_key=True),
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("look", sa.Text, nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Index("elements_labels_by_player", "player_id"),
)

leagues = sa.Table(
    "elements_leagues",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("club_id", sa.Text, nullable=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("name", sa.Text),
    sa.Column("target", sa.Integer, nullable=False),
    sa.Column("move_seconds", sa.Double, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    # These two follow from the pairings, and are kept so that no list has to read those.
    sa.Column("ended_at", sa.Double),
    sa.Column("bots_to_meet", sa.Boolean, nullable=False),
    sa.Column("system", sa.Text, nullable=False, server_default="round_robin"),
    sa.Index("elements_leagues_by_club", "club_id", "number", unique=True),
    sa.Index("elements_leagues_for_bots", "bots_to_meet"),
)

# A player or a bot in a league. One who is neither was deleted.
entrants = sa.Table(
    "elements_entrants",
    metadata,
    sa.Column("league_id", sa.Text, primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("player_id", sa.Text),
    sa.Column("bot", sa.Text),
    sa.Column("withdrawn", sa.Boolean, nullable=False),
    # Counts up in each league, in the order of withdrawing.
    sa.Column("withdrawal", sa.Integer, nullable=False, server_default="0"),
    sa.Index("elements_entrants_by_player", "player_id"),
)

# Each two entrants of a league, by their numbers. The result outlives the match.
pairings = sa.Table(
    "elements_pairings",
    metadata,
    sa.Column("league_id", sa.Text, primary_key=True),
    sa.Column("first", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("second", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("match_id", sa.Text),
    sa.Column("winner", sa.Integer),
    sa.Column("ending", sa.Text),
    sa.Column("winner_points", sa.Integer),
    sa.Column("loser_points", sa.Integer),
    sa.Column("ended_at", sa.Double),
    sqlite_with_rowid=False,
)

for _table, _names in ((matches, ["club_id"]), (results, ["club_id", "ended_at"])):
    sa.Index(
        f"{_table.name}_by_club",
        *(_table.c[_name] for _name in _names),
        sqlite_where=_table.c.club_id.is_not(None),
        postgresql_where=_table.c.club_id.is_not(None),
    )

# How well a player played a match. It outlives the match, and so holds no card.
performances = sa.Table(
    "elements_performances",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("match_id", sa.Text, primary_key=True),
    sa.Column("ended_at", sa.Double, nullable=False),
    # Set until the review is stored, and the figures are null for as long.
    sa.Column("lease", sa.Double),
    sa.Column("tries", sa.Integer, nullable=False),
    sa.Column("moves", sa.Integer),
    sa.Column("points_lost", sa.Double),
    sa.Column("luck", sa.Double),
    # JSON: by theme, the number of slips and the points that they lost.
    sa.Column("slips", sa.Text),
    # JSON: each chance to fold or knock, beside the coach's share. Null in reviews that lack them.
    sa.Column("cases", sa.Text),
    sa.Index("elements_performances_by_age", "player_id", "ended_at"),
    sqlite_with_rowid=False,
)
sa.Index(
    "elements_backlog",
    *(performances.c[_name] for _name in ("player_id", "ended_at", "lease")),
    sqlite_where=performances.c.lease.is_not(None),
    postgresql_where=performances.c.lease.is_not(None),
)

# A drill's id holds cards, so a mistake goes with its match.
mistakes = sa.Table(
    "elements_mistakes",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("drill", sa.Text, primary_key=True),
    sa.Column("match_id", sa.Text, nullable=False),
    sa.Column("theme", sa.Text),
    sa.Column("points_lost", sa.Double, nullable=False),
    sa.Column("made_at", sa.Double, nullable=False),
    # When its drill was last answered wrongly, or 0.
    sa.Column("missed_at", sa.Double, nullable=False),
    sa.Index("elements_mistakes_by_match", "match_id"),
    sqlite_with_rowid=False,
)

# A collection is `puzzles`, `drills` or `lessons`.
solved = sa.Table(
    "elements_solved",
    metadata,
    sa.Column("player_id", sa.Text, primary_key=True),
    sa.Column("collection", sa.Text, primary_key=True),
    sa.Column("item", sa.Text, primary_key=True),
    sqlite_with_rowid=False,
)

# What all processes of one site share, such as its `id`.
site = sa.Table(
    "elements_site",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

# One row: when a server last could write, and for how many seconds in all none could.
uptime = sa.Table(
    "elements_uptime",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("alive_at", sa.Double),
    sa.Column("downtime", sa.Double, nullable=False),
)

reviews = sa.Table(
    "elements_reviews",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    # Counts up, so that the oldest can be dropped without counting the rows.
    sa.Column("number", sa.BigInteger, nullable=False),
    sa.Column("review", sa.LargeBinary, nullable=False),
    sa.Index("elements_reviews_by_age", "number"),
)
