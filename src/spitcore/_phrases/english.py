"""The English templates of all text for players.

The keys are public, and docs/guides/words.md explains them.
"""

from collections.abc import Mapping
from types import MappingProxyType

from spitcore._model.cards import CARD_NAMES, DECK
from spitcore._model.house_rules import HOUSE_RULES, MAX_HAND_AND_DRAW
from spitcore._model.rules import Rules

_FRAGMENTS = {
    **{f"rank.{CARD_NAMES[card][0]}": card.face[:-1] for card in DECK},
    **{f"suit.{CARD_NAMES[card][1]}": card.face[-1] for card in DECK},
    "card": "{rank}{suit}",
    "joker.red": "red joker",
    "joker.black": "black joker",
    "the_card": "the {card}",
    **{f"any.{rank}": f"a {rank}" for rank in "2345679"},
    "any.8": "an 8",
    "any.T": "a 10",
    "any.J": "a jack",
    "any.Q": "a queen",
    "any.K": "a king",
    "any.A": "an ace",
    "any.X": "a joker",
    "cards": "{count} cards",
    "cards.one": "{count} card",
    "name": "{name}",
    "seat.reader": "you",
    "seat.opponent": "your opponent",
    "seat.A": "the first player",
    "seat.B": "the second player",
    "centre.0": "the left pile",
    "centre.1": "the right pile",
    "centre.smaller": "the smaller pile",
    "centre.larger": "the larger pile",
    "centre.only": "the centre pile",
    "centre.empty": "the empty place",
    "join.list": "{first}, {second}",
    "join.or": "{first} or {second}",
    "join.sentences": "{first}. {second}",
    "join.paragraph": "{first} {second}",
    "game": "{game} ({setting})",
    "setting.off": "{setting}: no",
    "setting.number": "{setting}: {count}",
    **{f"game.{name}": rule_set.title for name, rule_set in Rules.SETS.items()},
    **{f"setting.{name}": rule.label for name, rule in HOUSE_RULES.items()},
}

_COMMANDS = {
    "place.0": "left",
    "place.1": "right",
    "command.spit": "Spit",
    "command.spit.centre": "Spit {place}",
    "command.spit.card": "Spit {card}",
    "command.play": "Play {card} {place}",
    "command.move": "Move {card} to pile #{to}",
    "command.slap": "Slap {place}",
    "command.resign": "Resign",
    "command.resign.forfeit": "Forfeit",
}

_EVENTS = {
    "match_started": "A match of {game} starts",
    "called": "{Seat} calls spit",
    "called.you": "You call spit",
    "called.centre": "{Seat} calls spit and chooses {centre}",
    "called.centre.you": "You call spit and choose {centre}",
    "called.card": "You call spit and will flip {card}",
    "flipped": "{Seat} flips {card}",
    "flipped.you": "You flip {card}",
    "play_opened": "Play is open",
    "played": "{Seat} plays {card}",
    "played.you": "You play {card}",
    "moved": "{Seat} moves {card}",
    "moved.you": "You move {card}",
    "revealed": "{Seat} turns up {card}",
    "revealed.you": "You turn up {card}",
    "refilled": "{Seat} fills a space with {card}",
    "refilled.you": "You fill a space with {card}",
    "drawn": "{Seat} draws {card}",
    "drawn.you": "You draw {card}",
    "drawn.hidden": "{Seat} draws a card",
    "blocked": "Nobody can play",
    "reshuffled": "{Seat} shuffles {cards} from the centre to make new spit cards",
    "reshuffled.you": "You shuffle {cards} from the centre to make new spit cards",
    "slapped": "{Seat} slaps {centre}",
    "slapped.you": "You slap {centre}",
    "slapped.pair": "{Seat} slaps the pair",
    "slapped.pair.you": "You slap the pair",
    "picked_up": "{Seat} takes both piles",
    "picked_up.you": "You take both piles",
    "collected": "{Seat} takes {centre}",
    "collected.you": "You take {centre}",
    "dealt": "Round {round} is dealt",
    "resigned": "{Seat} resigns",
    "resigned.you": "You resign",
    "resigned.forfeit": "{Seat} forfeits",
    "resigned.forfeit.you": "You forfeit",
}

_RESULTS = {
    "round.layout_empty": "{Seat} wins round {round}",
    "round.layout_empty.you": "You win round {round}",
    "round.scored": "{Seat} wins round {round} and scores {count}",
    "round.scored.you": "You win round {round} and score {count}",
    "round.blocked": "Round {round} ends with no winner: nobody can play",
    "round.void": "Round {round} is void: nobody could win it",
    "round.void.no_fit": "Round {round} is void: no card in either hand fitted any centre card",
    "round.void.last_flip": "Round {round} is void: both players flipped their last card at once",
    "summary.unplayed": "{Seat} had {cards} left to play",
    "summary.unplayed.draw": "{Seat} had {cards} in hand, and {count} more to draw",
    "summary.no_slap": "With one centre pile, there is no slap",
    "summary.taken": "{Seat} takes {cards} and now holds {count}",
    "summary.taken.you": "You take {cards} and now hold {count}",
    "outcome.out_of_cards": "{Seat} wins the match, with no cards left",
    "outcome.out_of_cards.you": "You win the match, with no cards left",
    "outcome.target_score": "{Seat} wins the match on points",
    "outcome.target_score.you": "You win the match on points",
    "outcome.rounds_won": "{Seat} wins the match on rounds",
    "outcome.rounds_won.you": "You win the match on rounds",
    "outcome.resigned": "{Seat} wins the match: {other} resigned",
    "outcome.resigned.you": "You win the match: {other} resigned",
    "outcome.forfeit": "{Seat} wins the match: {other} forfeited",
    "outcome.forfeit.you": "You win the match: {other} forfeited",
}

_STATUSES = {
    "connecting": "Connecting…",
    "waiting": "Waiting for the second player…",
    "paused": "Paused",
    "countdown": "Get ready…",
    "call": "Ready? Call spit",
    "call.blocked": "Nobody can play: call spit",
    "move_or_call": "You may move cards before you call spit",
    "choose_pile": "Only you flip: choose a centre pile",
    "choose_card": "Choose a card to flip",
    "called": "Waiting for your opponent to call…",
    "called.card": "You will flip {card} when your opponent calls…",
    "play": "Play a card",
    "move": "No card fits: move one",
    "stuck": "You are stuck: watch the centre",
    "slap_pair": "A pair: slap it!",
    "slap": "Slap a pile!",
    "slap.smaller": "Slap the smaller pile!",
    "slap.empty": "Slap the empty place!",
    "await_slap": "Your opponent chooses a pile…",
    "watching": "You are watching",
    "over": "The match is over",
}

_ENDGAME = {
    "endgame": "Endgame: {seat} has no spit cards, so there is one centre pile",
    "endgame.you": "Endgame: you have no spit cards, so there is one centre pile",
    "endgame.stakes": "If {seat} wins this round, that wins the match",
    "endgame.stakes.you": (
        "Win this round to win the match. Lose it, and you take the pile, if they have cards left"
    ),
    "endgame.stakes.other": "Losing this round loses the match. Win it, and they take the pile",
    "endgame.decisive": "Whoever wins this round wins the match",
}

_REFUSALS = {
    "match_over": "The match is over",
    "wrong_phase.spit": "Wait for the flip, which follows both players' calls",
    "wrong_phase.play": "Play is open: a player can still act",
    "wrong_phase.slap": "The round is over: a pile must be slapped",
    "wrong_phase.before_flip": "Too soon: that came before the flip",
    "wrong_phase.before_round_end": "Too soon: that came before the round ended",
    "wrong_phase.before_pair": "Too soon: that came before there was a pair",
    "wrong_phase.no_pair": "There is no pair to slap: the centre cards must have the same rank",
    "not_your_seat": "Those are not your cards",
    "not_your_seat.watching": "You are only watching",
    "already_called": "You have already called",
    "wrong_centre": "Your place in this round is {centre}",
    "no_such_centre": "There is no such centre pile",
    "empty_centre": "There is no pile there to play on",
    "card_not_available": "That card is not on top of one of your piles",
    "card_not_available.hand": "That card is not in your hand",
    "does_not_fit": "{Card} does not fit on {on}: it takes {ranks}",
    "does_not_fit.red": "{Card} does not fit on {on}: it takes {ranks}, in red",
    "does_not_fit.black": "{Card} does not fit on {on}: it takes {ranks}, in black",
    "does_not_fit.joker.red": "{Card} does not fit on {on}: it takes any red card",
    "does_not_fit.joker.black": "{Card} does not fit on {on}: it takes any black card",
    "no_such_pile": "There is no such pile",
    "cannot_move_there": "{Card} cannot be moved, only played",
    "cannot_move_there.space": "{Card} can only move into a space",
    "cannot_move_there.rank": "{Card} can only move onto another card of its rank",
    "cannot_move_there.space.rank": (
        "{Card} can only move into a space or onto another card of its rank"
    ),
    "not_your_choice": "{Seat} has fewer layout cards left, and so chooses a pile",
    "too_late": "Too late: the table changed before that arrived",
    "too_many_commands": "Too many commands at once: slow down",
    "too_many_commands.moves": "Too many moves that gain nothing: play, or turn up a card",
    "cannot_name_card": "You have no card to choose for this flip: just call spit",
}

_ERRORS = {
    "error.waiting": "Wait for the other player to join",
    "error.paused": "The match is paused",
    "error.paused.countdown": "Wait for the countdown",
    "error.dropped": "That went astray: the table shows how things stand",
    "rules.bounds": "{setting}: choose from {least} to {most}",
    "rules.sizes": "{setting}: give from {least} to {most} numbers",
    "rules.empty_pile": "{setting}: give a whole number for each pile, from 1 up",
    "rules.hand_and_draw": (
        f"{{setting}}: choose {{most}} at most, because a hand and its draw pile hold up to "
        f"{MAX_HAND_AND_DRAW} cards together"
    ),
    "rules.layout": "{setting}: they may add up to {most} at most",
    "rules.needs": '{setting}: this needs "{needs}" too',
    "rules.points": "{setting}: this takes the place of points, so leave those as they were",
    "rules.twice": "{setting}: this is given twice",
    "rules.not_taken": "{setting}: this game has no such rule",
}

_LOBBY = {
    "seat.A": "Player 1",
    "seat.B": "Player 2",
    "bot.easy": "Easy bot",
    "bot.medium": "Medium bot",
    "bot.hard": "Hard bot",
    "bot.adaptive": "Bot",
    "called_off": "The match was called off before the first flip, so nobody lost",
    "statistics.points": "Points",
    "statistics.rounds": "Rounds won",
    "statistics.plays": "Cards played",
    "statistics.rate": "Cards a minute",
    "statistics.run": "Longest run",
    "statistics.slaps": "Slaps won",
    "no_such_match": "That match was called off, or is not on this server",
    "no_such_match.saved": "This browser no longer has that match",
    "bad_token": "That seat belongs to somebody else",
    "full.match": "This match has no room for another connection",
    "full.server": "The server is full: try again later",
    "store_failed": "The server could not read or save the match",
    "too_fast": "Too many messages: slow down",
    "timed_out": "The connection timed out",
    "left": "You have left the match",
    "closing": "The server is shutting down",
}

_HEADINGS = {
    "start": "Starting",
    "play": "Playing",
    "move": "Moving",
    "round": "Winning a round",
    "spit_cards": "When spit cards run out",
    "slap": "The slap",
    "endgame": "The endgame",
    "score": "The score",
    "match": "Winning the match",
    "deal": "The deal",
    "time": "The time limit",
}

_ON_THE_CENTRE = "on a centre card that is one rank higher or lower."
_FEWER_CARDS_CHOOSES = (
    "the player with fewer cards left to play chooses. In a tie, the first to slap a pile takes it."
)
_HELP = {
    "start": (
        "Both players call spit, and cards are flipped into the centre. Then it is a race, with no "
        "turns. When nobody can play, call again."
    ),
    "spit_cards": "Each flip uses one of your spit cards, which lie face down beside the centre.",
    "play.piles": f"Play the top of one of your piles {_ON_THE_CENTRE} The next is turned up.",
    "play.piles.face_up": f"Play the top of one of your piles {_ON_THE_CENTRE}",
    "play.row": f"Play a card from your row {_ON_THE_CENTRE} Your spit cards refill the row.",
    "play.hand": f"Play a card from your hand {_ON_THE_CENTRE} Your draw pile refills the hand.",
    "play.hand.no_draw": f"Play a card from your hand {_ON_THE_CENTRE}",
    "ace.wraps": "The ace lies between the king and the 2, and goes with both.",
    "ace.low": "The ace is low: it goes with the 2, and not with the king.",
    "pair": (
        "If the two centre cards have the same rank, be first to slap either. Your opponent "
        "shuffles both piles into their spit cards, and you both call again."
    ),
    "move": "You may move a top card into an empty space of your own.",
    "round.piles": "The first to empty their piles wins the round.",
    "round.row": "The first with no row and no spit cards left wins the round.",
    "round.hand": "The first to empty their hand and draw pile wins the round.",
    "round.hand.no_draw": "The first to empty their hand wins the round.",
    "choose_centre": (
        "If only one player has spit cards left and there are two centre piles, that player "
        "chooses a pile, and flips onto it for the rest of the round."
    ),
    "no_winner": "If nobody can play and nobody has spit cards, the round ends with no winner.",
    "reshuffle": (
        "If nobody can play and nobody has spit cards, each player shuffles one centre pile to "
        "make new spit cards."
    ),
    "void_no_fit": (
        "But if no card in either hand fits any card in the centre, the round is void, and the "
        "cards are dealt again."
    ),
    "flip_from_row": "With no spit cards left, you choose a card of your row to flip.",
    "void_last_flip": (
        "If both players flip their last card at once, the round is void, and the cards are dealt "
        "again."
    ),
    "slap": (
        "Between rounds, if there are two centre piles, be first to slap the smaller. You take the "
        "pile that you slap and your opponent takes the other, whoever won the round."
    ),
    "slap.blocked": (
        "When a round ends with no winner, be first to slap the smaller centre pile. You take the "
        "pile that you slap, and your opponent takes the other."
    ),
    "slap.winner": (
        "Between rounds, if there are two centre piles, the winner chooses one, and does best with "
        "the smaller. The loser takes the other."
    ),
    "nobody_won_chooses": f"If nobody won, {_FEWER_CARDS_CHOOSES}",
    "slap.winner.blocked": (
        "When a round ends with no winner, each player takes a centre pile. The smaller is better, "
        f"and {_FEWER_CARDS_CHOOSES}"
    ),
    "endgame": (
        "If you start a round with {count} cards or fewer, you have no spit cards. Only your "
        "opponent flips, so there is one centre pile. Win that round, and you win the match."
    ),
    "endgame_lost": (
        "If your opponent wins it with no spit cards left, they win the match. If they win it and "
        "the match goes on, there is no slap: you take the pile."
    ),
    "endgame_blocked": "If nobody wins it, whoever gets the empty place takes no cards.",
    "endgame_pair": "Slapping a pair when you have no spit cards left starts the endgame too.",
    "endgame_theirs": (
        "The same goes for your opponent: if they start with {count} cards or fewer, only you "
        "flip, and you lose the match if they win the round."
    ),
    "score.held": "The score is the cards that you hold: the fewer, the better.",
    "score.rounds": "The score is the number of rounds that you have won.",
    "score.cards": "A round's winner scores a point for each card left in the other hand.",
    "match.one": "The first point wins the match.",
    "match.one.rounds": "The first to win a round wins the match.",
    "match.points": "The first to {count} points wins the match.",
    "match.points.rounds": "The first to win {count} rounds wins the match.",
    "match.no_cards": (
        "You win the match by running out of cards in a round that has only one centre pile."
    ),
    "match.no_cards.row": "Getting rid of every card that you hold wins the match.",
    "hidden_hands": "Only you can see your hand.",
    "time": "If you are away, or hold the match up, for {count} seconds, you lose it.",
    "time.one": "If you are away, or hold the match up, for {count} second, you lose it.",
    **{
        name: HOUSE_RULES[name].description
        for name in (
            *("stack_before_flip", "equal_ranks", "alternate_colours"),
            *("stack_matches", "score_draw_pile", "jokers", "split_colours", "open_hands"),
        )
    },
}

ENGLISH: Mapping[str, str] = MappingProxyType(
    _FRAGMENTS
    | _COMMANDS
    | _EVENTS
    | _RESULTS
    | {f"status.{key}": text for key, text in _STATUSES.items()}
    | _ENDGAME
    | {f"refusal.{case}": text for case, text in _REFUSALS.items()}
    | _ERRORS
    | {f"lobby.{key}": text for key, text in _LOBBY.items()}
    | {f"heading.{topic}": text for topic, text in _HEADINGS.items()}
    | {f"help.{key}": text for key, text in _HELP.items()}
)
