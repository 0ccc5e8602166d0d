# The parsers are compiled again here, so that the rest of the library need not be instrumented.
set(colors common/random common/shape geometry/paint geometry/sampling)
set(parsers cla color_image file grid npy obj obj_materials off pcd ply ply_header point_list
  shape_builder stl table text texturing tokenizer)
list(TRANSFORM parsers PREPEND io/)
list(APPEND parsers common/polygon ${colors})
list(TRANSFORM parsers REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp")
add_executable(fuzz_parsers parsers.cpp ${parsers})
shapeseek_compile_options(fuzz_parsers)
target_include_directories(fuzz_parsers PRIVATE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_options(fuzz_parsers PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzz_parsers PRIVATE -fsanitize=fuzzer Eigen3::Eigen JPEG::JPEG
  liblzf::liblzf PNG::PNG yaml-cpp)
set_target_properties(fuzz_parsers PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

set(storage common/bytes common/fork ${colors} geometry/cleaning storage/database storage/format
  storage/geometry_codec storage/snapshot storage/sqlite storage/sqlite_fork storage/writer)
list(TRANSFORM storage REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0.cpp")
add_executable(fuzz_database database.cpp ${storage})
shapeseek_compile_options(fuzz_database)
target_include_directories(fuzz_database PRIVATE
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_options(fuzz_database PRIVATE -fsanitize=fuzzer)
target_link_libraries(fuzz_database PRIVATE -fsanitize=fuzzer Eigen3::Eigen
  meshoptimizer::meshoptimizer SQLite3::SQLite3 TBB::tbb PkgConfig::zstd)
set_target_properties(fuzz_database PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
