"""The names of the topics that several features ring."""

TOPIC = "match"
CLUB_TOPIC = "club"


def topic_of(match_id: str) -> str:
    """What the match's streams follow."""
    return f"{TOPIC} {match_id}"


def player_topic(player_id: str) -> str:
    """What rings when anything on a player's home page changes."""
    return f"player {player_id}"


def club_topic(club_id: str) -> str:
    """What rings when anything on a club's page changes."""
    return f"{CLUB_TOPIC} {club_id}"
