// Generated from schema.json by tools/js/check. Do not edit.

export type Spitcore =
  | Command
  | Event
  | View
  | Refusal
  | Rules
  | RecordHeader
  | RecordLine
  | TimedLine
  | ClientMessage
  | HostMessage
  | RuleSet;
/**
 * An action that a player asks to take.
 */
export type Command = Spit | Play | Move | Slap | Resign;
/**
 * One of the two players.
 */
export type Seat = "A" | "B";
/**
 * An integer that JavaScript can represent exactly.
 */
export type Integer = number;
/**
 * A card, or `null` if the card is hidden.
 */
export type SeenCard = Card | null;
/**
 * A card, written as its rank and then its suit, such as `7h`. The jokers are `Xh` and `Xs`.
 */
export type Card =
  | "Ac"
  | "Ad"
  | "Ah"
  | "As"
  | "2c"
  | "2d"
  | "2h"
  | "2s"
  | "3c"
  | "3d"
  | "3h"
  | "3s"
  | "4c"
  | "4d"
  | "4h"
  | "4s"
  | "5c"
  | "5d"
  | "5h"
  | "5s"
  | "6c"
  | "6d"
  | "6h"
  | "6s"
  | "7c"
  | "7d"
  | "7h"
  | "7s"
  | "8c"
  | "8d"
  | "8h"
  | "8s"
  | "9c"
  | "9d"
  | "9h"
  | "9s"
  | "Tc"
  | "Td"
  | "Th"
  | "Ts"
  | "Jc"
  | "Jd"
  | "Jh"
  | "Js"
  | "Qc"
  | "Qd"
  | "Qh"
  | "Qs"
  | "Kc"
  | "Kd"
  | "Kh"
  | "Ks"
  | "Xh"
  | "Xs";
/**
 * Something that happened in a match. A card hidden from the recipient is `null`.
 */
export type Event =
  | MatchStarted
  | Called
  | Flipped
  | PlayOpened
  | Played
  | Moved
  | Revealed
  | Refilled
  | Drawn
  | Blocked
  | Reshuffled
  | RoundEnded
  | Slapped
  | PickedUp
  | Collected
  | Dealt
  | Resigned
  | MatchEnded;
/**
 * The rules of a match: a rule set (a variant of the game) and its house rules (options).
 */
export type Rules = {
  type: "rules";
  /**
   * The rule set's name.
   */
  name: "classic" | "four_piles" | "large_pile" | "four_card_row" | "speed" | "japanese_speed" | "stress";
  /**
   * The size of each pile in a full layout (the piles that a seat plays from). In the game Speed, each card of the hand is a pile of 1.
   *
   * @minItems 0
   * @maxItems 1000
   */
  piles?: Integer[];
  /**
   * Whether a card fits only on a card of the other colour.
   */
  alternate_colours?: boolean;
  /**
   * Whether a top card may be moved onto another top card of the same rank.
   */
  stack_matches?: boolean;
  /**
   * Whether only the round's winner may slap (choose which centre pile to take).
   */
  winner_chooses?: boolean;
  /**
   * The number of cards in a hand in the game Speed, or 0 in other rule sets.
   */
  hand_size?: Integer;
  /**
   * The number of cards in a draw pile in the game Speed, or 0 in other rule sets.
   */
  draw_size?: Integer;
  /**
   * The score that wins a match of the game Speed, or 0 in other rule sets. `rounds_to_win` overrides it, so use `traits.points_to_win` to display the target.
   */
  target_score?: Integer;
  /**
   * Whether, in the game Speed, the winner scores for the loser's draw pile as well as the loser's hand.
   */
  score_draw_pile?: boolean;
  /**
   * Whether A gets the red cards and B the black whenever the whole deck is dealt.
   */
  split_colours?: boolean;
  /**
   * Whether a seat may move cards before a round's first flip, until it calls "spit" to say that it is ready.
   */
  stack_before_flip?: boolean;
  /**
   * Whether, in the game Speed, both hands are visible to everyone.
   */
  open_hands?: boolean;
  /**
   * The number of rounds that a seat must win to win the match, or 0 if rounds are not counted.
   */
  rounds_to_win?: Integer;
  /**
   * Whether a card also fits on a card of the same rank.
   */
  equal_ranks?: boolean;
  /**
   * Whether king and ace fit on each other. If false, the ace is low.
   */
  ace_wraps?: boolean;
  /**
   * Whether the deck has two jokers, which are wild in rank. Only the games Speed and Japanese Speed can have them.
   */
  jokers?: boolean;
} & Rules1;
export type Rules1 =
  | {
      name: "classic";
      hand_size?: 0;
      draw_size?: 0;
      target_score?: 0;
      score_draw_pile?: false;
      open_hands?: false;
      jokers?: false;
      /**
       * @minItems 3
       * @maxItems 10
       */
      piles?: [number, number, number, ...number[]];
      rounds_to_win?: number;
    }
  | {
      name: "four_piles";
      piles?: [1, 2, 3, 4];
      hand_size?: 0;
      draw_size?: 0;
      target_score?: 0;
      score_draw_pile?: false;
      open_hands?: false;
      jokers?: false;
      rounds_to_win?: number;
    }
  | {
      name: "large_pile";
      piles?: [1, 1, 11, 1, 1];
      hand_size?: 0;
      draw_size?: 0;
      target_score?: 0;
      score_draw_pile?: false;
      open_hands?: false;
      jokers?: false;
      rounds_to_win?: number;
    }
  | {
      name: "four_card_row";
      piles?: [1, 1, 1, 1];
      hand_size?: 0;
      draw_size?: 0;
      target_score?: 0;
      score_draw_pile?: false;
      open_hands?: false;
      rounds_to_win?: 0;
      jokers?: false;
    }
  | {
      name: "speed";
      piles?: 1[];
      stack_matches?: false;
      winner_chooses?: false;
      stack_before_flip?: false;
      hand_size?: number;
      draw_size?: number;
      target_score?: number;
      rounds_to_win?: number;
    }
  | {
      name: "japanese_speed";
      piles?: [1, 1, 1, 1];
      winner_chooses?: false;
      hand_size?: 0;
      draw_size?: 0;
      target_score?: 0;
      score_draw_pile?: false;
      open_hands?: false;
      rounds_to_win?: number;
    }
  | {
      name: "stress";
      piles?: [1, 1, 1, 1];
      hand_size?: 0;
      draw_size?: 0;
      target_score?: 0;
      score_draw_pile?: false;
      open_hands?: false;
      rounds_to_win?: 0;
      jokers?: false;
    };
/**
 * A stack of cards, from bottom to top.
 *
 * @minItems 0
 * @maxItems 54
 */
export type SeenCards = SeenCard[];
/**
 * The stage that a match is in, which determines the commands that are legal.
 * - `spit`: The match is waiting for both seats to call "spit". Cards are then flipped into the centre.
 * - `play`: Either seat may play or move at any time.
 * - `slap`: The round has ended, and the match is waiting for a seat to slap (choose) a centre place.
 * - `over`: The match has ended.
 */
export type Phase = "spit" | "play" | "slap" | "over";
/**
 * A non-negative integer.
 */
export type Count = number;
/**
 * The index of a centre pile: 0 is A's own, and 1 is B's.
 */
export type Place = number;
/**
 * Why a round ended.
 * - `layout_empty`: The winner played its last layout card or, in Japanese Speed, flipped it.
 * - `blocked`: Both seats were stuck, and neither had spit cards left to flip.
 * - `void`: Nobody could win the round. In the game Speed, no flip could have given either seat a play. In Japanese Speed, one flip emptied both layouts.
 */
export type RoundReason = "layout_empty" | "blocked" | "void";
/**
 * Why a match ended.
 * - `out_of_cards`: The winner has no cards left.
 * - `target_score`: The winner reached the target score.
 * - `resigned`: The loser resigned.
 * - `forfeit`: The host ended the match because the loser had stalled or left.
 * - `rounds_won`: The winner won the number of rounds that the house rule `rounds_to_win` sets.
 */
export type OutcomeReason = "out_of_cards" | "target_score" | "resigned" | "forfeit" | "rounds_won";
/**
 * The index of a pile in a seat's layout, from 0 at the left.
 */
export type PileNumber = number;
/**
 * The part of a match that one seat, or a spectator, may see. It is safe to send to them.
 */
export type View = {
  type: "view";
  /**
   * The seat that this view is for, or `null` for a spectator.
   */
  seat: Seat | null;
  /**
   * The rules of the match.
   */
  rules: Rules;
  /**
   * The number of events that the match had when this view was made.
   */
  version: Count;
  /**
   * The arrangement of the cards, with `null` for each card that is hidden from the viewer.
   */
  table: Table;
  /**
   * The commands that the seat may give now. A spectator has none.
   *
   * @minItems 0
   * @maxItems 128
   */
  legal_commands: Command[];
  /**
   * Whether the seat has no play and no useful move. False for a spectator.
   */
  stuck: boolean;
};
/**
 * A machine-readable reason for refusing a command, as found in a refusal's `code`. Later releases may add members.
 * - `match_over`: The match has ended.
 * - `wrong_phase`: The command is not allowed in the current phase.
 * - `not_your_seat`: The command is for a seat other than the one that the view belongs to.
 * - `already_called`: The seat has already called "spit" for this flip, and is waiting for the opponent.
 * - `wrong_centre`: The `Spit` command names a centre place that the seat may not flip onto.
 * - `no_such_centre`: The centre place is neither 0 nor 1.
 * - `empty_centre`: The card was played to a centre place that has no cards.
 * - `card_not_available`: The card is not on top of one of the seat's piles.
 * - `does_not_fit`: The card does not fit on the top card of the chosen centre pile.
 * - `no_such_pile`: The destination of the move is not the index of a pile in the layout.
 * - `cannot_move_there`: The card may not be moved onto the chosen pile, or the rule set does not allow moves.
 * - `not_your_choice`: The house rule `winner_chooses` is on, and only the opponent may slap.
 * - `too_late`: The table changed after the player last saw it and before the command arrived. Only a host or a referee uses this code.
 * - `too_many_commands`: The seat has sent too many commands, or too many moves that gain nothing. Only a host or a referee uses this code.
 * - `cannot_name_card`: The `Spit` command names a card, but the seat is not flipping from its row. A seat does that only in Japanese Speed, when it has no spit cards.
 */
export type RefusalCode =
  | "match_over"
  | "wrong_phase"
  | "not_your_seat"
  | "already_called"
  | "wrong_centre"
  | "no_such_centre"
  | "empty_centre"
  | "card_not_available"
  | "does_not_fit"
  | "no_such_pile"
  | "cannot_move_there"
  | "not_your_choice"
  | "too_late"
  | "too_many_commands"
  | "cannot_name_card";
/**
 * The events of one accepted command.
 *
 * @minItems 1
 * @maxItems 32
 */
export type RecordLine = [Event, ...Event[]];
/**
 * Any message that a client sends to a host.
 */
export type ClientMessage = CommandMessage | Hello | Beat;
/**
 * Any message that a host sends to a client.
 */
export type HostMessage = Update | Error | Beat;

/**
 * A command by which a player calls out "spit", to say that they are ready. Once both seats have called, cards are flipped into the centre.
 */
export interface Spit {
  type: "spit";
  /**
   * The seat that calls "spit".
   */
  seat: Seat;
  /**
   * The centre place to flip onto, 0 or 1. A seat has a choice only when it alone has spit cards (face-down cards to flip) and there are two centre piles. `null` means the place that the seat chose earlier in the round, or else its own place.
   */
  centre?: Integer | null;
  /**
   * In Japanese Speed, the top card of the row to flip when the seat has no spit cards left. In that case `null` means the leftmost card.
   */
  card?: SeenCard;
}
/**
 * A command that plays a top card of the player's layout onto a centre pile where it fits.
 */
export interface Play {
  type: "play";
  /**
   * The seat that plays.
   */
  seat: Seat;
  /**
   * The card to play. It must be on top of one of the seat's piles or, in the game Speed, in its hand.
   */
  card: Card;
  /**
   * The centre place to play on, 0 or 1.
   */
  centre: Integer;
}
/**
 * A command that moves a top card within the player's layout: into a space (an empty pile) or, with `stack_matches`, onto a top card of the same rank.
 */
export interface Move {
  type: "move";
  /**
   * The seat that moves.
   */
  seat: Seat;
  /**
   * The card to move. It must be on top of one of the seat's piles.
   */
  card: Card;
  /**
   * The index of the destination pile, from 0 at the left.
   */
  to: Integer;
}
/**
 * A command that chooses a centre place at the end of a round. The player takes the cards there, and the opponent takes the rest of the centre.
 */
export interface Slap {
  type: "slap";
  /**
   * The seat that slaps.
   */
  seat: Seat;
  /**
   * The centre place that the seat slaps, 0 or 1.
   */
  centre: Integer;
}
/**
 * A command that concedes the match to the opponent. It is accepted at any time until the match is over, but is never listed among the legal commands.
 */
export interface Resign {
  type: "resign";
  /**
   * The seat that loses.
   */
  seat: Seat;
  /**
   * Whether the host is ending the match because the player has stalled or left.
   */
  forfeit?: boolean;
}
/**
 * An event: the match started. This is the first event of every match.
 */
export interface MatchStarted {
  type: "match_started";
  /**
   * The rules of the match.
   */
  rules: Rules;
  /**
   * The arrangement of the cards at the start of the match.
   */
  table: Table;
}
/**
 * The arrangement of the cards and the state of the match, at one moment. It has no history and no seed. In each sequence of cards, the last card is on top.
 */
export interface Table {
  /**
   * Each seat's cards, indexed by seat.
   *
   * @minItems 2
   * @maxItems 2
   */
  sides: [Side, Side];
  /**
   * The face-up piles that both seats play on, at centre places 0 and 1. An empty place is `[]`.
   *
   * @minItems 2
   * @maxItems 2
   */
  centre: [Card[], Card[]];
  /**
   * The current phase, which determines the commands that are legal.
   */
  phase: Phase;
  /**
   * The number of the current round, from 1.
   */
  round: Count;
  /**
   * Each seat's points. They count rounds won if `rounds_to_win` is set. Otherwise, in the game Speed, they count the cards that the opponent had left.
   *
   * @minItems 2
   * @maxItems 2
   */
  scores: [Count, Count];
  /**
   * Whether each seat has called "spit" for the next flip.
   *
   * @minItems 2
   * @maxItems 2
   */
  called: [boolean, boolean];
  /**
   * The centre place that the only seat with spit cards has chosen to flip onto for the rest of the round, or `null` if no choice has been made.
   */
  chosen_centre: Place | null;
  /**
   * The result of the most recent finished round, or `null` if no round has finished.
   */
  last_round: RoundResult | null;
  /**
   * The result of the match, or `null` until the match is over.
   */
  outcome: Outcome | null;
  /**
   * In Japanese Speed, the row card that a seat named when it called "spit", and is waiting to flip. It is `null` in every view except that seat's.
   */
  named_card?: SeenCard;
}
/**
 * All the cards that one seat holds: its layout, spit cards and draw pile.
 */
export interface Side {
  /**
   * The layout: the piles that the seat plays from, left to right. In the game Speed this is the hand, with one card in each pile.
   *
   * @minItems 3
   * @maxItems 10
   */
  piles: [Pile, Pile, Pile, ...Pile[]];
  /**
   * The face-down cards that the seat flips into the centre, called the side pile in the game Speed. The last card is flipped next.
   */
  spit: SeenCards;
  /**
   * In the game Speed, the draw pile that refills the hand. The last card is drawn next.
   */
  draw: SeenCards;
}
/**
 * One pile of a seat's layout. A pile with no cards is called a space.
 */
export interface Pile {
  /**
   * The face-down cards, bottom first.
   */
  down: SeenCards;
  /**
   * The face-up cards on top of the face-down cards, bottom first.
   */
  up: SeenCards;
}
/**
 * How a round ended.
 */
export interface RoundResult {
  /**
   * The number of the round, from 1.
   */
  round: Count;
  /**
   * The seat that won the round by emptying its layout, or `null` if the round had no winner.
   */
  winner: Seat | null;
  /**
   * Why the round ended.
   */
  reason: RoundReason;
  /**
   * The number of cards on each centre place when the round ended.
   *
   * @minItems 2
   * @maxItems 2
   */
  centre_sizes: [Count, Count];
  /**
   * The number of cards that each seat had left, including its spit cards and draw pile. This is not a score: the winner of a round of the game Speed may still have twenty or more cards in its side pile (the cards that it flips from).
   *
   * @minItems 2
   * @maxItems 2
   */
  cards_left: [Count, Count];
  /**
   * The points that each seat scored in the round. Both are 0 if the rules have no points.
   *
   * @minItems 2
   * @maxItems 2
   */
  points: [Count, Count];
}
/**
 * The result of a finished match: who won, and why.
 */
export interface Outcome {
  /**
   * The seat that won.
   */
  winner: Seat;
  /**
   * Why the match ended.
   */
  reason: OutcomeReason;
}
/**
 * An event: a seat called out "spit", to say that it is ready for the flip. This is the first event of a `Spit` command.
 */
export interface Called {
  type: "called";
  /**
   * The seat that called "spit".
   */
  seat: Seat;
  /**
   * The centre place that the seat chose to flip onto, or `null` if its call of "spit" made no choice. A seat has a choice only when it alone has spit cards.
   */
  centre: Place | null;
  /**
   * In Japanese Speed, the row card that the seat will flip. Only the calling seat sees this card.
   */
  card?: SeenCard;
}
/**
 * An event: a seat flipped its top spit card face up into the centre. Once both seats have called "spit", this occurs for each seat that has spit cards or, in Japanese Speed, flips a row card instead.
 */
export interface Flipped {
  type: "flipped";
  /**
   * The seat that flipped.
   */
  seat: Seat;
  /**
   * The card that was flipped.
   */
  card: Card;
  /**
   * The centre place where the card landed, 0 or 1.
   */
  centre: Place;
  /**
   * The index of the pile that the card came from, or `null` if it was a spit card.
   */
  pile?: PileNumber | null;
}
/**
 * An event: both seats may start to play cards. This follows the `Flipped` events that put new cards in the centre, unless both seats are stuck or the flips ended the round.
 */
export interface PlayOpened {
  type: "play_opened";
}
/**
 * An event: a seat played a card from its layout to the centre. This is the first event of a `Play` command.
 */
export interface Played {
  type: "played";
  /**
   * The seat that played.
   */
  seat: Seat;
  /**
   * The card that was played.
   */
  card: Card;
  /**
   * The index of the pile that the card came from.
   */
  pile: PileNumber;
  /**
   * The centre place where the card landed, 0 or 1.
   */
  centre: Place;
}
/**
 * An event: a seat moved a card from one pile of its layout to another. This is the first event of a `Move` command.
 */
export interface Moved {
  type: "moved";
  /**
   * The seat that moved.
   */
  seat: Seat;
  /**
   * The card that was moved.
   */
  card: Card;
  /**
   * The index of the pile that the card came from.
   */
  pile: PileNumber;
  /**
   * The index of the pile that the card was moved to.
   */
  to: PileNumber;
}
/**
 * An event: a face-down card was turned face up. This follows the play or move that uncovered the card.
 */
export interface Revealed {
  type: "revealed";
  /**
   * The seat that owns the card.
   */
  seat: Seat;
  /**
   * The card that was turned face up.
   */
  card: Card;
  /**
   * The index of the pile that the card is on top of.
   */
  pile: PileNumber;
}
/**
 * An event: a seat's top spit card filled a space (an empty pile). In rules with a row of four cards, this follows the play or move that emptied the pile, or `PickedUp`.
 */
export interface Refilled {
  type: "refilled";
  /**
   * The seat that owns the card.
   */
  seat: Seat;
  /**
   * The card that filled the space.
   */
  card: Card;
  /**
   * The index of the pile that was refilled.
   */
  pile: PileNumber;
}
/**
 * An event: a seat drew the top card of its draw pile into its hand. In the game Speed, this follows a play.
 */
export interface Drawn {
  type: "drawn";
  /**
   * The seat that drew.
   */
  seat: Seat;
  /**
   * The card that was drawn. It is `null` for a viewer who may not see the hand.
   */
  card: SeenCard;
  /**
   * The index of the card in the hand.
   */
  pile: PileNumber;
  /**
   * Whether only the seat that drew can see the hand. This is true unless `open_hands` is on.
   */
  private_hand?: boolean;
}
/**
 * An event: both seats are stuck, meaning that nothing that they can do leads to a play or a new card. This follows the play, move or flips that caused it.
 */
export interface Blocked {
  type: "blocked";
}
/**
 * An event: a centre pile was shuffled to become a seat's side pile (the cards that it flips from). In the game Speed, this follows `Blocked` when both side piles are empty.
 */
export interface Reshuffled {
  type: "reshuffled";
  /**
   * The seat that receives the cards, which came from its own centre place.
   */
  seat: Seat;
  /**
   * The new side pile. Its cards are hidden from both seats and from spectators.
   */
  cards: SeenCards;
}
/**
 * An event: the round ended, because a layout is empty or because both seats are stuck and no flip can help. This event adds any points to the scores.
 */
export interface RoundEnded {
  type: "round_ended";
  /**
   * How the round ended.
   */
  result: RoundResult;
}
/**
 * An event: a seat slapped a centre place. This is the first event of a `Slap` command.
 */
export interface Slapped {
  type: "slapped";
  /**
   * The seat that slapped.
   */
  seat: Seat;
  /**
   * The centre place that was slapped, 0 or 1.
   */
  centre: Place;
  /**
   * Whether this is the slap during play in Stress, which `PickedUp` follows. Otherwise the round has ended, and the seat takes the cards at this place.
   */
  pair?: boolean;
}
/**
 * An event: a seat lost the race to slap a pair in Stress, and shuffled both centre piles into its spit cards. Both seats must then call "spit" again.
 */
export interface PickedUp {
  type: "picked_up";
  /**
   * The seat that took the piles.
   */
  seat: Seat;
  /**
   * All of the seat's spit cards after the shuffle. They are hidden from everyone.
   */
  cards: SeenCards;
}
/**
 * An event: a seat took a centre pile, which lies face down on its spit cards until the next deal. This follows a slap, or the end of a round with a single centre pile.
 */
export interface Collected {
  type: "collected";
  /**
   * The seat that took the pile.
   */
  seat: Seat;
  /**
   * The centre place that the pile was taken from, 0 or 1.
   */
  centre: Place;
}
/**
 * An event: the next round was dealt. This is the last event of the command that finished the previous round.
 */
export interface Dealt {
  type: "dealt";
  /**
   * The number of the new round.
   */
  round: Count;
  /**
   * Each seat's cards after the deal, indexed by seat.
   *
   * @minItems 2
   * @maxItems 2
   */
  sides: [Side, Side];
  /**
   * Whether the layouts are hands that only their owners see, as in the game Speed.
   */
  private_hands: boolean;
}
/**
 * An event: a seat resigned or forfeited the match. This is the first event of a `Resign` command.
 */
export interface Resigned {
  type: "resigned";
  /**
   * The seat that lost.
   */
  seat: Seat;
  /**
   * Whether the host ended the match because the player had stalled or left.
   */
  forfeit: boolean;
}
/**
 * An event: the match ended. This is the last event of a match.
 */
export interface MatchEnded {
  type: "match_ended";
  /**
   * Who won the match, and why.
   */
  outcome: Outcome;
}
/**
 * The reason why a command was not accepted.
 */
export interface Refusal {
  type: "refusal";
  /**
   * The reason as a stable code, for a program to act on.
   */
  code: RefusalCode;
  /**
   * The reason as a sentence. Show it only to the player who sent the command, because it may name a card in that player's hand. The wording may change between releases.
   */
  message: string;
  /**
   * The details of the refusal as data. They are ignored when refusals are compared.
   */
  facts?: Facts | null;
}
/**
 * The details of a refusal as data, for a front end that writes its own messages. They never include a hidden card.
 */
export interface Facts {
  /**
   * The refusal code, followed by a dot and a sub-case if the code has several, as in `wrong_phase.slap`. Add the prefix `refusal.` to get the key of the message template. See the list of values.
   */
  case: string;
  /**
   * The card that could not be played or moved, if the seat can see it.
   */
  card?: Card;
  /**
   * The top card of the centre pile that the seat tried to play on.
   */
  on?: Card;
  /**
   * The ranks that would fit on the centre pile.
   *
   * @minItems 0
   * @maxItems 14
   */
  ranks?: ("A" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "T" | "J" | "Q" | "K" | "X")[];
  /**
   * The colour that would fit on the centre pile, if only one colour would.
   */
  colour?: "black" | "red";
  /**
   * For a play, the centre place that was played to. For a call of "spit", the place that the seat must flip onto.
   */
  centre?: Place;
  /**
   * The highest valid pile index, for a move to a pile that does not exist.
   */
  last_pile?: PileNumber;
  /**
   * For `not_your_seat`, the seat that the command was for. For `not_your_choice`, the seat that may slap.
   */
  seat?: Seat;
}
/**
 * The first line of a record (a saved match).
 */
export interface RecordHeader {
  type: "spitcore_match";
  /**
   * The version of the record's format.
   */
  format: number;
  /**
   * The revision of the rules when the match began.
   */
  revision: number;
  /**
   * The secret number that determines every shuffle.
   */
  seed?: string;
  /**
   * The name of each seat's player, or `null` if it is unknown.
   *
   * @minItems 2
   * @maxItems 2
   */
  names?: [string | null, string | null];
  /**
   * Free-form metadata about the match, as strings.
   */
  tags?: {
    [k: string]: string;
  };
  /**
   * The `match_started` event, and any other events before the first command.
   */
  events: RecordLine;
}
/**
 * The events of one accepted command, with its time.
 */
export interface TimedLine {
  /**
   * Seconds since the match began, excluding pauses.
   */
  time: number;
  /**
   * The events of one accepted command.
   */
  events: RecordLine;
}
/**
 * A message in which a client sends a command for its seat to the host.
 */
export interface CommandMessage {
  type: "command";
  /**
   * Any integer of up to 128 bits. The host echoes it in its answer to the command.
   */
  id: number;
  /**
   * The version of the match that the player saw when giving the command. The host uses it to tell a command that lost a race from an illegal one.
   */
  seen_version: Count;
  /**
   * The command to apply.
   */
  command: Command;
  /**
   * A string of up to 64 characters that identifies the client, even after it reconnects.
   */
  key?: string | null;
  /**
   * A number that increases with each new command from the same `key`. With `key` and `sequence` a command is idempotent: it takes effect once, however often it is sent.
   */
  sequence?: number | null;
  /**
   * The `match_key` of the match that the command is for. The host of any other match drops the command. Equality ignores this field.
   */
  match_key?: string | null;
}
/**
 * A message in which a client sets the options for its connection.
 */
export interface Hello {
  type: "hello";
  /**
   * Whether to leave the view out of later updates, which makes them smaller.
   */
  events_only?: boolean;
  /**
   * The heartbeat timeout in seconds, from 1 to 3,600, or `null` for no heartbeats. The host sends three heartbeats in each such period. If it receives nothing for a whole period, the connection counts as away until its next message.
   */
  silence?: number | null;
  /**
   * The `stream_key` of the updates that the client is following. If it is out of date, the host answers as if the connection had just joined. Equality ignores this field.
   */
  stream_key?: string | null;
}
/**
 * A heartbeat message from the host, or a client's answer to one.
 */
export interface Beat {
  type: "beat";
}
/**
 * A message from the host with the state of the match, as one seat or a spectator may see it.
 */
export interface Update {
  type: "update";
  /**
   * The events of one command, with hidden cards removed. Empty if no command was applied.
   *
   * @minItems 0
   * @maxItems 32
   */
  events: Event[];
  /**
   * The answer to a command that this connection sent, or `null` if the update answers none.
   */
  reply: Reply | null;
  /**
   * Whether each seat is connected. A bot always counts as connected.
   *
   * @minItems 2
   * @maxItems 2
   */
  present: [boolean, boolean];
  /**
   * The seconds until the cards are flipped, or `null` if no countdown is running. During the countdown the view still lists the second call of "spit" as legal.
   */
  flip_in: number | null;
  /**
   * The version of the match after the update's events.
   */
  version: Count;
  /**
   * A counter that increases with each broadcast to all connections. An update is stale if its number is lower than that of an earlier one with the same `stream_key`.
   */
  number: Count;
  /**
   * The seconds until each seat forfeits. An entry is `null` if no clock is running against that seat, or if showing it would reveal something about a hidden hand.
   *
   * @minItems 2
   * @maxItems 2
   */
  clocks: [number | null, number | null];
  /**
   * Whether the match is waiting for a player to join. Commands are refused meanwhile.
   */
  waiting: boolean;
  /**
   * Whether the match is paused. Commands are refused meanwhile, and no clock runs.
   */
  paused: boolean;
  /**
   * The receiver's moves that lead towards a new card or a play. Use them for hints.
   *
   * @minItems 0
   * @maxItems 128
   */
  useful_moves: Move[];
  /**
   * For each centre place, the seat that took its pile after the last round, or `null`.
   *
   * @minItems 2
   * @maxItems 2
   */
  taken_by: [Seat | null, Seat | null];
  /**
   * The receiver's whole view. With `events_only`, it is sent only on joining and in answer to a `hello`.
   */
  view?: View;
  /**
   * The seat that the update is for; `null` for a spectator.
   */
  seat?: Seat | null;
  /**
   * The seconds until play resumes after a pause, or `null` if that countdown is not running.
   */
  resume_in?: number | null;
  /**
   * How many cards each seat had left to play when the last round ended; `null` until one has.
   */
  unplayed?: [Count, Count] | null;
  /**
   * The seat that slapped at the end of the last round, or `null` if neither has.
   */
  slapped_by?: Seat | null;
  /**
   * A string that identifies the match. It is sent only when a connection joins.
   */
  match_key?: string;
  /**
   * Whether the rules have hands, moves, a slap or points. Sent only when a connection joins.
   */
  traits?: Traits;
  /**
   * Which cards may be played on which. It maps a centre card's rank letter to the ranks that fit on it, and its suit letter to the suits that do, as in `{"7": "68", "h": "cdhs"}`. It is sent only when a connection joins.
   */
  fits?: {
    [k: string]: string;
  };
  /**
   * A string that identifies this run of the host and the receiver's seat. It changes when the host restarts, so a client can ignore late updates from before. Equality ignores this field.
   */
  stream_key?: string;
  /**
   * Which cards may be moved where within a layout. It maps a top card's rank letter, or `-` for a space, to the ranks that may be moved there, as in `{"7": "7"}`. A destination that accepts nothing has no key. It is sent only when a connection joins.
   */
  moves?: {
    [k: string]: string;
  };
  /**
   * The seat that is in the endgame, or `null` if neither is.
   */
  endgame?: Seat;
}
/**
 * The host's answer to a command. It is part of an update that only the sender receives.
 */
export interface Reply {
  /**
   * The `id` of the message that carried the command.
   */
  id: number;
  /**
   * Why the command was refused; `null` if it was accepted.
   */
  refusal: Refusal | null;
  /**
   * The `key` of the message that carried the command.
   */
  key?: string | null;
}
/**
 * The features of a match that a front end needs to know, with house rules taken into account.
 */
export interface Traits {
  /**
   * Whether each layout is a hand that is refilled from a draw pile, as in the game Speed.
   */
  has_hands: boolean;
  /**
   * Whether each hand is visible only to its owner.
   */
  hides_hands: boolean;
  /**
   * Whether cards may be moved within a layout.
   */
  has_moves: boolean;
  /**
   * Whether the seats take the centre piles after a round and keep their cards for the next round. If false, every round is a fresh deal of the whole deck.
   */
  has_slap: boolean;
  /**
   * Whether a space (an empty pile) is refilled at once with a face-up spit card.
   */
  refills_from_spit: boolean;
  /**
   * Whether a seat with no face-down spit cards left flips a top card of its row instead. The seat names that card when it calls "spit".
   */
  flips_from_row: boolean;
  /**
   * The score that wins the match, or 0 if the match has no points.
   */
  points_to_win: Count;
  /**
   * Whether points count the rounds won, instead of the cards left in the loser's hand.
   */
  counts_rounds: boolean;
  /**
   * Whether either seat may slap during play whenever the two centre cards have the same rank, as in Stress. The other seat then takes both piles.
   */
  slaps_pairs?: boolean;
}
/**
 * An error message from the host, about a message that was never checked against the rules.
 */
export interface Error {
  type: "error";
  /**
   * One of the error codes, or a code that your server defines.
   */
  code: string;
  /**
   * A description of the error, in English.
   */
  message: string;
  /**
   * The `id` of the rejected command; `null` if the message was not a command.
   */
  id?: number | null;
  /**
   * The `key` of the rejected command, if it had one.
   */
  key?: string | null;
  /**
   * The `stream_key` of the connection's updates, if the host rejected a well-formed command. Equality ignores this field.
   */
  stream_key?: string;
  /**
   * Whether the code is `paused` only because of the countdown that ends the pause.
   */
  resuming?: boolean;
}
/**
 * The description of a rule set (a variant of the game), for building a menu or a help page.
 */
export interface RuleSet {
  type: "rule_set";
  /**
   * The rule set's name in code, as passed to `Rules.named`.
   */
  name: "classic" | "four_piles" | "large_pile" | "four_card_row" | "speed" | "japanese_speed" | "stress";
  /**
   * The rule set's name as shown to players.
   */
  title: string;
  /**
   * A one-sentence summary of the rule set for players.
   */
  description: string;
  /**
   * The house rules that this rule set accepts, each with its default and range in this rule set.
   *
   * @minItems 0
   * @maxItems 64
   */
  house_rules: HouseRule[];
}
/**
 * The description of a house rule (an optional setting), for building a menu or a help page.
 */
export interface HouseRule {
  /**
   * The rule's name in code, both as a keyword argument and as an attribute of `Rules`.
   */
  name: string;
  /**
   * The rule's name as shown to players.
   */
  label: string;
  /**
   * An explanation of the rule for players.
   */
  description: string;
  /**
   * The type of the rule's value: a boolean, an integer or a list of pile sizes.
   */
  kind: "flag" | "number" | "sizes";
  /**
   * The default value.
   */
  usual: boolean | Count | Count[];
  /**
   * The minimum value or, for a list of pile sizes, the minimum number of piles.
   */
  least: Count;
  /**
   * The maximum value or, for a list of pile sizes, the maximum number of piles.
   */
  most: Count;
  /**
   * The name of another house rule that must be on before this rule can be turned on, if any.
   */
  needs: string | null;
}
