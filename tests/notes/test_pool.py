import multiprocessing
import os
from functools import partial
from operator import call

from symbolic.notes.pool import in_order


def test_a_worker_that_dies_costs_only_its_own_job():
    jobs = [partial(abs, -1), partial(os._exit, 1), partial(abs, -3), partial(abs, -4)]
    assert list(in_order(call, jobs, 2, lambda job: "lost")) == [1, "lost", 3, 4]
    assert not multiprocessing.active_children()
