"""Fits boosted trees with LightGBM, and converts them to the arrays that the product applies."""

import numpy as np

from ontocrawl.models.trees import Trees

SETTINGS = {
    "learning_rate": 0.1,
    "num_leaves": 24,
    "max_depth": 6,
    "min_data_in_leaf": 20,
    "min_sum_hessian_in_leaf": 0.5,
    "lambda_l2": 5.0,
    "feature_fraction": 0.35,
    "max_bin": 63,
    "max_delta_step": 2.0,
    "verbose": -1,
    "seed": 1,
    "deterministic": True,
    "force_row_wise": True,
    "num_threads": 1,
}


def boosted(rows, names, objective, rounds, directions, **settings) -> Trees:
    """`objective` maps scores to gradients and hessians. `directions` has 1 or -1 for a feature that must act so."""
    import lightgbm

    chosen = (
        SETTINGS | settings | {"objective": lambda scores, _: objective(scores), "monotone_constraints": directions}
    )
    booster = lightgbm.train(chosen, lightgbm.Dataset(rows, np.zeros(len(rows))), rounds)
    nodes, roots = [], []
    for tree in booster.dump_model()["tree_info"]:
        roots.append(len(nodes))
        nodes.append(None)
        _add(tree["tree_structure"], roots[-1], nodes)
    features, thresholds, left, values = (np.array(column) for column in zip(*nodes, strict=True))
    real = thresholds.astype(np.float32), values.astype(np.float32)
    return Trees(tuple(names), np.array(roots), features, real[0], left, real[1], chosen["max_depth"])


def _add(node, at, nodes) -> tuple[float, float]:
    """Put a node at `at`, and all below it at the end. Return its mean value and its weight."""
    if "split_feature" not in node:
        nodes[at] = 0, np.inf, at, node["leaf_value"]
        return node["leaf_value"], node.get("leaf_count", 1)
    left = len(nodes)
    nodes += [None, None]
    (a, of_a), (b, of_b) = _add(node["left_child"], left, nodes), _add(node["right_child"], left + 1, nodes)
    value = (a * of_a + b * of_b) / (of_a + of_b)
    nodes[at] = node["split_feature"], node["threshold"], left, value
    return value, of_a + of_b
