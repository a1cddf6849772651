"""OpenSpiel's C++ Monte Carlo search from Connect Four's empty board: open_spiel_mcts.py ITERATIONS."""

import sys

import pyspiel


def main() -> None:
    game = pyspiel.load_game("connect_four")
    bot = pyspiel.MCTSBot(
        game,
        pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=1),
        uct_c=1.4,
        max_simulations=int(sys.argv[1]),
        max_memory_mb=4096,
        solve=False,
        seed=1,
        verbose=False,
    )
    print(bot.step(game.new_initial_state()))


if __name__ == "__main__":
    main()
