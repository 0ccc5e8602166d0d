"""Finds the complete 3D model, and its pose, from a partial range scan."""

import pkgutil as _pkgutil

from shapeseek._core import *  # noqa: F401, F403

# So that the ROS 1 messages, shapeseek.msg, are found too.
__path__ = _pkgutil.extend_path(__path__, __name__)  # noqa: F405
