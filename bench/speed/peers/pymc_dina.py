"""Marginalized DINA in PyMC, with equal rows and look-alike patterns merged.

Usage: pymc_dina.py EXAM_DIR DRAWS_CSV METRIC(diag|dense) DRAWS
Writes the slip and guess draws, and prints the CPU seconds that they took after warm-up.
"""

import itertools
import sys
import time

import numpy as np
import pymc as pm
import pytensor.tensor as pt

folder, out, metric = sys.argv[1:4]
draws = int(sys.argv[4])


def read(name):
    return np.genfromtxt(f"{folder}/{name}", delimiter=",", skip_header=1)[:, 1:]


q = read("q.csv")
rows, counts = np.unique(read("responses.csv"), axis=0, return_counts=True)
patterns = np.array(list(itertools.product([0, 1], repeat=q.shape[1])))
ready, sizes = np.unique((patterns @ q.T == q.sum(axis=1)).astype(float), axis=0, return_counts=True)
items = len(q)

started = {}


def note_start(trace, draw):
    if not draw.tuning and not started:
        started["at"] = time.process_time()
    if started:
        started["until"] = time.process_time()


with pm.Model():
    # A flat Dirichlet over (slip, guess, gap) is uniform on guess < 1 - slip.
    parts = pm.Dirichlet("parts", np.ones((items, 3)))
    shares = pm.Dirichlet("shares", sizes.astype(float))
    right = ready * (1 - parts[:, 0]) + (1 - ready) * parts[:, 1]
    wrong = pt.log1p(-right)
    joint = pt.dot(rows, (pt.log(right) - wrong).T) + wrong.sum(axis=1) + pt.log(shares)
    # These exams are short enough to need no shift before the exponential.
    pm.Potential("answers", pt.dot(counts, pt.log(pt.exp(joint).sum(axis=1))))
    trace = pm.sample(
        draws + 1,
        tune=1000,
        chains=1,
        cores=1,
        init={"diag": "jitter+adapt_diag", "dense": "jitter+adapt_full"}[metric],
        # Numba is about twice as fast here as the default C backend.
        compile_kwargs={"mode": "NUMBA"},
        random_seed=1,
        progressbar=False,
        compute_convergence_checks=False,
        callback=note_start,
    )

kept = trace.posterior["parts"].values[0, 1:]
table = np.column_stack([np.arange(draws), kept[:, :, 0], kept[:, :, 1]])
np.savetxt(out, table, delimiter=",", header=",".join(["draw"] * table.shape[1]), comments="")
print(started["until"] - started["at"])
