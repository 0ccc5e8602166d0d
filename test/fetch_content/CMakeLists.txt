# A user's project that fetches shapeseek. Give -DURL=<its git URL>.
cmake_minimum_required(VERSION 4.4)
project(fetching LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(shapeseek GIT_REPOSITORY "${URL}" GIT_TAG HEAD)
FetchContent_MakeAvailable(shapeseek)

add_executable(identify ${shapeseek_SOURCE_DIR}/apps/examples/custom_point_type.cpp)
target_link_libraries(identify PRIVATE shapeseek::shapeseek)

enable_testing()
add_test(NAME identify COMMAND identify)
