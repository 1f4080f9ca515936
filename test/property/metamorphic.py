"""Generates, from each seed, a bug and its fixed twin under the same random transformations that keep their meaning.

A seed picks a pair, a home for its state, and two or three runners, each around the one before. The twin must
get no finding, and nothing may crash. The bug must keep its check if all its runners are transparent.
To repeat one seed alone: --first-seed SEED --seeds 1.
"""

import argparse
import itertools
import random
import re
from dataclasses import dataclass
from pathlib import Path

import batches
from batches import Case
from metamorphic_parts import C_RUNNERS, CXX_PRELUDE, CXX_RUNNERS, HOMES, PAIRS, PRELUDE, RUNNERS, VARIABLES, Key

# Seeds to a file. More would let programs use up each other's steps.
BATCH = 200
PRELUDES = {".c": PRELUDE, ".cpp": CXX_PRELUDE + PRELUDE}
START = "$context = given_context; $queue = given_queue; $n = given_n;"


@dataclass
class Wrapped:
    runner: str
    steps: list


class Plan:
    """The choices of a seed."""

    def __init__(self, seed):
        dice = random.Random(seed)
        self.seed, self.pair = seed, dice.choice(list(PAIRS))
        check, self.steps = PAIRS[self.pair]
        self.check = f"opencl-{check}"
        # Left to chance, few programs would be transparent throughout, and few would be C.
        plain = dice.random() < 0.3
        pool = [name for name, runner in dice.choice([C_RUNNERS, RUNNERS]).items() if runner.transparent or not plain]
        self.home = dice.choice(list(HOMES))
        self.runners = dice.choices(pool, k=dice.choice([2, 3]))
        self.suffix = ".cpp" if CXX_RUNNERS.keys() & self.runners else ".c"
        self.transparent = all(RUNNERS[name].transparent for name in self.runners)

        key = next(index for index, step in enumerate(self.steps) if isinstance(step, Key))
        focus = dice.choice([key, key, dice.randrange(len(self.steps))])
        self.layers = []
        for name in self.runners:
            focus = self.wrap(name, focus, dice)

    def wrap(self, name, focus, dice):
        """Puts a runner around the step at `focus`, alone or not. Returns the place of what now holds that step."""
        first = dice.choice([focus, dice.randint(0, focus)])
        end = dice.choice([focus, dice.randrange(focus, len(self.steps))]) + 1
        chosen, apart = self.steps[first:end], end - first > 1 and dice.random() < 0.3
        wrapped = [Wrapped(name, [step]) for step in chosen] if apart else [Wrapped(name, chosen)]
        self.steps = self.steps[:first] + wrapped + self.steps[end:]
        self.layers.append(f"{name} (around each)" if apart else name)
        return focus if apart else first

    def case(self, fixed):
        title = (f"seed {self.seed}, the {'fixed twin' if fixed else 'bug'} of '{self.pair}' with state in "
                 f"{self.home}, through {' inside '.join(self.layers)}")
        text = Writer(self, fixed).program()
        return Case(title, text) if fixed else Case(title, text, {self.check} if self.transparent else set(), None)


class Writer:
    def __init__(self, plan, fixed):
        self.plan, self.fixed, self.home = plan, fixed, HOMES[plan.home]
        self.top, self.early, self.used = [], [], set()
        self.numbers = itertools.count()

    def steps(self, steps, access):
        return "\n".join(self.step(step, access) for step in steps)

    def step(self, step, access):
        if isinstance(step, Key):
            step = step.fixed if self.fixed else step.bug
        if isinstance(step, str):
            self.used.update(re.findall(r"\$(\w+)", step))
            return re.sub(r"\$(\w+)", lambda match: access.replace("NAME", match[1]), step)
        runner, number = RUNNERS[step.runner], next(self.numbers)

        def fill(text, access):
            # Each BODY is written afresh, so that two copies of it share no label.
            text = text.replace("#", f"@_{number}").replace("TICKET", str(number))
            return re.sub("BODY", lambda _: self.steps(step.steps, access), text)

        self.top.append(fill(runner.top, self.home.far or self.home.access))
        self.early.append(fill(runner.early, access))
        return f"{{\n{fill(runner.use, access)}\n}}"

    def for_each_variable(self, text):
        def repeat(match):
            return " ".join(match[1].replace("TYPE", kind).replace("NAME", name)
                            for name, kind in VARIABLES.items() if name in self.used)
        return re.sub("<(.*)>", repeat, text)

    def program(self):
        start, body = self.step(START, self.home.access), self.steps(self.plan.steps, self.home.access)
        shared = any(self.top)
        parts = [self.for_each_variable(self.home.top), *self.top,
                 "void entry@(cl_context given_context, cl_command_queue given_queue, size_t given_n) {",
                 self.for_each_variable(self.home.begin), self.for_each_variable(self.home.share) if shared else "",
                 start, *self.early, body, self.home.end, "}"]
        lines, depth = [], 0
        for line in filter(None, "\n".join(parts).replace("@", str(self.plan.seed)).splitlines()):
            lines.append("  " * (depth - line.startswith("}")) + line)
            depth += line.count("{") - line.count("}")
        return "\n".join(lines)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where to write the programs")
    parser.add_argument("--seeds", type=int, default=600)
    parser.add_argument("--first-seed", type=int, default=0)
    batches.add_arguments(parser)
    args = parser.parse_args()
    linter = batches.Linter(args.folder, args.crashes)
    seeds, transparent = range(args.first_seed, args.first_seed + args.seeds), 0
    for start in range(0, len(seeds), BATCH):
        plans = [Plan(seed) for seed in seeds[start:start + BATCH]]
        transparent += sum(plan.transparent for plan in plans)
        for (suffix, prelude), fixed in itertools.product(PRELUDES.items(), [True, False]):
            if cases := [plan.case(fixed) for plan in plans if plan.suffix == suffix]:
                linter.judge(linter.driver, f"{'fixed' if fixed else 'bugs'}-{seeds[start]}{suffix}", prelude, cases)
    print(f"{len(seeds)} pairs, {transparent} of them under transparent runners")
    linter.finish(args.show)


if __name__ == "__main__":
    main()
