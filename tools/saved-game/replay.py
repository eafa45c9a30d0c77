"""Replays saved games with the package `diplomacy`, and fails if it reaches other positions than the files hold."""

import json
import sys

from diplomacy import Game
from diplomacy.utils.export import is_valid_saved_game, load_saved_games_from_disk

COMPARED = ["name", "units", "retreats", "centers", "homes", "builds", "zobrist_hash"]


def unordered(value):
    if isinstance(value, dict):
        return {key: unordered(inner) for key, inner in value.items()}
    return sorted(value) if isinstance(value, list) else value


def differences(reached, state):
    for key in COMPARED:
        if unordered(reached[key]) != unordered(state[key]):
            yield f"{key} is {state[key]} in the file, and {reached[key]} for the package"


def faults(path, saved):
    phases = saved["phases"]
    [loaded] = load_saved_games_from_disk(path)
    yield from (f"as loaded, {fault}" for fault in differences(loaded.get_state(), phases[-1]["state"]))

    # Only the first position is taken from the file. The rest follow from its orders.
    game = Game(map_name=saved["map"], rules=saved["rules"])
    game.set_state(phases[0]["state"])
    for phase, following in zip(phases, phases[1:]):
        for power, orders in phase["orders"].items():
            game.set_orders(power, orders)
        game.process()
        found = list(differences(game.get_state(), following["state"]))
        if found:
            yield from (f"after {phase['name']}, {fault}" for fault in found)
            return
    if not is_valid_saved_game(saved):
        yield "the package's own check refuses it"


def main(paths):
    failed = turns = 0
    for path in paths:
        with open(path, encoding="utf-8") as file:
            saved = json.load(file)
        found = list(faults(path, saved))
        for fault in found:
            print(f"{path}: {fault}", file=sys.stderr)
        failed += bool(found)
        turns += len(saved["phases"]) - 1
    print(f"{len(paths)} games, {turns} turns: {failed} games differ")
    return 1 if failed or not turns else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
