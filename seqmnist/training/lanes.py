"""Two lanes in one worker, so that a lone run can use a core that would be idle.

XLA runs all of a device's work on that device's threads, so the CPU is made into two
devices with a thread each. A result never depends on the lane that computed it.
"""

from typing import Any

import tensorflow as tf


def open_lanes() -> None:
    """Comes before TensorFlow's first operation. Without it, the lanes share one thread."""
    lanes = [tf.config.LogicalDeviceConfiguration()] * 2
    tf.config.set_logical_device_configuration(tf.config.list_physical_devices("CPU")[0], lanes)


def has_gpu() -> bool:
    return bool(tf.config.list_logical_devices("GPU"))


def second_lane() -> Any:
    """What runs in this context leaves the first lane free. A GPU needs no such help."""
    return tf.device(None if has_gpu() else tf.config.list_logical_devices("CPU")[-1].name)
