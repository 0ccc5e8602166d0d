set(messages geometry_msgs sensor_msgs std_msgs)
set(dependencies rclcpp rclcpp_components tf2_msgs tf2_ros vision_msgs
  visualization_msgs ${messages})
foreach(package ament_cmake rosidl_default_generators ${dependencies})
  find_package(${package} REQUIRED)
endforeach()

# The package's name is taken by the library's target.
file(GLOB interfaces CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR}
  ${CMAKE_CURRENT_LIST_DIR}/msg/*.msg ${CMAKE_CURRENT_LIST_DIR}/srv/*.srv)
list(TRANSFORM interfaces PREPEND ${CMAKE_CURRENT_LIST_DIR}:)
rosidl_generate_interfaces(shapeseek_interfaces ${interfaces}
  LIBRARY_NAME shapeseek DEPENDENCIES ${messages})
rosidl_get_typesupport_target(typesupport shapeseek_interfaces rosidl_typesupport_cpp)

add_library(shapeseek_component SHARED apps/ros/src/ros2_component.cpp)
shapeseek_compile_options(shapeseek_component)
target_compile_options(shapeseek_component PRIVATE $<$<CONFIG:Release>:-O1>) # As for the program.
target_link_libraries(shapeseek_component PRIVATE
  shapeseek_node_logic rclcpp::rclcpp rclcpp_components::component tf2_ros::tf2_ros ${typesupport}
  ${tf2_msgs_TARGETS} ${vision_msgs_TARGETS} ${visualization_msgs_TARGETS})
rclcpp_components_register_node(shapeseek_component
  PLUGIN shapeseek::node::Component EXECUTABLE shapeseek_node)
install(TARGETS shapeseek_component)
install(FILES apps/ros/launch/shapeseek.launch.xml DESTINATION share/shapeseek/launch)

if(SHAPESEEK_BUILD_TESTS)
  find_package(GTest REQUIRED)
  add_executable(test_ros2 apps/ros/tests/test_ros2.cpp)
  target_compile_definitions(test_ros2 PRIVATE
    SHAPESEEK_CONTAINER="${rclcpp_components_DIR}/../../../lib/rclcpp_components/component_container")
  target_link_libraries(test_ros2 PRIVATE
    shapeseek GTest::gmock GTest::gtest_main rclcpp::rclcpp ${typesupport}
    ${composition_interfaces_TARGETS} ${tf2_msgs_TARGETS} ${vision_msgs_TARGETS}
    ${visualization_msgs_TARGETS})
  add_test(NAME ros2 COMMAND test_ros2)
  set_tests_properties(ros2 PROPERTIES ENVIRONMENT ROS_LOCALHOST_ONLY=1)
endif()

# find_package(shapeseek) finds ament's file, which includes the library's own.
ament_export_dependencies(rosidl_default_runtime)
ament_package(CONFIG_EXTRAS ${PROJECT_BINARY_DIR}/shapeseek-config.cmake)
