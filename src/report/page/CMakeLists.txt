# The report's style and script become strings of the library.
file(READ style.css style)
file(READ viewer.js viewer)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS style.css viewer.js)
configure_file(assets.h.in report/page_assets.h @ONLY)
target_include_directories(shapeseek_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(shapeseek_report PRIVATE Boost::boost PNG::PNG)
