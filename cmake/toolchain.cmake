# The library's sources are C++23 as GCC 16 has it. Clang 22 on GCC 16's standard library serves
# the fuzzers.
set(least_version_of_GNU 16)
set(least_version_of_Clang 22)
set(least_version "${least_version_of_${CMAKE_CXX_COMPILER_ID}}")
if(NOT least_version OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS least_version)
  message(FATAL_ERROR "shapeseek needs GCC 16 or later, but ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Name a newer compiler in the "
    "environment variable CXX, and configure a new build folder.")
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL Clang) # By itself it would take the system's older library.
  execute_process(COMMAND g++ -print-file-name= OUTPUT_VARIABLE gcc_folder
    OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  add_compile_options(--gcc-install-dir=${gcc_folder})
  add_link_options(--gcc-install-dir=${gcc_folder})
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
