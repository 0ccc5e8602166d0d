# What both versions of ROS share. It needs neither, so the ordinary tests cover it. The nodes are
# in ros1.cmake and ros2.cmake, since catkin and ament must be called beside package.xml.
add_library(shapeseek_node_logic STATIC EXCLUDE_FROM_ALL
  src/color_history.cpp src/node_logic.cpp src/sensor_data.cpp)
shapeseek_compile_options(shapeseek_node_logic)
target_include_directories(shapeseek_node_logic PUBLIC src PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(shapeseek_node_logic PUBLIC shapeseek_io PRIVATE)
