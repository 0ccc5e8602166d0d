cmake_policy(SET CMP0148 OLD) # Catkin calls FindPythonInterp.
set(messages geometry_msgs sensor_msgs std_msgs)
find_package(catkin REQUIRED
  COMPONENTS message_generation roscpp tf2_msgs tf2_ros visualization_msgs ${messages})

add_message_files(DIRECTORY apps/ros/msg)
add_service_files(DIRECTORY apps/ros/srv)
generate_messages(DEPENDENCIES ${messages})
# Without this file, Python's shapeseek.msg does not hide the bindings of the same name.
file(REMOVE ${CATKIN_DEVEL_PREFIX}/${genpy_INSTALL_DIR}/shapeseek/__init__.py)

# find_package(shapeseek) finds catkin's file, which includes the library's own.
export(EXPORT shapeseek-targets NAMESPACE shapeseek::
  FILE ${CATKIN_DEVEL_PREFIX}/share/shapeseek/cmake/shapeseek-targets.cmake)
catkin_package(CATKIN_DEPENDS message_runtime ${messages} CFG_EXTRAS shapeseek-config.cmake)

add_executable(shapeseek_node apps/ros/src/ros1_node.cpp)
shapeseek_compile_options(shapeseek_node)
set_target_properties(shapeseek_node PROPERTIES CXX_STANDARD 17) # ROS 1's headers fail past it.
add_dependencies(shapeseek_node shapeseek_generate_messages_cpp)
target_compile_options(shapeseek_node PRIVATE $<$<CONFIG:Release>:-O1>) # The libraries do the work.
target_include_directories(shapeseek_node SYSTEM PRIVATE ${catkin_INCLUDE_DIRS})
target_link_libraries(shapeseek_node PRIVATE shapeseek_node_logic ${catkin_LIBRARIES})
set_target_properties(shapeseek_node PROPERTIES INSTALL_RPATH $ORIGIN/..)
install(TARGETS shapeseek_node DESTINATION ${CATKIN_PACKAGE_BIN_DESTINATION})
install(FILES apps/ros/launch/shapeseek.launch
  DESTINATION ${CATKIN_PACKAGE_SHARE_DESTINATION}/launch)
