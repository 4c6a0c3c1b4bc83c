"""A worker process's life: its environment, its warming up and its end."""

import gc
import os
import signal
import sys
import threading
import time
from functools import cache

import cv2
import psutil
from threadpoolctl import threadpool_limits

from seqmnist.recipe import Recipe
from seqmnist.training.batches import batch_at
from seqmnist.training.jobs import train_slice
from seqmnist.training.plan import Plan
from seqmnist.training.slices import Checkpoint

# Threads inside one multiply add little on these small models. See lanes.py for what does.
WORKER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TF_NUM_INTRAOP_THREADS": "1",
    "TF_OVERRIDE_GLOBAL_THREADPOOL": "true",  # that one thread is each lane's own
    "TF_NUM_INTEROP_THREADS": "2",
    # Level 1 compiles a quarter sooner, and the code is as fast.
    "XLA_FLAGS": "--xla_cpu_prefer_vector_width=512 --xla_backend_optimization_level=1",
    # Else glibc hands each call's scratch memory back, and the next call faults it in again.
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**26),
    "TF_CPP_MIN_LOG_LEVEL": "3",
    "TF_ENABLE_ONEDNN_OPTS": "0",  # XLA does not use it, and it announces itself
    "TF_FORCE_GPU_ALLOW_GROWTH": "true",
    "TF_DETERMINISTIC_OPS": "1",
    "KERAS_BACKEND": "tensorflow",
    # loky would replace a worker that grows by 300 MB, and stall its run while TensorFlow
    # starts again. The scheduler replaces workers itself, by their count of shapes.
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",
}
# A page hands over between threads many times. Any less nice, and it waits for a worker each time.
_NICENESS = 12


def serve(app_pid: int) -> None:
    """Make this process a worker that yields to the app, and ends when the app does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the app's to handle
    os.dup2(2, 1)  # standard output may be the app's JSON
    psutil.Process().nice(
        getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(psutil.Process().nice(), _NICENESS))
    )

    def end_with_app() -> None:
        try:
            app = psutil.Process(app_pid)
            while app.is_running() and app.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.3)
        finally:
            os._exit(0)

    threading.Thread(target=end_with_app, daemon=True).start()


def _import_tensorflow() -> None:
    """Two things slow this import: Keras, which only exports need, and garbage collection."""
    modules: dict[str, object] = sys.modules  # type: ignore[assignment]
    modules.setdefault("keras", None)  # as if it were not installed, which TensorFlow allows
    gc.disable()
    try:
        import seqmnist.training.loop  # noqa: F401
    finally:
        gc.freeze()
        gc.enable()
        if modules["keras"] is None:
            del modules["keras"]


@cache
def warm_up(recipe: Recipe | None) -> None:
    """Pay for the imports, the data and perhaps one compilation before anyone waits on them."""
    os.environ.update(WORKER_ENVIRONMENT)
    # A Dask worker has loaded NumPy already, and its threads would change how batches round.
    threadpool_limits(1)
    cv2.setNumThreads(0)
    _import_tensorflow()
    from seqmnist.training.lanes import open_lanes

    open_lanes()
    usual = recipe or Recipe()
    batch_at(usual, 0)
    usual.task.testing()
    if recipe:
        train_slice(Plan(recipe=recipe), Checkpoint.first(recipe), until=1, seconds=0)
