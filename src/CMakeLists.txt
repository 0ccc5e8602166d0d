shapeseek_add_library(shapeseek shapeseek
  common geometry features encoding storage shortlist verification expansion recognition
  synthetic evaluation)
target_link_libraries(shapeseek
  PUBLIC Eigen3::Eigen
  PRIVATE fmt::fmt hwy::hwy meshoptimizer::meshoptimizer nanoflann::nanoflann TBB::tbb)
# PCL's own target would export its CPU flags, so only its headers are named here.
target_include_directories(shapeseek SYSTEM PUBLIC $<BUILD_INTERFACE:${PCL_INCLUDE_DIRS}>)
target_compile_definitions(shapeseek PRIVATE HWY_DISABLED_TARGETS=HWY_SSSE3)

shapeseek_add_library(shapeseek_io io io)
target_link_libraries(shapeseek_io
  PUBLIC shapeseek
  PRIVATE fmt::fmt liblzf::liblzf ${CMAKE_DL_LIBS})
