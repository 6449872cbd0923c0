"""From cards to Python: calls, loops, questions, variables and functions."""

from collections.abc import Iterator
from random import Random

from robolearn.authoring import Function, Lines, Mistake, Predict, RobotProgram, Trip
from robolearn.course.units.python import corridor, maze, walled_way, winding_way
from robolearn.robogem import Square, at_flag, blocked, carried, forward, left, right
from robolearn.views.robogem.board import world_picture

NO_PEEKING = ["robolearn.robogem:at_flag"]


def square(col: int, row: int = 0) -> str:
    return str(Square(col, row))


def wall_after(steps: int, behind: str = "") -> tuple[str, str]:
    return corridor(steps, behind), square(steps)


def diamond_row(signs: str) -> tuple[str, str]:
    diamonds = [col for col, sign in enumerate(signs, 1) if sign == "*"]
    return ">" + signs, square(diamonds[1] if len(diamonds) > 1 else len(signs))


def diamond_rows(chance: Random) -> Iterator[tuple[str, str]]:
    yield from map(diamond_row, ["**.", "...", "*.*.*.*"])
    for length in range(2, 9):
        yield diamond_row("".join(chance.choices("..*", k=length)))


def diamond_square(side: int) -> Trip:
    edge = "*" + "." * (side - 1) + "*."
    rows = ["." * (side + 2), edge, *["." * (side + 2)] * (side - 1), ">" + edge[1:]]
    return Trip("/".join(rows), arguments=(side,))


def halfway(steps: int) -> tuple[str, str]:
    return corridor(steps), square(steps - steps // 2)


def mirror(steps: int) -> tuple[str, str]:
    rows = ["." * (steps + 1)] * (steps + 1) + [corridor(steps)]
    return "/".join(rows), square(steps, steps)


def trips(diamonds: int) -> int:
    return -(-diamonds // 3)


# Wrong answers that beginners give.


def no_step_after_turn() -> None:
    forward()
    forward()
    left()


def right_for_left() -> None:
    forward()
    forward()
    right()
    forward()


def one_step_for_two() -> None:
    forward()
    left()
    forward()


def ten_steps() -> None:
    for _ in range(10):
        forward()


def twelve_steps() -> None:
    for _ in range(12):
        forward()


def two_loops() -> None:
    for _ in range(5):
        forward()
    for _ in range(6):
        forward()


def dodge() -> None:
    left()
    forward()
    right()
    forward()
    forward()
    right()
    forward()
    left()


def dodge_once() -> None:
    dodge()


def never_calls_helper() -> None:
    def helper() -> None:
        dodge()


def three_steps() -> None:
    for _ in range(3):
        forward()


def while_blocked() -> None:
    while blocked():
        forward()


def if_for_while() -> None:
    if not blocked():
        forward()


def stairs_without_right() -> None:
    while not at_flag():
        forward()
        left()
        forward()


def only_left() -> None:
    while not at_flag():
        if blocked():
            left()
        else:
            forward()


def half_a_turn_back() -> None:
    while not at_flag():
        if blocked():
            left()
        if blocked():
            right()
        forward()


def forgets_the_wall() -> None:
    while carried() < 2:
        forward()


def or_for_and() -> None:
    while carried() < 2 or not blocked():
        forward()


def one_diamond_more() -> None:
    while carried() <= 2 and not blocked():
        forward()


def fixed_side(side: int) -> None:
    for _ in range(4):
        forward()
        forward()
        left()


def turn_in_inner_loop(side: int) -> None:
    for _ in range(4):
        for _ in range(side):
            forward()
            left()


def prints_steps() -> None:
    steps = 0
    while not blocked():
        forward()
        steps += 1
    print(steps)


def returns_in_loop() -> int | None:
    steps = 0
    while not blocked():
        forward()
        steps += 1
        return steps
    return None


def counts_from_one() -> int:
    steps = 1
    while not blocked():
        forward()
        steps += 1
    return steps


def back_without_turning() -> None:
    while not blocked():
        forward()
    forward()


def plain_division() -> None:
    steps = 0
    while not blocked():
        forward()
        steps += 1
    left()
    left()
    for _ in range(steps / 2):  # type: ignore[call-overload]
        forward()


def full_trips_only(diamonds: int) -> int:
    return diamonds // 3


def always_one_more(diamonds: int) -> int:
    return diamonds // 3 + 1


def part_of_a_trip(diamonds: int) -> float:
    return diamonds / 3


def nothing_after_call() -> None:
    if blocked():
        left()
    else:
        forward()
        nothing_after_call()


def counts_instead() -> None:
    steps = 0
    while not blocked():
        forward()
        steps += 1
    left()
    for _ in range(steps):
        forward()


EXERCISES = [
    RobotProgram(
        "python_steps",
        "Write the cards F F L F in Python.",
        worlds="# # . / > . .",
        goal="c2",
        cards="F F L F",
        kind="robot",
        starter="def python_steps():\n    forward()",
        hints=[
            "Click at the end of the line `forward()`, press Enter, and type the next command.",
            "Four cards make four lines. All four start under each other.",
            "`L` is `left()`, with small letters and both brackets.",
        ],
        mistakes=[
            Mistake(
                "a turn is no step",
                "`left()` only turns the robot, just as `L` does.",
                no_step_after_turn,
            ),
            Mistake("turned the wrong way", "`L` is `left()`.", right_for_left),
        ],
        praise="That was your first Python program. Press Play, and watch the lit line.",
    ),
    RobotProgram(
        "python_repair",
        "Mend two lines, so that the robot reaches the flag.",
        worlds="# # . / > . .",
        goal="c2",
        starter="def python_repair():\n    forward(2)\n    left\n    forward()",
        hints=[
            "One call is one card. How do you play two `F` cards?",
            "Compare the line that turns with the other lines. What do they have that it lacks?",
        ],
        mistakes=[
            Mistake(
                "a step short",
                "The corner is two steps away, so it takes two lines of `forward()`.",
                one_step_for_two,
            )
        ],
    ),
    Predict(
        "loop_guess",
        "On which square does the robot end?",
        answer="d2",
        drawing=lambda: world_picture(". . . . . / . . . . . / . . . . . / > . . . .", max_cell=44),
        hints=[
            "Which lines are indented under `for`? Only those are repeated.",
            "The loop plays `F F F`. Then come two more cards.",
        ],
        mistakes=[
            Mistake(
                "repeated every line",
                "`left()` is not indented under `for`, so it runs once, after the loop.",
                "a1",
            ),
            Mistake("two rounds", "`range(3)` makes three rounds.", "c2"),
            Mistake("stopped after the loop", "After the loop, the program goes on.", "d1"),
        ],
        praise="The indentation alone says what is repeated.",
    ),
    RobotProgram(
        "long_corridor",
        "Drive to the flag, writing `forward()` only once.",
        worlds=corridor(11, "."),
        goal="l1",
        max_commands=1,
        hints=[
            "Count the steps first. Then let a `for` loop take them.",
            "The `for` line ends with a colon. The line under it is indented once more.",
            "This takes five steps:\n    for step in range(5):\n        forward()",
        ],
        mistakes=[
            Mistake("a step short", "One more round of the loop.", ten_steps),
            Mistake(
                "counted the starting square",
                "Count steps, not squares: the robot already stands on the first one.",
                twelve_steps,
            ),
            Mistake("more than one command", "One loop can take all the steps.", two_loops),
        ],
    ),
    Lines(
        "stair_lines",
        "Put the lines in order, so that the robot climbs to the flag.",
        source="""
            def climb():
                    right()
                    forward()
                for stair in range(3):
                    left()
                    forward()
        """,
        tested_by=RobotProgram(
            "climb",
            "Climb the stairs.",
            worlds=[walled_way("FLFR" * 3)],
            hints=["Find one stair's cards.", "Repeat them."],
        ),
        hints=[
            "The line with `for` comes before the lines that it repeats.",
            "Which four cards climb one stair, and leave the robot facing east again?",
        ],
        mistakes=[
            Mistake("loop line too late", "The `for` line must come first.", "b d e a c"),
            Mistake("turns swapped", "The first turn leads up the screen.", "c b a e d"),
        ],
    ),
    RobotProgram(
        "three_stones",
        "Turn a card program with a function into Python.",
        worlds=". . . . . . # . . . / > # . . # . . . # .",
        goal="j1",
        cards="main: A F A F F A\nA: L F R F F R F L",
        max_commands=14,
        points=2,
        hints=[
            "Write two functions. The first holds the eight cards of `A`. Call it `dodge`.",
            "Both `def` lines start at the left edge of the cell.",
            "In `three_stones`, write `dodge()` wherever `main` has an `A`.",
        ],
        mistakes=[
            Mistake(
                "function never called",
                "`def` only teaches Python a new command. Call it by its name, with brackets.",
                never_calls_helper,
                when=lambda run: not run.cards and not run.failure,
            ),
            Mistake("only the first stone", "One stone is done. `main` has more.", dodge_once),
        ],
    ),
    Predict(
        "while_guess",
        "Which way does the robot face at the end?",
        answer="west",
        choices=("north", "east", "south", "west"),
        drawing=lambda: world_picture(". # . / . > # / . . ."),
        hints=[
            "Ask `blocked()` yourself. If the answer is yes, turn left and ask again.",
            "The loop is over the first time that the way is free.",
        ],
        mistakes=[
            Mistake("asked only once", "After each round, `while` asks again.", "north"),
            Mistake("turned right", "From facing east, a left turn faces north.", "south"),
            Mistake("never entered the loop", "There is a stone ahead, so the loop runs.", "east"),
        ],
    ),
    RobotProgram(
        "to_the_wall",
        "Drive as far as you can, without a bump.",
        worlds=[wall_after(3, "#."), wall_after(6)],
        unseen=lambda _: [wall_after(0, "#"), wall_after(1), wall_after(9, "#"), wall_after(14)],
        forbid=NO_PEEKING,
        hints=[
            "You cannot know the number of steps, so `for` is no use. Use `while`.",
            "Say it in English first: while the robot is not blocked, go forward.",
        ],
        mistakes=[
            Mistake(
                "counted the steps",
                "A fixed number of steps fits only one world. Let the robot look.",
                three_steps,
            ),
            Mistake(
                "forgot not",
                "Is a `not` missing? The loop should go round while the way is free.",
                while_blocked,
            ),
            Mistake("asked only once", "One step is not enough. `while` repeats.", if_for_while),
        ],
    ),
    RobotProgram(
        "any_stairs",
        "Mend the program, so that it climbs any stairs.",
        worlds=[walled_way("FLFR" * 2), walled_way("FLFR" * 4)],
        unseen=lambda _: [walled_way("FLFR" * steps) for steps in (1, 3, 7)],
        starter="""
            def any_stairs():
                while not at_flag():
                    forward()
                    left()
                    forward()
                right()
        """,
        hints=[
            "Step through the replay. Does `right()` ever light up?",
            "No word needs to change. Only some spaces do.",
        ],
        mistakes=[
            Mistake(
                "turn outside the loop",
                "The robot must turn right after every stair, so that line belongs in the loop.",
                stairs_without_right,
            )
        ],
    ),
    Lines(
        "spiral_lines",
        "Put the lines in order, so that the robot follows the spiral.",
        source="""
            def follow_spiral():
                    else:
                        left()
                while not at_flag():
                        forward()
                    if blocked():
        """,
        tested_by=RobotProgram(
            "follow_spiral",
            "Follow the spiral.",
            worlds=[walled_way("FFFFLFFFFLFFFFLFFLFF")],
            hints=["Turn when blocked.", "Else go on."],
        ),
        hints=[
            "The line with the least indentation comes first.",
            "`else` comes after `if`, and each of them needs one line under it.",
        ],
        mistakes=[
            Mistake(
                "branches swapped",
                "The line under `if blocked():` runs when something is in the way.",
                "c e d a b",
            ),
            Mistake("else before if", "`else` must follow an `if` and its lines.", "c a d e b"),
        ],
    ),
    RobotProgram(
        "winding_path",
        "Follow a path that bends both ways.",
        worlds=[walled_way("FFLFFRFF"), walled_way("FRFFLFFLFRFF")],
        unseen=lambda chance: [winding_way(chance, legs) for legs in (1, 2, 2, 3, 3, 4)],
        points=2,
        hints=[
            "At a bend, try the left first. Then ask `blocked()` a second time.",
            "If the left is blocked too, the path goes right. How many turns face that way?",
            "Inside `while not at_flag():` come two `if`s, and then one `forward()`.",
        ],
        mistakes=[
            Mistake(
                "only turns left",
                "At a right-hand bend, two left turns send the robot back the way it came.",
                only_left,
            ),
            Mistake(
                "one turn back",
                "After `left()`, one `right()` only faces the wall again.",
                half_a_turn_back,
            ),
        ],
    ),
    RobotProgram(
        "two_diamonds",
        "Stop on the second diamond, or at the wall if there is none.",
        worlds=[diamond_row(".*.*.*."), diamond_row("..*..")],
        unseen=diamond_rows,
        forbid=NO_PEEKING,
        hints=[
            "The robot goes on while two things are both true. Which two?",
            "One is that it carries fewer than 2 diamonds: `carried() < 2`.",
            "Join the two questions with `and`.",
        ],
        mistakes=[
            Mistake(
                "no look at the wall",
                "With too few diamonds, the robot must stop at the wall.",
                forgets_the_wall,
            ),
            Mistake(
                "or for and",
                "With `or`, one true side keeps the loop going. Here both must be true.",
                or_for_and,
            ),
            Mistake(
                "a diamond too many",
                "When the robot carries exactly 2, your loop still goes round.",
                one_diamond_more,
            ),
        ],
    ),
    Predict(
        "variable_guess",
        "Which number is printed?",
        answer=14,
        hints=[
            "Write `steps` on paper. Cross its value out each time a line gives it a new one.",
            "The loop adds 2, three times. The line after it runs once.",
        ],
        mistakes=[
            Mistake("one round only", "The indented line runs three times.", 6),
            Mistake("missed the last change", "One more line changes `steps` after the loop.", 7),
            Mistake("doubled in the loop", "The line with `*` is not indented. It runs once.", 36),
        ],
    ),
    RobotProgram(
        "drive_square",
        "Drive round a square of any size, and bank its three diamonds.",
        worlds=[diamond_square(2), diamond_square(3)],
        unseen=lambda _: [diamond_square(side) for side in (1, 4, 6)],
        hints=[
            "One side is `side` steps and a left turn. A square has four.",
            "A loop may stand inside another loop. `range(side)` makes `side` rounds.",
            "`left()` belongs to the outer loop: it lines up with the inner `for`.",
        ],
        mistakes=[
            Mistake(
                "ignored the parameter",
                "Your square always has the same size. Use `side` in place of a number.",
                fixed_side,
            ),
            Mistake(
                "turn in the inner loop",
                "The robot turns after every step. It should turn after every side.",
                turn_in_inner_loop,
            ),
        ],
    ),
    RobotProgram(
        "steps_to_wall",
        "Return the number of steps to the wall.",
        worlds=[Trip(corridor(3, "#."), returns=3), Trip(corridor(5), returns=5)],
        unseen=lambda _: [Trip(corridor(steps, "#"), returns=steps) for steps in (0, 1, 8, 13)],
        hints=[
            "Start a variable at 0 before the loop. Add 1 after each step.",
            "`return` comes last, and lines up with `while`.",
        ],
        mistakes=[
            Mistake("print for return", "Change `print(...)` to `return ...`.", prints_steps),
            Mistake(
                "always 1",
                "Is `return` inside the loop, or is your variable set back in each round?",
                returns_in_loop,
            ),
            Mistake("started at 1", "Before the first step, no steps are taken.", counts_from_one),
        ],
    ),
    Function(
        "trips_needed",
        "Return how many trips it takes to bring the diamonds home, 3 at a time.",
        reference=trips,
        cases=lambda _: {"any number": [(diamonds,) for diamonds in [*range(20), 100, 999]]},
        hints=[
            "`diamonds // 3` is the number of full trips.",
            "`diamonds % 3` is what is left over. If that is more than 0, it takes another trip.",
        ],
        mistakes=[
            Mistake("forgot the rest", "What is left over needs a trip too.", full_trips_only),
            Mistake(
                "always one more",
                "When nothing is left over, there is no extra trip.",
                always_one_more,
            ),
            Mistake(
                "/ for //", "There are no half trips. `//` gives a whole number.", part_of_a_trip
            ),
        ],
    ),
    RobotProgram(
        "mirror_walk",
        "Drive to the wall, turn left, and go just as far again. Use recursion.",
        worlds=[mirror(2), mirror(3)],
        unseen=lambda _: [mirror(steps) for steps in (0, 1, 5, 8)],
        recursive=True,
        forbid=NO_PEEKING,
        points=2,
        hints=[
            "Start from `out_and_home`. Where do the two walks differ?",
            "At the wall, turn. Otherwise: a step, the call, and one more step.",
        ],
        mistakes=[
            Mistake(
                "nothing after the call",
                "Each waiting call should take one more step, after the call that it made.",
                nothing_after_call,
            ),
            Mistake(
                "counted in a variable",
                "Counting is a good way too. This time, let the call stack do it.",
                counts_instead,
            ),
        ],
    ),
    RobotProgram(
        "half_way_back",
        "Drive to the wall, and then half of the way back.",
        worlds=[halfway(4), halfway(7)],
        unseen=lambda _: [halfway(steps) for steps in (1, 2, 5, 10, 13)],
        forbid=NO_PEEKING,
        challenge=True,
        hints=[
            "Count the steps on the way to the wall.",
            "Turn round. Then a `for` loop can take `steps // 2` steps.",
        ],
        mistakes=[
            Mistake(
                "did not turn round",
                "The robot cannot reverse. Turn it round at the wall.",
                back_without_turning,
            ),
            Mistake("/ for //", "`range` cannot make 3.5 rounds.", plain_division),
        ],
    ),
    RobotProgram(
        "any_maze",
        "Find the flag in any maze.",
        worlds=[maze(Random(1), 4, 3), maze(Random(5), 5, 4)],
        unseen=lambda chance: [maze(chance, size, size - 1) for size in (3, 4, 4, 5, 5, 5, 6, 6)],
        points=2,
        challenge=True,
        hints=[
            "Before each step, the robot prefers right, then straight on, then left, then back.",
            "So turn right first, and then turn left for as long as the way is blocked.",
        ],
        mistakes=[
            Mistake(
                "misses side openings",
                "The robot looks round only when it is blocked, so it drives past openings.",
                only_left,
            )
        ],
    ),
]
