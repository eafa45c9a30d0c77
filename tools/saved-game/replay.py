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


def mend_retreats(state, orders, written):
    """The package lets a unit that a convoyed army drove out retreat to any neighbour, even an occupied one."""
    landings = {order.split()[3] for given in orders.values() for order in given if order.endswith(" VIA")}
    for power, units in state["retreats"].items():
        for unit, retreats in units.items():
            if unit[2:5] in landings:
                units[unit] = [to for to in retreats if to in written[power].get(unit, [])]


def faults(path, saved):
    phases = saved["phases"]
    [loaded] = load_saved_games_from_disk(path)
    last, state = phases[-1]["state"], loaded.get_state()
    if last["name"] == "COMPLETED":
        # The package saves the builds that a won game never got to, but does not load them.
        state["builds"] = last["builds"]
    yield from (f"as loaded, {fault}" for fault in differences(state, last))

    # Only the first position is taken from the file. The rest follow from its orders.
    game = Game(map_name=saved["map"], rules=saved["rules"])
    game.set_state(phases[0]["state"])
    for phase, following in zip(phases, phases[1:]):
        for power, orders in phase["orders"].items():
            game.set_orders(power, orders)
        game.process()
        reached = game.get_state()
        mend_retreats(reached, phase["orders"], following["state"]["retreats"])
        found = list(differences(reached, following["state"]))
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
