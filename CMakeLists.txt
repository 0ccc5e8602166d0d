cmake_minimum_required(VERSION 3.22)
project(shapeseek VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Finds the complete 3D model, and its pose, from a partial range scan")

include(cmake/ros_version.cmake)
option(SHAPESEEK_BUILD_CLI "Build the shapeseek program" ${is_product})
option(SHAPESEEK_BUILD_TESTS "Build the tests" ${is_checkout})
option(SHAPESEEK_BUILD_PYTHON "Build the Python package" OFF)
option(SHAPESEEK_BUILD_EXAMPLES "Build the examples, and test them" OFF)
option(SHAPESEEK_BUILD_BENCHMARK "Build shapeseek_benchmark" OFF)
option(SHAPESEEK_BUILD_FUZZERS "Build the fuzzers, which need clang" OFF)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/modules.cmake)

enable_testing()
add_subdirectory(src)
add_subdirectory(apps)
if(SHAPESEEK_BUILD_TESTS AND NOT SHAPESEEK_ROS EQUAL 2) # There they are the component's.
  add_subdirectory(test)
endif()
if(SHAPESEEK_BUILD_FUZZERS)
  add_subdirectory(test/fuzz)
endif()
include(cmake/install.cmake)
if(SHAPESEEK_ROS)
  include(apps/ros/ros${SHAPESEEK_ROS}.cmake)
endif()
