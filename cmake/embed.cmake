# shapeseek_embed(<target> <name> <file>)
# Makes the text file's content the target's `const std::string_view shapeseek::assets::<name>`.
# Unlike with #embed, ccache then sees each change. With no file, it is empty.
if(CMAKE_SCRIPT_MODE_FILE)
  if(FILE)
    file(READ ${FILE} text)
  endif()
  file(WRITE ${SOURCE} "#include <string_view>\nnamespace shapeseek::assets {\n"
    "extern const std::string_view ${NAME};\n"
    "constexpr char kText[] = R\"shapeseek(${text})shapeseek\";\n"
    "const std::string_view ${NAME}{kText, sizeof(kText) - 1};\n}\n")
  return()
endif()

function(shapeseek_embed target name file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  add_custom_command(OUTPUT ${source} DEPENDS ${file} ${CMAKE_CURRENT_FUNCTION_LIST_FILE} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFILE=${file} -DSOURCE=${source}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE})
  target_sources(${target} PRIVATE ${source})
endfunction()
