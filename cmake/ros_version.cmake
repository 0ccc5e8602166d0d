# Whether catkin or colcon builds this folder as a ROS package. A shell that has sourced ROS, or a
# ROS package that fetches the library, is not enough.
set(ros_version "")
if(shapeseek IN_LIST CATKIN_ORDERED_PACKAGES OR (PROJECT_IS_TOP_LEVEL AND CATKIN_DEVEL_PREFIX))
  set(ros_version 1)
elseif(PROJECT_IS_TOP_LEVEL AND DEFINED ENV{COLCON})
  set(ros_version "$ENV{ROS_VERSION}")
endif()
set(SHAPESEEK_ROS "${ros_version}" CACHE STRING "Build the node for this version of ROS: 1 or 2")

# A ROS package has the program but no tests by default, and a fetched library has neither.
set(is_product ${PROJECT_IS_TOP_LEVEL})
set(is_checkout ${PROJECT_IS_TOP_LEVEL})
if(SHAPESEEK_ROS)
  set(is_product ON)
  set(is_checkout OFF)
endif()
