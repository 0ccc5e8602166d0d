find_package(benchmark REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(shapeseek_benchmark ${sources})
shapeseek_compile_options(shapeseek_benchmark)
target_include_directories(shapeseek_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(shapeseek_benchmark PRIVATE shapeseek_io shapeseek_pcl_features hwy::hwy benchmark::benchmark_main)
set_target_properties(shapeseek_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
