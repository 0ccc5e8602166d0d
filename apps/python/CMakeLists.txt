find_package(Python 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
pybind11_add_module(shapeseek_python NO_EXTRAS ${sources})
shapeseek_compile_options(shapeseek_python)
target_compile_options(shapeseek_python PRIVATE $<$<CONFIG:Release>:-O1>) # The libraries do the work.
target_include_directories(shapeseek_python PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(shapeseek_python PRIVATE shapeseek_ingest shapeseek_report)
set_target_properties(shapeseek_python PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
add_dependencies(shapeseek_python shapeseek_plugins)

# With links to its Python files, the package can be imported from <build>/python.
set(package ${PROJECT_BINARY_DIR}/python/shapeseek)
set_target_properties(shapeseek_python PROPERTIES
  OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH $ORIGIN/lib)
file(MAKE_DIRECTORY ${package})
foreach(name __init__.py _core.pyi cluster.py py.typed)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/shapeseek/${name} ${package}/${name} SYMBOLIC)
endforeach()

install(TARGETS shapeseek_python DESTINATION . COMPONENT python EXCLUDE_FROM_ALL) # For setup.py.

if(SHAPESEEK_BUILD_TESTS)
  add_test(NAME python
    COMMAND Python::Interpreter -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set_tests_properties(python PROPERTIES ENVIRONMENT PYTHONPATH=${PROJECT_BINARY_DIR}/python)
endif()
