find_package(GTest REQUIRED)
include(GoogleTest)

# shapeseek_add_tests(<module> [<library>...])
# One program, test_<module>, of every source in test/<module>/.
function(shapeseek_add_tests module)
  file(GLOB sources CONFIGURE_DEPENDS ${module}/*.cpp)
  add_executable(test_${module} ${sources})
  shapeseek_compile_options(test_${module})
  target_compile_options(test_${module} PRIVATE $<$<CONFIG:Release>:-O1>) # Builds twice as fast.
  target_include_directories(test_${module} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(test_${module} PRIVATE shapeseek GTest::gmock GTest::gtest_main ${ARGN})
  gtest_discover_tests(test_${module} DISCOVERY_MODE PRE_TEST)
endfunction()

shapeseek_add_tests(common hwy::hwy)
shapeseek_add_tests(encoding)
shapeseek_add_tests(geometry hwy::hwy)
shapeseek_add_tests(shortlist)
shapeseek_add_tests(io shapeseek_io liblzf::liblzf)
shapeseek_add_tests(synthetic)
