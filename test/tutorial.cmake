# Builds the C++ blocks of docs/tutorial.md as one program, and checks what it prints.
set(page ${PROJECT_SOURCE_DIR}/docs/tutorial.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
file(READ ${page} rest)
set(code "")
while(rest MATCHES "```cpp\n([^`]*)```(.*)")
  string(APPEND code "${CMAKE_MATCH_1}")
  set(rest "${CMAKE_MATCH_2}")
endwhile()
file(CONFIGURE OUTPUT tutorial.cpp CONTENT "@code@" @ONLY)

add_executable(tutorial ${CMAKE_CURRENT_BINARY_DIR}/tutorial.cpp)
shapeseek_compile_options(tutorial)
target_link_libraries(tutorial PRIVATE shapeseek)
add_test(NAME Tutorial COMMAND sh -c "rm -f tutorial.db* && \"$0\"" $<TARGET_FILE:tutorial>)
set_tests_properties(Tutorial PROPERTIES
  PASS_REGULAR_EXPRESSION "^bracket1 at [^\n]*\nmost like it: bracket0\n$")
