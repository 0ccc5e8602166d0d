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

# shapeseek_add_library(<target> <exported name> <module>...)
# A shared library made of every source in the given folders of src/.
function(shapeseek_add_library target exported_name)
  add_library(${target} SHARED)
  add_library(shapeseek::${exported_name} ALIAS ${target})
  foreach(module IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${module}/*.cpp)
    target_sources(${target} PRIVATE ${sources})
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
