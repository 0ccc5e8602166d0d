cmake_minimum_required(VERSION 3.22)
project(shapeseek VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Finds the complete 3D model, and its pose, from a partial range scan")

option(SHAPESEEK_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/modules.cmake)

add_subdirectory(src)
add_subdirectory(apps/cli)
if(SHAPESEEK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
