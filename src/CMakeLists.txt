shapeseek_add_library(shapeseek shapeseek
  common geometry features encoding storage shortlist registration decision verification expansion
  matching indexing identification inspection detection tracking teaching search recognition synthetic evaluation)
target_link_libraries(shapeseek
  PUBLIC Eigen3::Eigen
  PRIVATE hwy::hwy meshoptimizer::meshoptimizer nanoflann::nanoflann TBB::tbb ${SVM_LIBRARY}
          SQLite3::SQLite3 PkgConfig::xxhash PkgConfig::zstd)
# PCL's own target would export its CPU flags, so only its headers are named here.
target_include_directories(shapeseek SYSTEM PUBLIC "$<BUILD_INTERFACE:${PCL_INCLUDE_DIRS}>")
# SSSE3 gains little over plain code. Arm's scalable vectors cannot be members of a struct, so
# processors that have them run the NEON code.
target_compile_definitions(shapeseek PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3+HWY_SVE+HWY_SVE2+HWY_SVE_256+HWY_SVE2_128)")

shapeseek_add_library(shapeseek_io io io)
target_link_libraries(shapeseek_io
  PUBLIC shapeseek
  PRIVATE JPEG::JPEG liblzf::liblzf nlohmann_json::nlohmann_json PNG::PNG TIFF::TIFF yaml-cpp ${CMAKE_DL_LIBS}
          PkgConfig::utf8proc)
add_subdirectory(io/plugins)

shapeseek_add_library(shapeseek_ingest ingest ingest)
target_link_libraries(shapeseek_ingest PUBLIC shapeseek_io PRIVATE)

shapeseek_add_library(shapeseek_report report report)
target_link_libraries(shapeseek_report
  PUBLIC shapeseek_io
  PRIVATE Boost::boost nlohmann_json::nlohmann_json PNG::PNG)
include(${PROJECT_SOURCE_DIR}/cmake/front_end.cmake)
