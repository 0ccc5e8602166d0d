# Readers that are programs of their own. Those of ../plugin.h are optional.
add_custom_target(shapeseek_plugins)

function(shapeseek_add_plugin name)
  add_executable(shapeseek_${name})
  shapeseek_add_folder(shapeseek_${name} ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  shapeseek_compile_options(shapeseek_${name})
  target_compile_options(shapeseek_${name} PRIVATE $<$<CONFIG:Release>:-O1>) # The libraries do the work.
  target_include_directories(shapeseek_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(shapeseek_${name} PRIVATE shapeseek_io ${ARGN})
  set_target_properties(shapeseek_${name} PROPERTIES
    OUTPUT_NAME read-${name} INSTALL_RPATH $ORIGIN/..
    RUNTIME_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:shapeseek_io>/shapeseek)
  install(TARGETS shapeseek_${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/shapeseek
    COMPONENT libraries)
  add_dependencies(shapeseek_plugins shapeseek_${name})
endfunction()

shapeseek_add_plugin(isolated)

find_package(assimp QUIET)
pkg_check_modules(scene_helpers QUIET IMPORTED_TARGET GLOBAL libzip pugixml)
if(assimp_FOUND AND scene_helpers_FOUND)
  shapeseek_add_plugin(scene assimp::assimp Boost::headers nlohmann_json::nlohmann_json
                       PkgConfig::scene_helpers)
  target_sources(shapeseek_scene PRIVATE main.cpp)
else()
  message(STATUS "shapeseek: without Assimp, libzip and pugixml, glTF, Collada and 3MF are refused")
endif()

find_package(OpenCASCADE QUIET)
if(TARGET TKXDESTEP OR TARGET TKDESTEP)
  # The libraries themselves: their targets would also ask for Tcl, X11 and FreeImage.
  add_library(shapeseek_opencascade INTERFACE)
  target_include_directories(shapeseek_opencascade SYSTEM INTERFACE ${OpenCASCADE_INCLUDE_DIR})
  foreach(name TKDEIGES TKIGES TKDESTEP TKXDESTEP TKSTEP TKXSBase TKXCAF TKLCAF TKMesh TKPrim TKTopAlgo TKBRep TKG3d
               TKMath TKernel)
    if(TARGET ${name})
      get_target_property(library ${name} LOCATION)
      target_link_libraries(shapeseek_opencascade INTERFACE ${library})
    endif()
  endforeach()
  shapeseek_add_plugin(cad shapeseek_opencascade)
  target_sources(shapeseek_cad PRIVATE main.cpp)
else()
  message(STATUS "shapeseek: OpenCASCADE was not found, so STEP, IGES and BREP are refused")
endif()
