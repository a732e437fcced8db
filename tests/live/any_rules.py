"""The seeded simulation under random house rules, with clients that a test can watch."""

import contextlib

from spitcore import Game, Rules, RulesError, parse_position
from tests.live.world import World

# A storm is too short to reach these from a deal.
LATE_POSITIONS = [
    "A: Kc; B: Ks; A spit: 2c 3c Qc 8d; centre: 5s | 9s",
    "A: 6h | 7h; A spit: -; B: 8c | 9c; B spit: ...",
]
NEAR_A_PAIR = "A: 7h | 9d | 8c; B: 7d | Kd; centre: 6c | 7s"
ONLY_ROWS_LEFT = "A: 2h | 9d | Jd; B: 2c | 9s | Jc; centre: 5c | 6s"


class WorldWithAnyRules(World):
    def __init__(self, seed, reached, make_client):
        self.first_name = Rules.NAMES[seed % len(Rules.NAMES)]
        super().__init__(seed, reached)
        for person in self.people:
            person.client = make_client(self, person)

    def new_game(self, seed):
        rules = self.choose_rules()
        if rules.traits.has_slap and not rules.traits.refills_from_spit and seed % 3 == 0:
            table = parse_position(self.chance.choice(LATE_POSITIONS), rules)
            return Game.from_table(table, rules, seed=seed)
        if rules.traits.slaps_pairs and seed % 3 == 0:
            return Game.from_table(parse_position(NEAR_A_PAIR, rules), rules, seed=seed)
        if rules.traits.flips_from_row and seed % 3 == 0:
            return Game.from_table(parse_position(ONLY_ROWS_LEFT, rules), rules, seed=seed)
        return Game.new(rules, seed=seed)

    def choose_rules(self):
        name, self.first_name = self.first_name, self.chance.choice(Rules.NAMES)
        rules = Rules.named(name)
        for rule in Rules.SETS[name].house_rules:
            value = {
                "flag": self.chance.random() < (0.8 if rule.needs else 0.5),
                "number": self.chance.randint(rule.least, min(rule.most, 8)),
                "sizes": [self.chance.randint(1, 3) for _ in range(self.chance.randint(3, 6))],
            }[rule.kind]
            with contextlib.suppress(RulesError):
                rules = Rules.named(name, **rules.house_rules | {rule.name: value})
        return rules
