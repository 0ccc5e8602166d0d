# A project of its own, which uses shapeseek as yours would. Each example makes its own data, and
# exits with 0 only if the answer is right.
cmake_minimum_required(VERSION 4.4)
project(shapeseek_examples LANGUAGES C CXX) # PCL's package needs C too.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(NOT TARGET shapeseek::shapeseek)
  find_package(shapeseek 0.1 REQUIRED)
endif()
find_package(PCL 1.12 REQUIRED QUIET COMPONENTS common features filters search segmentation)

enable_testing()
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE
    shapeseek::shapeseek shapeseek::ingest shapeseek::report ${PCL_LIBRARIES})
  add_test(NAME example_${name} COMMAND example_${name})
endforeach()

# PCL's compiled FPFH crashes in a caller built with -march=native, whose Eigen allocates in another
# way. With this, PCL's estimators are compiled here, under the caller's flags.
target_compile_definitions(example_pcl_descriptor PRIVATE PCL_NO_PRECOMPILE)
