from robolearn import reversi
from robolearn.reversi import Board


def test_a_tournament_repeats_and_its_games_are_real():
    def bot(board, player):
        return reversi.best_move(Board.parse(board, player), 100, level=4)

    first, second = (reversi.tournament(bot, [1], games=2) for _ in range(2))
    assert repr(first) == "level 1 (random): 2 of 2"
    assert [game.side for game in first.games] == [1, 2]
    for game, again in zip(first.games, second.games, strict=True):
        assert Board.from_moves(game.transcript) == game.board == again.board


def test_a_blank_bot_plays_no_games():
    assert repr(reversi.tournament(lambda board, player: None)).startswith("No games")
