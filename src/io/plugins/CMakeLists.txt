# Readers whose libraries are slow to load. Each is optional; see ../plugin.h.
add_custom_target(shapeseek_plugins)

function(shapeseek_add_plugin name)
  add_library(shapeseek_${name} MODULE ${name}.cpp)
  shapeseek_compile_options(shapeseek_${name})
  target_include_directories(shapeseek_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(shapeseek_${name} PRIVATE shapeseek_io ${ARGN})
  set_target_properties(shapeseek_${name} PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} INSTALL_RPATH $ORIGIN/..
    LIBRARY_OUTPUT_DIRECTORY $<TARGET_FILE_DIR:shapeseek_io>/shapeseek)
  install(TARGETS shapeseek_${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/shapeseek
    COMPONENT libraries)
  add_dependencies(shapeseek_plugins shapeseek_${name})
endfunction()

find_package(assimp QUIET)
if(assimp_FOUND)
  shapeseek_add_plugin(gltf assimp::assimp nlohmann_json::nlohmann_json)
else()
  message(STATUS "shapeseek: Assimp was not found, so glTF files will be refused")
endif()

find_package(OpenCASCADE QUIET)
if(TARGET TKXDESTEP OR TARGET TKDESTEP)
  # The libraries themselves: their targets would also ask for Tcl, X11 and FreeImage.
  add_library(shapeseek_opencascade INTERFACE)
  target_include_directories(shapeseek_opencascade SYSTEM INTERFACE ${OpenCASCADE_INCLUDE_DIR})
  foreach(name TKDESTEP TKXDESTEP TKSTEP TKXSBase TKXCAF TKLCAF TKMesh TKPrim TKTopAlgo TKBRep
               TKMath TKernel)
    if(TARGET ${name})
      get_target_property(library ${name} LOCATION)
      target_link_libraries(shapeseek_opencascade INTERFACE ${library})
    endif()
  endforeach()
  shapeseek_add_plugin(step shapeseek_opencascade)
else()
  message(STATUS "shapeseek: OpenCASCADE was not found, so STEP files will be refused")
endif()
