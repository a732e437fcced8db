# /// script
# requires-python = ">=3.11"
# dependencies = ["spitcore[rl]", "sb3-contrib>=2.7", "matplotlib", "rich"]
#
# [tool.uv.sources]
# spitcore = { path = "..", editable = true }
# ///
"""Train MaskablePPO at Spit on a CPU, draw its learning curve, and enter it in a tournament."""

# The agent trains against `GreedyBot` in the Gymnasium environment from `spitcore.pettingzoo`.
# `PolicyBot` then wraps the network as a bot, so that it can play a tournament as in tournament.py.

import argparse
import functools
import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, SupportsFloat

import gymnasium
import torch
from matplotlib.figure import Figure
from rich.progress import Progress
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

from spitcore import OutcomeReason, View
from spitcore.bots import Bot, GreedyBot
from spitcore.pettingzoo import spit_v1
from spitcore.simulation import tournament

ENV_COUNT = 32
CURVE_POINTS = 20

Observation = dict[str, Any]


class CurvePoint(NamedTuple):
    """The fractions of matches won and forfeited since the previous point on the curve."""

    steps: int
    won: float
    forfeited: float


class CardLeadReward(gymnasium.Wrapper[Observation, int, Observation, int]):
    """Adds a small reward for gaining a lead in cards, because the match's own reward is sparse.

    It also appends the last view of each finished match to `final_views`.
    """

    def __init__(self, final_views: list[View]) -> None:
        super().__init__(spit_v1.gym_env(GreedyBot))
        self._final_views, self._lead = final_views, 0

    def step(self, action: int) -> tuple[Observation, SupportsFloat, bool, bool, dict[str, Any]]:
        observation, reward, ended, truncated, info = self.env.step(action)
        view = info["view"]
        ours, theirs = (view.table.sides[seat].card_count for seat in (view.seat, view.seat.other))
        lead = theirs - ours
        gain = lead - self._lead
        self._lead = 0 if ended or truncated else lead
        if ended:
            self._final_views.append(view)
        # Clip the gain, because a slap can change the lead by forty cards, which would outweigh
        # every other reward.
        return observation, float(reward) + 0.1 * max(-3, min(gain, 3)), ended, truncated, info


def train(steps: int, seed: int, folder: Path, bar: Progress) -> list[CurvePoint]:
    """Trains a model, saves it in `folder` before and after, and returns the learning curve."""
    final_views: list[View] = []
    model = MaskablePPO(
        "MultiInputPolicy",
        DummyVecEnv([functools.partial(CardLeadReward, final_views)] * ENV_COUNT),
        learning_rate=lambda progress_remaining: 1e-3 * max(progress_remaining, 0),
        n_steps=256,
        batch_size=1024,
        n_epochs=3,
        gamma=0.9,
        gae_lambda=0.8,
        policy_kwargs={"net_arch": [128, 64]},
        seed=seed,
        device="cpu",
    )
    model.save(folder / "untrained")
    curve: list[CurvePoint] = []
    task = bar.add_task("Training", total=steps)

    def after_step(*_: object) -> bool:
        bar.update(task, completed=model.num_timesteps)
        if final_views and model.num_timesteps >= steps * (len(curve) + 1) / CURVE_POINTS:
            curve.append(point := summarise(final_views, model.num_timesteps))
            bar.print(
                f"{point.steps:,} steps: won {point.won:.0%}, forfeited {point.forfeited:.0%}"
            )
            final_views.clear()
        return True

    model.learn(steps, after_step)
    model.save(folder / "trained")
    return curve


def summarise(final_views: list[View], steps: int) -> CurvePoint:
    losses = [v.outcome.reason for v in final_views if v.outcome and v.outcome.winner is not v.seat]
    forfeits = losses.count(OutcomeReason.FORFEIT)
    return CurvePoint(steps, 1 - len(losses) / len(final_views), forfeits / len(final_views))


def plot_curve(curve: list[CurvePoint], path: Path) -> None:
    figure = Figure(figsize=(6, 3.2), layout="constrained")
    axes = figure.subplots()
    millions = [point.steps / 1e6 for point in curve]
    axes.plot(millions, [100 * point.won for point in curve], label="won")
    axes.plot(millions, [100 * point.forfeited for point in curve], label="forfeited")
    axes.axhline(50, color="grey", linestyle=":")
    axes.set(xlabel="Steps, in millions", ylabel="% of matches against GreedyBot", ylim=(-2, 100))
    axes.legend()
    figure.savefig(path)


@functools.cache
def load_bot(path: Path) -> Bot:
    """Returns a bot that plays with the model saved at `path`.

    The cache makes each worker process load the model once. Reusing the bot is safe, because it
    keeps no state between matches.
    """
    torch.set_num_threads(1)
    policy = MaskablePPO.load(path, device="cpu").policy

    def act(observation: Observation) -> int:
        mask = observation["action_mask"]
        # About half of all steps have one legal action. Skip the network for those, as it is slow.
        if mask.sum() == 1:
            return int(mask.argmax())
        return int(policy.predict(observation, action_masks=mask, deterministic=True)[0])

    return spit_v1.PolicyBot(act)


def evaluate(path: Path, matches: int, seed: int, bar: Progress) -> None:
    """Plays the model saved at `path` against `GreedyBot`, and prints the result."""
    task = bar.add_task(f"The {path.stem} network plays", total=matches)
    # Spawn the workers, because PyTorch's threads do not survive a fork.
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as executor:
        result = tournament(
            functools.partial(load_bot, path),
            GreedyBot,
            matches=matches,
            seed=seed,
            executor=executor,
            progress=lambda done, _total: bar.update(task, completed=done),
        )
    bar.print(f"{path.stem} against GreedyBot: {result}; {result.forfeits} forfeits")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--steps", type=int, default=4_000_000, help="how long to train")
    parser.add_argument("--matches", type=int, default=2000, help="matches per tournament")
    parser.add_argument("--seed", type=int, default=1, help="seeds training and the tournaments")
    parser.add_argument("--out", type=Path, default=Path("training"), help="a folder for results")
    args = parser.parse_args()
    if min(args.steps, args.matches) < 1 or not 0 <= args.seed < 2**32:
        parser.error("--steps and --matches must be at least 1, and --seed from 0 to 2**32 - 1")
    args.out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # More threads do not speed up such a small network.
    with Progress() as bar:
        started_at = time.monotonic()
        plot_curve(train(args.steps, args.seed, args.out, bar), args.out / "curve.png")
        bar.print(f"Trained in {(time.monotonic() - started_at) / 60:.1f} minutes; see {args.out}")
        for name in ("trained", "untrained"):
            evaluate(args.out / f"{name}.zip", args.matches, args.seed, bar)


if __name__ == "__main__":
    main()
