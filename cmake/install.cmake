# What is installed beside the targets, which install themselves, and the Debian package of it all.
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_LIBDIR}/cmake/shapeseek)
if(SHAPESEEK_ROS) # Beside the file that catkin or ament makes, which it would otherwise hide.
  set(config_dir share/shapeseek/cmake)
endif()
configure_file(cmake/shapeseek-config.cmake.in shapeseek-config.cmake @ONLY)
write_basic_package_version_file(shapeseek-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT shapeseek-targets NAMESPACE shapeseek:: DESTINATION ${config_dir})
install(FILES ${PROJECT_BINARY_DIR}/shapeseek-config.cmake
              ${PROJECT_BINARY_DIR}/shapeseek-config-version.cmake DESTINATION ${config_dir})
install(DIRECTORY include/shapeseek TYPE INCLUDE)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(PROJECT_IS_TOP_LEVEL AND NOT SHAPESEEK_ROS)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "the shapeseek authors")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION science)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libeigen3-dev, libpcl-dev") # To compile against it.
  include(CPack)
endif()
