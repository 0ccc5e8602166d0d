find_package(CLI11 REQUIRED)
pkg_check_modules(microhttpd REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.75)

add_executable(shapeseek_cli)
shapeseek_add_folder(shapeseek_cli ${CMAKE_CURRENT_SOURCE_DIR})
shapeseek_add_folder(shapeseek_cli ${CMAKE_CURRENT_SOURCE_DIR}/server)
shapeseek_embed(shapeseek_cli kSchemas ${CMAKE_CURRENT_SOURCE_DIR}/server/schemas.json)
shapeseek_compile_options(shapeseek_cli)
target_compile_options(shapeseek_cli PRIVATE $<$<CONFIG:Release>:-O1>) # The libraries do the work.
target_compile_definitions(shapeseek_cli PRIVATE SHAPESEEK_VERSION="${PROJECT_VERSION}")
target_include_directories(shapeseek_cli PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(shapeseek_cli PRIVATE shapeseek_ingest shapeseek_report CLI11::CLI11
                      Boost::headers nlohmann_json::nlohmann_json PkgConfig::microhttpd)
add_dependencies(shapeseek_cli shapeseek_plugins)
set_target_properties(shapeseek_cli PROPERTIES
  OUTPUT_NAME shapeseek
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

set_target_properties(shapeseek_cli PROPERTIES INSTALL_RPATH $ORIGIN/../${CMAKE_INSTALL_LIBDIR})
install(TARGETS shapeseek_cli)

if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT shapeseek.1 shapeseek.bash
    COMMAND shapeseek_cli manual man > shapeseek.1
    COMMAND shapeseek_cli manual bash > shapeseek.bash
    DEPENDS shapeseek_cli)
  add_custom_target(shapeseek_manual ALL DEPENDS shapeseek.1 shapeseek.bash)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/shapeseek.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/shapeseek.bash RENAME shapeseek
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
