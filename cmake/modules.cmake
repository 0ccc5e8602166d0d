set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# How the project's own code is compiled. Nothing here reaches its users.
function(shapeseek_compile_options target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 23 CXX_STANDARD_REQUIRED ON)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -fno-math-errno
                                           -fno-semantic-interposition)
  # Workspaces and new projects have no build type, and unoptimized Eigen is far too slow.
  target_compile_options(${target} PRIVATE "$<$<CONFIG:>:-O3;-DNDEBUG>")
endfunction()

# shapeseek_add_folder(<target> <folder>)
# Adds the folder's sources. Most of their compilation is Eigen's templates, so they are compiled as
# one file, unless CMAKE_UNITY_BUILD is OFF. File-local names must therefore differ within a folder.
function(shapeseek_add_folder target folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  target_sources(${target} PRIVATE ${sources})
  if(NOT DEFINED CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  cmake_path(GET folder FILENAME group)
  foreach(source IN LISTS sources)
    file(STRINGS ${source} includes_itself REGEX "hwy/foreach_target.h")
    if(NOT includes_itself)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# shapeseek_add_library(<target> <exported name> <module>...)
# A shared library made of every source in the given folders of src/.
function(shapeseek_add_library target exported_name)
  add_library(${target} SHARED)
  add_library(shapeseek::${exported_name} ALIAS ${target})
  foreach(module IN LISTS ARGN)
    shapeseek_add_folder(${target} ${PROJECT_SOURCE_DIR}/src/${module})
  endforeach()
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  shapeseek_compile_options(${target})
  target_compile_features(${target} INTERFACE cxx_std_17) # ROS 1 nodes include the headers.
  # A caller built with -march=native has its own copies of Eigen's templates, which assume another
  # alignment. They must not replace ours.
  target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions)
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${exported_name}
    INSTALL_RPATH $ORIGIN
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  install(TARGETS ${target} EXPORT shapeseek-targets
    LIBRARY COMPONENT libraries NAMELINK_COMPONENT development)
endfunction()
