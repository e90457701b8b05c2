"""The words and sizes that a request for a match is held to."""

FRIEND = "friend"
DEVICE = "device"

NAME_LENGTH = 24
# Before its spaces and accents are tidied.
TYPED_NAME_LENGTH = 1000
MOST_SUMMARIES = 200
LONGEST_MOVE_SECONDS = 14 * 86_400
