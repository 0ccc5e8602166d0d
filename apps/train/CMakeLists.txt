find_package(CLI11 REQUIRED)

add_executable(shapeseek_train)
shapeseek_add_folder(shapeseek_train ${CMAKE_CURRENT_SOURCE_DIR})
shapeseek_compile_options(shapeseek_train)
target_include_directories(shapeseek_train PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(shapeseek_train PRIVATE shapeseek CLI11::CLI11)
set_target_properties(shapeseek_train PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
