// Generated from OpenAPI by `python scripts/page_types.py`. Do not edit.

/** The ids of those of the matches in which the player now holds a seat. */
export type Adopted = {
  matches: string[];
};

/** The move to make, the chance with the best play, and every legal move, best first. */
export type Advice = {
  move: string;
  chance: number;
  total: number;
  limit: number;
  choices: Choice[];
  opponent_totals: LikelyTotal[];
  own_totals: LikelyTotal[];
  theme: Theme | null;
};

/** The last round's moves, and its board after the deal and after each of them. */
export type Analysis = {
  line: Step[];
  boards: Board[];
  missing: number;
  scores: number[][];
  record: string | null;
};

/** A position. On the opponent's turn, `replies` has the card moves that they can make. */
export type Board = {
  table: Table;
  replies: string[];
};

/** A record in its tidy form, and its table for each seat, with the finished rounds' hands. */
export type CheckedRecord = {
  record: string;
  tables: Table[];
  ignored: number[];
};

/** A legal move. */
export type Choice = {
  move: string;
  name: string;
  chance: number;
  share: number;
  loss: number;
  noise: number;
  grade: Grade;
  wins_in: number | null;
  reason: Reason;
  points: number;
  points_lost: number;
  theme: Theme | null;
  unsure?: boolean;
};

/** What is left out stays. `organiser` is the id of the member who takes the club over. */
export type ClubChange = {
  name?: string | null;
  closed?: boolean | null;
  organiser?: string | null;
};

/** `here` means that they have the club's page open, or have just moved at one of its tables. */
export type ClubMember = {
  player: string;
  here: boolean;
};

/** `points` has the winner's first, and is null unless the match was played to its end. */
export type ClubResult = {
  winner: string;
  loser: string;
  ending: "points" | "resigned" | "claimed" | "entered" | "decided" | "forfeit";
  points: number[] | null;
  match: string | null;
  at: number | null;
};

/** A match that is in play, or that waits for the player in `waiting_for`. */
export type ClubTable = {
  id: string;
  league: string | null;
  set_aside: boolean;
  players: string[];
  waiting_for: string | null;
  score: number[];
  target: number;
  move_seconds: number;
};

/** A club with one of its leagues. `people` has everyone whom it names, by id. */
export type ClubView = {
  id: string;
  name: string;
  organiser: string;
  closed: boolean;
  members: ClubMember[];
  tables: ClubTable[];
  results: ClubResult[];
  leagues: LeagueLine[];
  league: LeagueTable | null;
  people: Record<string, Who>;
  you: string;
};

/** The other move that a reason names, and the claim about it. */
export type Comparison = {
  move: string;
  kind: string;
  facts: Record<string, number>;
};

/** The cards that a seat has not seen, and what they mean for the opponent's total. */
export type Counter = {
  unseen: number[];
  totals: TotalChance[];
};

/** A club or a league. */
export type Created = {
  id: string;
};

/** A line in a list of matches. */
export type DatedSummary = {
  seat: number | null;
  status: "waiting" | "playing" | "over";
  names: (string | null)[];
  target: number;
  score: number[];
  turn: number | null;
  winner: number | null;
  ending: "points" | "resigned" | "claimed" | null;
  id: string;
  version: number;
  opponent: string;
  bots: (string | null)[];
  can_remove: boolean;
  stays_if_removed: boolean;
  can_rematch: boolean;
  called_off: boolean;
  waiting_for: number | null;
  seat_open: boolean;
  expires_at: number | null;
  move_seconds: number | null;
  deadline: number | null;
  rematch: Rematch | null;
  rematch_status: "waiting" | "playing" | null;
  rematch_of: string | null;
  club: string | null;
  league: string | null;
  created_at: number;
  updated_at: number;
};

/** The marks of finished days, and the player's clock. */
export type DaysDone = {
  marks: string[];
  minutes_east: number;
};

/** With `points`, the winner's first, it was played with real cards. */
export type Decision = {
  winner: string;
  loser: string;
  points?: number[] | null;
};

/** All that the server keeps of a player. */
export type Download = {
  player: Me;
  course: RatingPoint[];
  opponents: Tally[];
  levels: Record<string, number>;
  format: "elements player 1";
  matches: ExportedMatch[];
  results: OwnResult[];
  features: Record<string, unknown>;
};

/** Knock, fold or play on; which card; what do they hold. */
export type DrillKind = "decide" | "card" | "read";

/** The right answers, and the coach's advice on the position. */
export type DrillSolution = {
  right: string[];
  likelihoods: Record<string, number>;
  rule: string | null;
  advice: Advice;
};

/** `compiled` runs from 0 to 1. */
export type EngineFacts = {
  compiled: number;
};

/** Rounds that follow each other, and the score before the first of them. */
export type EnteredMatch = {
  rounds: EnteredRound[];
  score?: number[];
  target?: number;
  later?: EnteredRound[];
};

/** A round as seat 0 has seen it. After the first round, the scorer starts in any case. */
export type EnteredRound = {
  hand: string;
  moves?: string;
  starter?: number;
  shown?: string;
};

/** A move in a match: its round, and its place among that round's moves, both from 1. */
export type Example = {
  match_id: string;
  round: number;
  moves: number;
};

/** An invitation, or the offer of a `rematch`, that nobody took. */
export type Expired = {
  id: string;
  rematch: boolean;
  at: number;
};

/** A match with its record file, which is null until the match is over. */
export type ExportedMatch = {
  seat: number | null;
  status: "waiting" | "playing" | "over";
  names: (string | null)[];
  target: number;
  score: number[];
  turn: number | null;
  winner: number | null;
  ending: "points" | "resigned" | "claimed" | null;
  id: string;
  version: number;
  opponent: string;
  bots: (string | null)[];
  can_remove: boolean;
  stays_if_removed: boolean;
  can_rematch: boolean;
  called_off: boolean;
  waiting_for: number | null;
  seat_open: boolean;
  expires_at: number | null;
  move_seconds: number | null;
  deadline: number | null;
  rematch: Rematch | null;
  rematch_status: "waiting" | "playing" | null;
  rematch_of: string | null;
  club: string | null;
  league: string | null;
  created_at: number;
  updated_at: number;
  rating_change: number | null;
  record: string | null;
};

/** A round at its end. A hand that the viewer may not see is null, and so is its total. */
export type FinishedRound = {
  starter: number;
  moves: Step[];
  pile: number[];
  limit: number;
  drawn: number[][];
  discards: number[];
  hand_sizes: number[];
  number: number;
  winner: number;
  points: number;
  reason: "fold" | "higher" | "tie" | "over";
  ended_by: number;
  dealt: number[] | null;
  hands: (number[] | null)[];
  totals: (number | null)[];
  score: number[];
};

/** From best to worst. `best` is any move in the mix of `sage`. */
export type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";

/** A move that was made, after `index` others in its round, and the advice at that moment. */
export type GradedMove = {
  index: number;
  move: string;
  grade: Grade;
  loss: number;
  advice: Advice;
};

/** In `cases` turns the move was one of the choices, and the player `made` it so often. */
export type Habit = {
  kind: "fold" | "knock";
  cases: number;
  made: number;
  expected: number;
  verdict: "more" | "less" | null;
  example: Example | null;
};

/** What the latest matches say of a player. `waiting` counts those still to be read. */
export type Habits = {
  waiting: number;
  habits: Habit[];
};

/** How the coach plays every hand, the likeliest first. Chances are as a watcher judges them. */
export type HandRange = {
  hands: RangeHand[];
  totals: RangeTotal[];
  moves: RangeMove[];
  limit: number;
};

/** Advice, and the version of the match that it is about. */
export type Hint = {
  version: number;
  advice: Advice;
};

/** What waits for a player: unfinished matches, then the latest finished ones. */
export type Home = {
  player: Me;
  matches: OwnMatch[];
  prompts: Prompt[];
  clubs: OwnClub[];
  expired?: Expired[];
};

/** All that someone with the link learns. `member` says whether they are one. */
export type Invitation = {
  id: string;
  name: string;
  closed: boolean;
  member: boolean;
};

/** Who takes the open seat. With a random `token` of one's own, the request can be repeated. */
export type Join = {
  name?: string | null;
  token?: string | null;
};

/** One of a club's leagues, which are numbered from 1. */
export type LeagueLine = {
  id: string;
  number: number;
  name: string | null;
  ended_at: number | null;
};

/** A line of the standings. `direct` and `difference` break ties, in that order. */
export type LeaguePlace = {
  player: string;
  place: number;
  wins: number;
  losses: number;
  direct: number;
  difference: number;
  withdrawn: boolean;
};

/** `open` counts the `pairings`, which are the matches that remain to be played. */
export type LeagueTable = {
  id: string;
  number: number;
  name: string | null;
  ended_at: number | null;
  club: string;
  target: number;
  move_seconds: number;
  open: number;
  pairings: string[][];
  standings: LeaguePlace[];
  results: ClubResult[];
};

/** A league with its unfinished matches. `people` has everyone whom it names, by id. */
export type LeagueView = {
  id: string;
  number: number;
  name: string | null;
  ended_at: number | null;
  club: string;
  target: number;
  move_seconds: number;
  open: number;
  pairings: string[][];
  standings: LeaguePlace[];
  results: ClubResult[];
  tables: ClubTable[];
  people: Record<string, Who>;
};

/** A total that a player can have, and its chance given how they have played. */
export type LikelyTotal = {
  total: number;
  chance: number;
};

/** The limits that a client can run into. */
export type Limits = {
  name_length: number;
  highest_target: number;
  summaries: number;
  longest_move_seconds: number;
  body_bytes: number;
  matches_per_hour: number;
  invite_seconds: number;
  claim_seconds: number;
  ping_seconds: number;
};

/** A round played to its likely end. After a knock, seat 1's hand is a likely one. */
export type Line = {
  table: Table;
};

/** An address to draw as a QR code. */
export type Link = {
  url: string;
};

/** A shipped drill. Its difficulty runs from 1 to 3, and a reading has no theme. */
export type ListedDrill = {
  id: string;
  kind: DrillKind;
  theme: Theme | null;
  difficulty: number;
};

/** A lesson's drills by their ids, and its example's move with the reason for it. */
export type ListedLesson = {
  name: string;
  theme: Theme;
  example: string;
  move: string;
  worked: string;
  tries: string[];
};

/** A puzzle, and the number of own moves that its quickest win takes. */
export type ListedPuzzle = {
  id: string;
  length: number;
  theme: PuzzleTheme;
};

/** The player's token holds their seat in it. */
export type LobbyMatch = {
  id: string;
  status: "waiting" | "playing" | "over";
};

/** All that one seat, or a watcher, may know of a match and its latest round. */
export type MatchView = {
  seat: number | null;
  status: "waiting" | "playing" | "over";
  names: (string | null)[];
  target: number;
  score: number[];
  turn: number | null;
  winner: number | null;
  ending: "points" | "resigned" | "claimed" | null;
  id: string;
  version: number;
  opponent: string;
  bots: (string | null)[];
  can_remove: boolean;
  stays_if_removed: boolean;
  can_rematch: boolean;
  called_off: boolean;
  waiting_for: number | null;
  seat_open: boolean;
  expires_at: number | null;
  move_seconds: number | null;
  deadline: number | null;
  rematch: Rematch | null;
  rematch_status: "waiting" | "playing" | null;
  rematch_of: string | null;
  club: string | null;
  league: string | null;
  bot_preparing: boolean;
  stand_in: boolean;
  set_aside: boolean;
  claim_at: number | null;
  can_claim: boolean;
  starter: number;
  moves: Step[];
  pile: number[];
  limit: number;
  drawn: number[][];
  discards: number[];
  hand_sizes: number[];
  dealt: number[] | null;
  hand: number[] | null;
  total: number | null;
  legal: string[];
  options: Option[];
  counter: Counter | null;
  round: number;
  rounds: FinishedRound[];
};

/** A player, as they see themselves. `rated` counts the matches that the rating rests on. */
export type Me = {
  id: string;
  name: string | null;
  rating: number;
  provisional: boolean;
  rated: number;
  won: number;
  lost: number;
  created_at: number;
};

/** A match between two members. */
export type Meeting = {
  id: string;
  status: "waiting" | "playing" | "over";
};

/** A mistake from one of the player's matches. Its `id` is a drill's. */
export type Mistake = {
  id: string;
  match_id: string;
  made_at: number;
  theme: string | null;
  points_lost: number;
};

/** Whether the player has now got a mistake's drill right. */
export type MistakeAnswer = {
  id: string;
  right: boolean;
};

/** A player's name. Without one, the player is nameless. */
export type Naming = {
  name?: string | null;
};

/** A match to offer to a member. */
export type NewChallenge = {
  target?: number;
  move_seconds?: number | null;
  opponent: string;
};

/** A club to found. */
export type NewClub = {
  name: string;
};

/** A league of these `players`, or else of all members, and of the `bots` named. */
export type NewLeague = {
  target?: number;
  move_seconds?: number | null;
  system?: string;
  name?: string | null;
  players?: string[] | null;
  bots?: string[];
};

/** A match to begin. Whoever asks takes seat 0. */
export type NewMatch = {
  opponent: string;
  name?: string | null;
  other_name?: string | null;
  target?: number;
  starter?: number | null;
  move_seconds?: number | null;
};

/** A move, and the version of the view in which it was chosen. */
export type NewMove = {
  move: string;
  version: number;
};

/** A player with their secret. */
export type NewPlayer = {
  id: string;
  name: string | null;
  rating: number;
  provisional: boolean;
  rated: number;
  won: number;
  lost: number;
  created_at: number;
  token: string;
};

/** With a random `token` of one's own, the request can be repeated. */
export type NewToken = {
  token?: string | null;
};

/** A player's id, or for a bot what the standings call it. */
export type Opponent = {
  opponent: string;
};

/** One of the ten moves: why it is not legal, or the total and limit that would follow. */
export type Option = {
  move: string;
  legal: boolean;
  why: Why | null;
  total: number | null;
  limit: number | null;
};

/** One of a player's clubs. `organiser` says whether they organise it. */
export type OwnClub = {
  id: string;
  name: string;
  organiser: boolean;
};

/** A player's clubs, the latest first. */
export type OwnClubs = {
  clubs: OwnClub[];
};

/** A line in a player's list. `rating_change` is null unless the match was rated. */
export type OwnMatch = {
  seat: number | null;
  status: "waiting" | "playing" | "over";
  names: (string | null)[];
  target: number;
  score: number[];
  turn: number | null;
  winner: number | null;
  ending: "points" | "resigned" | "claimed" | null;
  id: string;
  version: number;
  opponent: string;
  bots: (string | null)[];
  can_remove: boolean;
  stays_if_removed: boolean;
  can_rematch: boolean;
  called_off: boolean;
  waiting_for: number | null;
  seat_open: boolean;
  expires_at: number | null;
  move_seconds: number | null;
  deadline: number | null;
  rematch: Rematch | null;
  rematch_status: "waiting" | "playing" | null;
  rematch_of: string | null;
  club: string | null;
  league: string | null;
  created_at: number;
  updated_at: number;
  rating_change: number | null;
};

/** A page of matches. `next` is the `after` of the following page, if there is one. */
export type OwnMatches = {
  matches: OwnMatch[];
  next: string | null;
};

/** How a match ended for a player. It outlives the match. */
export type OwnResult = {
  match_id: string;
  outcome: string;
  ending: string;
  points: number;
  target: number;
  ended_at: number;
};

/** The player's own moves in a match, which is `kept` until they remove it. */
export type Performance = {
  id: string;
  kept: boolean;
  ended_at: number;
  moves: number;
  points_lost: number;
  luck: number;
  slips: Record<string, ThemeSlips>;
};

/** A player's secret. */
export type PlayerToken = {
  token: string;
};

/** A question, with all that can be answered. `middle` is the guide's guess at their total. */
export type PosedDrill = {
  id: string;
  kind: DrillKind;
  answers: string[];
  bands: TotalsBand[];
  middle: number;
  table: Table;
};

/** A round as seat 0 knows it. Without a `starter`, seat 0 is to move. */
export type Position = {
  hand: string;
  moves?: string;
  starter?: number | null;
  score?: number[];
  target?: number;
};

/** How many players are here. `others` is all of them but the one who asks. */
export type Present = {
  waiting: number;
  playing: number;
  others: number;
};

/** Why a request was refused. `detail` says it in English. */
export type Problem = {
  key: string;
  params: Record<string, number | string>;
  detail: string;
};

/** A player, the course of their rating, their latest opponents, and the levels' ratings. */
export type Profile = {
  player: Me;
  course: RatingPoint[];
  opponents: Tally[];
  levels: Record<string, number>;
};

/** The latest reviewed matches, the oldest first, and what they say. */
export type Progress = {
  matches: Performance[];
  weaknesses: Weakness[];
  waiting: number;
  mistakes: number;
  reviewing: boolean;
};

/** Something that waits for a player: a text, and a link relative to the home page. */
export type Prompt = {
  key: string;
  params: Record<string, number | string>;
  link: string;
};

/** A round as a watcher knows it. The `score` has the mover's points first. */
export type PublicPosition = {
  moves?: string;
  score?: number[];
  target?: number;
  effort?: number;
};

/** What a browser subscribes with, or null where the host has not switched alerts on. */
export type PushKey = {
  key: string | null;
};

/** A puzzle after the defence has answered. `wins` has each winning move with its length. */
export type PuzzleState = {
  status: "open" | "solved" | "failed";
  length: number;
  theme: PuzzleTheme;
  ending: PuzzleTheme | null;
  wins: Record<string, number>;
  table: Table;
};

/** How a quickest win against the defence ends. Its texts are `puzzle.theme.NAME` and so on. */
export type PuzzleTheme = "knock" | "no_move" | "either";

/** A hand that the mover can have been `dealt`, and what is left of it. */
export type RangeHand = {
  dealt: number[];
  hand: number[];
  total: number;
  chance: number;
  mix: Record<string, number>;
  points: number;
  unsure: boolean;
};

/** A move that some hand allows, and its `share` over all hands. */
export type RangeMove = {
  move: string;
  name: string;
  share: number;
};

/** The hands with one total, or with the rare ones from `least` to `most`. */
export type RangeTotal = {
  least: number;
  most: number;
  chance: number;
  mix: Record<string, number>;
  unsure: boolean;
};

/** The rating after a player's rated match of that `number`. */
export type RatingPoint = {
  number: number;
  rating: number;
  at: number;
};

/** A text, with the claim that it makes of the move. `tenths` is a share of the likely hands. */
export type Reason = {
  kind: string;
  facts: Record<string, number>;
  text: string;
  proved: boolean;
  versus: Comparison | null;
};

/** The match that follows, and the seat that first asked for it. */
export type Rematch = {
  id: string;
  by: number;
};

/** One seat's round. */
export type RoundReview = {
  round: number;
  seat: number;
  luck: number;
  chances: number[];
  moves: GradedMove[];
};

/** One seat's part in one round of a record. Rounds count from 1. */
export type RoundToReview = {
  record: string;
  round: number;
  seat: number;
};

/** One seat's part in a record. */
export type SeatToReview = {
  record: string;
  seat: number;
};

/** A seat's secret. On one device, `other_token` is that of seat 1. */
export type Seating = {
  id: string;
  token: string;
  seat: number;
  other_token: string | null;
};

/** What this server offers, and where others can reach it. */
export type ServerFacts = {
  version: string;
  bots: string[];
  loopback_only: boolean;
  lan_url: string | null;
  public_url: string | null;
  limits: Limits;
};

/** The ids of solved puzzles and drills, and the names of finished lessons. */
export type Solved = {
  puzzles?: string[];
  drills?: string[];
  lessons?: string[];
  daily?: string[];
};

/** The solver's own moves so far. */
export type Solving = {
  moves?: string;
};

/** Whether a win and a loss would be rated for the seat: `now`, and after a hint. */
export type Stake = {
  now: "both" | "loss" | "neither";
  after_hint: "both" | "loss" | "neither";
};

/** A move that was made, with the card that it moved and the limit after it. */
export type Step = {
  move: string;
  seat: number;
  card: number | null;
  limit: number;
};

export type Streak = {
  days: number;
};

/** The matches that were found, and the ids of the others. Some of those may have `expired`. */
export type Summaries = {
  matches: DatedSummary[];
  missing: string[];
  expired?: Expired[];
};

/** One seat's match: the chance that its deals brought, and the chance that its moves lost. */
export type Summary = {
  moves: number;
  grades: Record<string, number>;
  luck: number;
  loss: number;
  average_loss: number;
  accuracy: number | null;
  turning_point: TurningPoint | null;
  story?: string | null;
};

/** `leave` is the id of the player whom this browser gives up, if it holds another. */
export type Switch = {
  leave?: string | null;
};

/** The part of a match's view that it takes to draw a table. The first four mean nothing. */
export type Table = {
  seat: number | null;
  status: "waiting" | "playing" | "over";
  names: (string | null)[];
  target: number;
  score: number[];
  turn: number | null;
  winner: number | null;
  ending: "points" | "resigned" | "claimed" | null;
  starter: number;
  moves: Step[];
  pile: number[];
  limit: number;
  drawn: number[][];
  discards: number[];
  hand_sizes: number[];
  id: string;
  version: number;
  opponent: string;
  can_remove: boolean;
  round: number;
  dealt: number[];
  hand: number[];
  options: Option[];
  counter: Counter;
  rounds: FinishedRound[];
};

/** Results against one opponent. All who played without a player count as one `guest`. */
export type Tally = {
  kind: "player" | "bot" | "guest" | "deleted";
  id: string | null;
  name: string | null;
  rating: number | null;
  provisional: boolean;
  won: number;
  lost: number;
  singles_won: number;
  singles_lost: number;
};

/** In the order in which a round tends to raise them. */
export type Theme = "race" | "limit" | "draw" | "reserve" | "trap" | "bluff" | "knock" | "fold" | "no_move";

/** How many moves missed a theme, as an inaccuracy or worse, and what they lost together. */
export type ThemeSlips = {
  moves: number;
  points_lost: number;
};

/** A match that a browser remembers. */
export type Ticket = {
  id: string;
  token?: string | null;
};

/** The matches to sum up. */
export type Tickets = {
  matches: Ticket[];
};

/** A position in which seat 0 is to move. */
export type ToAdvise = {
  hand: string;
  moves?: string;
  starter?: number | null;
  score?: number[];
  target?: number;
  effort?: number;
};

/** A total that the opponent can have, and its chance by card counting alone. */
export type TotalChance = {
  total: number;
  chance: number;
};

/** An answer to `read`: some of the opponent's totals, and their chance by counting alone. */
export type TotalsBand = {
  name: string;
  least: number;
  most: number;
  counted: number;
};

/** A position in which seat 0 is to move, and one of its moves. */
export type Tried = {
  hand: string;
  moves?: string;
  starter?: number | null;
  score?: number[];
  target?: number;
  move: string;
};

/** The costliest mistake of a seat that did not win, or else the round with the largest swing. */
export type TurningPoint = {
  round: number;
  index: number | null;
  text: string;
};

/** A table on which only `move` is offered. With no move, there is only a text to read. */
export type TutorialStep = {
  name: string;
  move: string | null;
  table: Table;
};

/** A theme that the player has lately missed more than once. */
export type Weakness = {
  moves: number;
  points_lost: number;
  theme: string;
};

/** A person or a bot. A name that looks like an earlier one has a number after it. */
export type Who = {
  kind: "player" | "bot" | "deleted";
  name: string | null;
  rating: number | null;
  provisional: boolean;
};

/** A text of the catalogue, with the values for its slots. */
export type Why = {
  key: string;
  params: Record<string, number | string>;
};

/** With `confirm`, a match that this player had to wait for begins only when they join it. */
export type Wish = {
  confirm?: boolean;
};

export type _Address = {
  endpoint: string;
};

/** As `PushSubscription.toJSON` gives it. */
export type _Browser = {
  endpoint: string;
  keys: _Keys;
};

export type _Keys = {
  p256dh: string;
  auth: string;
};

export type Route =
  | { method: "POST"; path: "clubs"; body: NewClub; answer: Created }
  | { method: "DELETE"; path: "clubs/*"; body: undefined; answer: undefined }
  | { method: "GET"; path: "clubs/*"; body: undefined; answer: ClubView }
  | { method: "PATCH"; path: "clubs/*"; body: ClubChange; answer: undefined }
  | { method: "POST"; path: "clubs/*/challenges"; body: NewChallenge; answer: Meeting }
  | { method: "GET"; path: "clubs/*/events"; body: undefined; answer: string }
  | { method: "GET"; path: "clubs/*/invitation"; body: undefined; answer: Invitation }
  | { method: "POST"; path: "clubs/*/join"; body: undefined; answer: Created }
  | { method: "POST"; path: "clubs/*/leagues"; body: NewLeague | null; answer: Created }
  | { method: "DELETE"; path: "clubs/*/members/*"; body: undefined; answer: undefined }
  | { method: "GET"; path: "clubs/*/records.zip"; body: undefined; answer: string }
  | { method: "GET"; path: "clubs/*/results.csv"; body: undefined; answer: string }
  | { method: "GET"; path: "engine"; body: undefined; answer: EngineFacts }
  | { method: "DELETE"; path: "leagues/*"; body: undefined; answer: undefined }
  | { method: "GET"; path: "leagues/*"; body: undefined; answer: LeagueView }
  | { method: "POST"; path: "leagues/*/play"; body: Opponent; answer: Meeting }
  | { method: "GET"; path: "leagues/*/records.zip"; body: undefined; answer: string }
  | { method: "POST"; path: "leagues/*/results"; body: Decision; answer: undefined }
  | { method: "GET"; path: "leagues/*/results.csv"; body: undefined; answer: string }
  | { method: "DELETE"; path: "leagues/*/results/*/*"; body: undefined; answer: undefined }
  | { method: "GET"; path: "leagues/*/standings.csv"; body: undefined; answer: string }
  | { method: "DELETE"; path: "leagues/*/withdrawals/*"; body: undefined; answer: undefined }
  | { method: "PUT"; path: "leagues/*/withdrawals/*"; body: undefined; answer: undefined }
  | { method: "GET"; path: "lobby"; body: undefined; answer: Present }
  | { method: "POST"; path: "lobby"; body: Wish | null; answer: LobbyMatch }
  | { method: "POST"; path: "matches"; body: NewMatch; answer: Seating }
  | { method: "DELETE"; path: "matches/*"; body: undefined; answer: undefined }
  | { method: "GET"; path: "matches/*"; body: undefined; answer: MatchView }
  | { method: "POST"; path: "matches/*/claim"; body: undefined; answer: MatchView }
  | { method: "GET"; path: "matches/*/events"; body: undefined; answer: string }
  | { method: "GET"; path: "matches/*/hint"; body: undefined; answer: Hint }
  | { method: "POST"; path: "matches/*/join"; body: Join | null; answer: Seating }
  | { method: "POST"; path: "matches/*/moves"; body: NewMove; answer: MatchView }
  | { method: "GET"; path: "matches/*/record"; body: undefined; answer: string }
  | { method: "POST"; path: "matches/*/rematch"; body: undefined; answer: Rematch }
  | { method: "POST"; path: "matches/*/resign"; body: undefined; answer: MatchView }
  | { method: "GET"; path: "matches/*/stake"; body: undefined; answer: Stake }
  | { method: "GET"; path: "matches/*/summary"; body: undefined; answer: Summary }
  | { method: "DELETE"; path: "me"; body: undefined; answer: undefined }
  | { method: "GET"; path: "me"; body: undefined; answer: Me }
  | { method: "PATCH"; path: "me"; body: Naming; answer: Me }
  | { method: "DELETE"; path: "me/alerts"; body: _Address; answer: undefined }
  | { method: "GET"; path: "me/alerts"; body: undefined; answer: PushKey }
  | { method: "PUT"; path: "me/alerts"; body: _Browser; answer: undefined }
  | { method: "GET"; path: "me/clubs"; body: undefined; answer: OwnClubs }
  | { method: "GET"; path: "me/download"; body: undefined; answer: Download }
  | { method: "GET"; path: "me/events"; body: undefined; answer: string }
  | { method: "GET"; path: "me/home"; body: undefined; answer: Home }
  | { method: "GET"; path: "me/matches"; body: undefined; answer: OwnMatches }
  | { method: "GET"; path: "me/mistakes"; body: undefined; answer: Mistake[] }
  | { method: "POST"; path: "me/mistakes"; body: MistakeAnswer; answer: undefined }
  | { method: "GET"; path: "me/opponents/*/habits"; body: undefined; answer: Habits }
  | { method: "GET"; path: "me/profile"; body: undefined; answer: Profile }
  | { method: "GET"; path: "me/progress"; body: undefined; answer: Progress }
  | { method: "POST"; path: "me/seats"; body: Tickets; answer: Adopted }
  | { method: "POST"; path: "me/solved"; body: Solved; answer: Solved }
  | { method: "POST"; path: "players"; body: Naming | null; answer: NewPlayer }
  | { method: "POST"; path: "qr"; body: Link; answer: string }
  | { method: "GET"; path: "server"; body: undefined; answer: ServerFacts }
  | { method: "GET"; path: "session"; body: undefined; answer: Me | null }
  | { method: "PUT"; path: "session"; body: Switch; answer: Me }
  | { method: "POST"; path: "study/advice"; body: ToAdvise; answer: Advice }
  | { method: "POST"; path: "study/analysis"; body: EnteredMatch; answer: Analysis }
  | { method: "POST"; path: "study/board"; body: Position; answer: Board }
  | { method: "GET"; path: "study/daily/*"; body: undefined; answer: ListedDrill[] }
  | { method: "GET"; path: "study/drills"; body: undefined; answer: ListedDrill[] }
  | { method: "GET"; path: "study/drills/*"; body: undefined; answer: PosedDrill }
  | { method: "GET"; path: "study/drills/*/solution"; body: undefined; answer: DrillSolution }
  | { method: "GET"; path: "study/lessons"; body: undefined; answer: ListedLesson[] }
  | { method: "POST"; path: "study/line"; body: Tried; answer: Line }
  | { method: "GET"; path: "study/puzzles"; body: undefined; answer: ListedPuzzle[] }
  | { method: "POST"; path: "study/puzzles/*"; body: Solving; answer: PuzzleState }
  | { method: "POST"; path: "study/range"; body: PublicPosition; answer: HandRange }
  | { method: "POST"; path: "study/record"; body: Blob; answer: CheckedRecord }
  | { method: "POST"; path: "study/review"; body: RoundToReview; answer: RoundReview }
  | { method: "POST"; path: "study/streak/*"; body: DaysDone; answer: Streak }
  | { method: "POST"; path: "study/summary"; body: SeatToReview; answer: Summary }
  | { method: "GET"; path: "study/tutorial"; body: undefined; answer: TutorialStep[] }
  | { method: "POST"; path: "summaries"; body: Tickets; answer: Summaries }
  | { method: "GET"; path: "token"; body: undefined; answer: PlayerToken }
  | { method: "POST"; path: "token"; body: NewToken | null; answer: PlayerToken };
