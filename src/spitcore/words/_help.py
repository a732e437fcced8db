"""Builds the title and the help text for a set of rules."""

from spitcore._model.rules import Rules, changed_house_rules
from spitcore._phrases.phrasebook import Phrasebook


def title(book: Phrasebook, rules: Rules) -> str:
    """Returns the name of the rule set, followed by each house rule that is not at its default."""
    game = book.fill(f"game.{rules.name}")
    changed = [
        _describe_setting(book, name, value) for name, value in changed_house_rules(rules).items()
    ]
    return book.fill("game", game=game, setting=book.join("list", changed)) if changed else game


def paragraphs(book: Phrasebook, rules: Rules, time_limit: float | None) -> dict[str, str]:
    """Returns the help text as a mapping from each heading to its paragraph."""
    counts = {"match": rules.traits.points_to_win, "endgame": sum(rules.piles), "time": time_limit}
    return {
        book.fill(f"heading.{topic}"): book.join(
            "paragraph", [book.fill(key, count=counts.get(topic)) for key in keys]
        )
        for topic, sentences in _topics(rules, time_limit).items()
        if (keys := [f"help.{name}" for name, applies in sentences.items() if applies])
    }


def _topics(rules: Rules, time_limit: float | None) -> dict[str, dict[str, object]]:
    """Returns each topic's template keys, each with a value that is true if the key applies.

    What a beginner needs in order to start comes first.
    """
    traits = rules.traits
    layout = "hand" if traits.has_hands else "row" if traits.refills_from_spit else "piles"
    if traits.has_hands and not rules.draw_size:
        layout += ".no_draw"
    is_all_face_up = layout == "piles" and max(rules.piles) == 1
    is_one_round = traits.counts_rounds and traits.points_to_win == 1
    # If a won round always ends the match, only a blocked round is followed by a slap.
    piles_follow_a_win = traits.has_slap and not (traits.refills_from_spit or is_one_round)
    slap = "slap.winner" if rules.winner_chooses else "slap"
    target = "match.one" if traits.points_to_win == 1 else "match.points"
    no_cards = "match.no_cards.row" if traits.refills_from_spit else "match.no_cards"
    return {
        "start": {
            "start": True,
            "spit_cards": True,
            "stack_before_flip": rules.stack_before_flip,
        },
        "play": {
            "play.piles.face_up" if is_all_face_up else f"play.{layout}": True,
            "ace.wraps" if rules.ace_wraps else "ace.low": True,
            "equal_ranks": rules.equal_ranks,
            "jokers": rules.jokers,
            "alternate_colours": rules.alternate_colours,
            "pair": traits.slaps_pairs,
        },
        "move": {"move": traits.has_moves, "stack_matches": rules.stack_matches},
        "round": {f"round.{layout}": True},
        "slap": {
            slap if piles_follow_a_win else f"{slap}.blocked": traits.has_slap,
            "nobody_won_chooses": piles_follow_a_win and rules.winner_chooses,
        },
        "score": {
            "score.held": not traits.points_to_win,
            "score.rounds": traits.counts_rounds,
            "score.cards": traits.points_to_win and not traits.counts_rounds,
            "score_draw_pile": rules.score_draw_pile and rules.draw_size,
        },
        "match": {
            f"{target}.rounds" if traits.counts_rounds else target: traits.points_to_win,
            no_cards: traits.has_slap and not is_one_round,
        },
        "spit_cards": {
            "choose_centre": traits.has_slap,
            "no_winner": traits.has_slap,
            "reshuffle": traits.has_hands,
            # With no draw piles, some card in a hand always fits on some card in the centre.
            "void_no_fit": traits.has_hands and rules.draw_size,
            "flip_from_row": traits.flips_from_row,
            "void_last_flip": traits.flips_from_row,
        },
        "endgame": {
            "endgame": traits.has_slap,
            "endgame_lost": piles_follow_a_win,
            "endgame_blocked": traits.has_slap,
            "endgame_theirs": traits.has_slap,
            "endgame_pair": traits.slaps_pairs,
        },
        "deal": {
            "split_colours": rules.split_colours,
            "hidden_hands": traits.hides_hands,
            "open_hands": rules.open_hands,
        },
        "time": {"time": time_limit},
    }


def _describe_setting(book: Phrasebook, name: str, value: object) -> str:
    label = book.fill(f"setting.{name}")
    if isinstance(value, bool):
        return label if value else book.fill("setting.off", setting=label)
    shown = " ".join(map(str, value)) if isinstance(value, tuple) else value
    return book.fill("setting.number", setting=label, count=shown)
