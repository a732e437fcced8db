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
    counts = {"match": rules.traits.points_to_win, "time": time_limit}
    return {
        book.fill(f"heading.{topic}"): book.join(
            "paragraph", [book.fill(f"help.{key}", count=counts.get(topic)) for key in keys]
        )
        for topic, sentences in _topics(rules, time_limit).items()
        if (keys := [key for key, applies in sentences.items() if applies])
    }


def _topics(rules: Rules, time_limit: float | None) -> dict[str, dict[str, object]]:
    """Returns each topic's template keys, each with a value that is true if the key applies."""
    traits = rules.traits
    layout = "hand" if traits.has_hands else "row" if traits.refills_from_spit else "piles"
    counts_cards = traits.points_to_win and not traits.counts_rounds
    return {
        "start": {
            "start": True,
            "stack_before_flip": rules.stack_before_flip,
            "flip_from_row": traits.flips_from_row,
        },
        "play": {
            f"play.{layout}": True,
            "ace.wraps" if rules.ace_wraps else "ace.low": True,
            "equal_ranks": rules.equal_ranks,
            "jokers": rules.jokers,
            "alternate_colours": rules.alternate_colours,
        },
        "move": {"move": traits.has_moves, "stack_matches": rules.stack_matches},
        "round": {f"round.{layout}": True},
        "slap": {"slap.winner" if rules.winner_chooses else "slap": traits.has_slap},
        "score": {
            "score.held": not traits.points_to_win,
            "score.rounds": traits.counts_rounds,
            "score.cards": counts_cards,
            "score_draw_pile": rules.score_draw_pile,
        },
        "match": {
            "match.one": traits.points_to_win == 1,
            "match.points": traits.points_to_win > 1,
            "match.no_cards": traits.has_slap,
        },
        "time": {"time": time_limit},
    }


def _describe_setting(book: Phrasebook, name: str, value: object) -> str:
    label = book.fill(f"setting.{name}")
    if isinstance(value, bool):
        return label if value else book.fill("setting.off", setting=label)
    shown = " ".join(map(str, value)) if isinstance(value, tuple) else value
    return book.fill("setting.number", setting=label, count=shown)
