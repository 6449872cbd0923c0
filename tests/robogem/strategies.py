"""Random worlds and programs for property tests."""

from hypothesis import strategies as st

from robolearn.robogem import Program, Rules, World


@st.composite
def worlds(draw, side=4, rivals=3):
    width, height = draw(st.integers(2, side)), draw(st.integers(2, side))
    signs = draw(
        st.lists(st.sampled_from("....#**"), min_size=width * height, max_size=width * height)
    )
    places = draw(st.permutations(range(width * height)))
    robots = [draw(st.sampled_from("^>v<")), *"234"[: draw(st.integers(0, rivals))]]
    for place, sign in zip(places, robots + ["H"] * draw(st.booleans()), strict=False):
        signs[place] = sign
    rows = ["".join(signs[start : start + width]) for start in range(0, len(signs), width)]
    return World.parse("\n".join(rows), [draw(st.integers(0, 3)) for _ in robots])


programs = st.builds(Program, *[st.text("FFFLRABCJS", max_size=5)] * 4)
run_rules = st.sets(st.sampled_from(["0", "0a", "0b", "1", "2", "13"])).map(lambda v: Rules.of(*v))
