"""Slow, plain calculations of the same rules, sharing no code with the engine."""

import math
from fractions import Fraction
from itertools import product

import networkx as nx


def name(cell):
    return f"{chr(ord('A') + cell[0])}{cell[1] + 1}"


def place(space):
    return ord(space[0]) - ord("A"), int(space[1:]) - 1


def cells(rows):
    return [(x, y) for y in range(len(rows)) for x in range(len(rows[0]))]


def as_map(rows):
    return "\n".join(" ".join(row) for row in rows)


def rows_of(scenario):
    if size := scenario.get("board.size"):
        return [["."] * size[0] for _ in range(size[1])]
    return [line.split() for line in scenario.get("board.map").strip().splitlines()]


def centre(grid, cell):
    """Where a space's centre is on the table, with neighbours one unit apart."""
    x, y = cell
    return (x + y % 2 / 2, y * math.sqrt(3) / 2) if grid == "hex" else (x, y)


def touching(grid, rows, diagonals=True):
    span = 1.5 if diagonals and grid == "square" else 1.01
    graph = nx.Graph()
    graph.add_nodes_from(cells(rows))
    graph.add_edges_from(
        (a, b) for a, b in product(graph, repeat=2) if 0 < math.dist(centre(grid, a), centre(grid, b)) < span
    )
    return graph


def board_reach(grid, rows, start, allowance, others=(), ignoring=False, readings=None):
    readings = readings or {}
    graph = nx.DiGraph()
    graph.add_node(start)
    for a, b in touching(grid, rows, readings.get("tbs-diagonal") != "none").to_directed().edges:
        letter = rows[b[1]][b[0]][0]
        if (letter != "B" or ignoring) and (b not in others or readings.get("tbs-pass-combatants") == "yes"):
            graph.add_edge(a, b, weight=1 if ignoring or letter == "." else 2)
    costs = nx.single_source_dijkstra_path_length(graph, start)
    ends = {cell for cell, cost in costs.items() if cost <= allowance}
    if readings.get("tbs-last-space") == "enter":
        ends |= {b for a, b in graph.edges if costs.get(a, allowance) < allowance}
    return {name(end): costs[end] for end in ends if end not in others and rows[end[1]][end[0]][0] != "B"}


def outline(grid, cell):
    """A space's centre and corners in order, stretched so that they are fractions."""
    half, third = Fraction(1, 2), Fraction(1, 3)
    x, y = Fraction(cell[0]) + (half * (cell[1] % 2) if grid == "hex" else 0), Fraction(cell[1])
    corners = [(-half, -half), (half, -half), (half, half), (-half, half)]
    if grid == "hex":
        corners = [
            (0, -2 * third),
            (half, -third),
            (half, third),
            (0, 2 * third),
            (-half, third),
            (-half, -third),
        ]
    return (x, y), [(x + across, y + down) for across, down in corners]


def crosses(grid, start, end, cell):
    """Clip the segment against each side of the space, and see whether any of it is left inside."""
    (ax, ay), (bx, by), corners = outline(grid, start)[0], outline(grid, end)[0], outline(grid, cell)[1]
    low, high = Fraction(0), Fraction(1)
    for (px, py), (qx, qy) in zip(corners, corners[1:] + corners[:1], strict=True):
        at_a = (qx - px) * (ay - py) - (qy - py) * (ax - px)
        at_b = (qx - px) * (by - py) - (qy - py) * (bx - px)
        if at_a <= 0 and at_b <= 0:
            return False
        if at_a <= 0:
            low = max(low, at_a / (at_a - at_b))
        elif at_b <= 0:
            high = min(high, at_a / (at_a - at_b))
    return low < high


def plates(text):
    return 3 * int(text[1:] or 1) if text[0] == "B" else int(text[1:] or 0)


def brick_graph(rows, legs, height=12, others=(), ignoring=False, readings=None):
    """Every stance of a figure with so many legs, joined by its steps and rotations."""
    readings = readings or {}
    text = {(x, y): rows[y][x] for x, y in cells(rows) if rows[y][x][0] != "T" and (x, y) not in others}
    shapes = [[(0, 0)]] if legs == 1 else [[(0, 0), (1, 0)], [(0, 0), (0, 1)]]
    stances = {frozenset((x + dx, y + dy) for dx, dy in shape) for x, y in text for shape in shapes}
    stances = {one for one in stances if one <= text.keys() and len({plates(text[pip]) for pip in one}) == 1}
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(stances)

    def level(stance):
        return plates(text[min(stance)])

    def cost(pips):
        return 2 if not ignoring and any(text[pip][0] in "FW" for pip in pips) else 1

    for a, b in product(stances, repeat=2):
        if a != b and any(b == {(x + dx, y + dy) for x, y in a} for dx, dy in product((-1, 0, 1), repeat=2)):
            rise, bricks = abs(level(a) - level(b)), any(text[pip][0] == "B" for pip in max(a, b, key=level))
            if rise <= height / 2 and (
                rise <= 3 or not bricks or readings.get("brick-climb") == "half-height"
            ):
                graph.add_edge(a, b, weight=cost(b))
        if legs == 2 and len(a & b) == 1:
            graph.add_edge(a, b, weight=1 if readings.get("brick-pivot-terrain") == "one" else cost(b - a))
    return graph


def stance(pips):
    return "+".join(map(name, sorted(pips)))


def brick_reach(graph, start, allowance):
    costs = nx.single_source_dijkstra_path_length(graph, frozenset(start), allowance)
    return {stance(pips): cost for pips, cost in costs.items()}


def board_modifier(attack, spaces):
    return min(spaces, 3) - 2 if attack == "close" else min((spaces + 1) // 2, 5) - 3


def brick_modifier(attack, pips):
    return min((pips + 1) // 2, 3) - 2 if attack == "close" else min(max((pips + 5) // 6, 1), 5) - 3
