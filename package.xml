<?xml version="1.0"?>
<package format="3">
  <name>shapeseek</name>
  <version>0.1.0</version>
  <description>Finds the complete 3D model, and its pose, from a partial range scan.</description>
  <!-- The format requires an address. The project has none, so this one is reserved and goes nowhere. -->
  <maintainer email="authors@shapeseek.invalid">the shapeseek authors</maintainer>
  <license file="LICENSE">BSD-3-Clause</license>

  <buildtool_depend>cmake</buildtool_depend>
  <buildtool_depend condition="$ROS_VERSION == 1">catkin</buildtool_depend>
  <buildtool_depend condition="$ROS_VERSION == 2">ament_cmake</buildtool_depend>
  <buildtool_depend condition="$ROS_VERSION == 2">rosidl_default_generators</buildtool_depend>
  <buildtool_depend>pkg-config</buildtool_depend>

  <!-- The keys that rosdep knows. scripts/install-packages installs the other libraries too. -->
  <depend>assimp</depend>
  <depend>eigen</depend>
  <depend>libjpeg</depend>
  <depend>libpcl-all-dev</depend>
  <depend>libpng-dev</depend>
  <depend>libsqlite3-dev</depend>
  <depend>libzstd-dev</depend>
  <depend>nlohmann-json-dev</depend>
  <depend>tbb</depend>
  <depend>yaml-cpp</depend>

  <depend>geometry_msgs</depend>
  <depend>sensor_msgs</depend>
  <depend>std_msgs</depend>
  <depend>tf2_msgs</depend>
  <depend>tf2_ros</depend>
  <depend>visualization_msgs</depend>

  <build_depend condition="$ROS_VERSION == 1">message_generation</build_depend>
  <depend condition="$ROS_VERSION == 1">message_runtime</depend>
  <depend condition="$ROS_VERSION == 1">roscpp</depend>

  <depend condition="$ROS_VERSION == 2">rclcpp</depend>
  <depend condition="$ROS_VERSION == 2">rclcpp_components</depend>
  <depend condition="$ROS_VERSION == 2">vision_msgs</depend>
  <exec_depend condition="$ROS_VERSION == 2">launch_ros</exec_depend>
  <exec_depend condition="$ROS_VERSION == 2">launch_xml</exec_depend>
  <exec_depend condition="$ROS_VERSION == 2">rosidl_default_runtime</exec_depend>
  <member_of_group condition="$ROS_VERSION == 2">rosidl_interface_packages</member_of_group>

  <export>
    <build_type condition="$ROS_VERSION == 1">catkin</build_type>
    <build_type condition="$ROS_VERSION == 2">ament_cmake</build_type>
  </export>
</package>
