"""Games with chosen boards and hands."""

from dataclasses import replace

from robolearn.robogem import Game, Rules, World

FIELD = "*****..2/......../......../>......."


def game_of(*variants, text=FIELD, hands=(), world=None, **options):
    world = world or World.parse(text)
    game = Game.start(len(world.robots), Rules.of(*variants, **options), seed=1, world=world)
    return with_hands(game, *hands)


def with_hands(game, *hands):
    state = game.state
    for seat, hand in enumerate(hands, 1):
        state = state.with_player(seat, hand=hand)
    return replace(game, state=state)


def after(game, *answers):
    for answer in answers:
        game = game.decide(answer)
    return game


def idle_until(game, is_there):
    """The game after the least that can be done, and who was asked what on the way."""
    asked = []
    while not is_there(game):
        asked.append((game.seat, game.question))
        game = game.decide(game.view.fallback)
    return game, asked


def places(game):
    return [robot.square and str(robot.square) for robot in game.world.robots]


def hand(game, seat):
    return game.state.player(seat).hand
