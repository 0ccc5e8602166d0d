# Bundles web/ into the report library. Without the front end, its scripts are empty.
set(web ${PROJECT_SOURCE_DIR}/web)
shapeseek_embed(shapeseek_report kStyle ${web}/style.css)
if(NOT SHAPESEEK_BUILD_FRONT_END)
  shapeseek_embed(shapeseek_report kViewer "")
  shapeseek_embed(shapeseek_report kApp "")
  return()
endif()

find_program(NPM_PROGRAM npm)
if(NOT NPM_PROGRAM)
  message(FATAL_ERROR "The front end needs Node.js 26 with npm. Install it, or leave the 3D views "
                      "and the server's page out with -DSHAPESEEK_BUILD_FRONT_END=OFF.")
endif()
set(folder ${CMAKE_CURRENT_BINARY_DIR}/web) # So that nothing is written among the sources.
set(manifest ${web}/package.json ${web}/package-lock.json ${web}/.npmrc)
set(installed ${folder}/node_modules/.package-lock.json)
file(MAKE_DIRECTORY ${folder})
add_custom_command(OUTPUT ${installed} DEPENDS ${manifest} WORKING_DIRECTORY ${folder} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E copy ${manifest} .
  COMMAND ${NPM_PROGRAM} ci --omit=dev --prefer-offline --loglevel=error)

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS ${web}/src/*.ts)
add_custom_command(OUTPUT ${folder}/viewer.js ${folder}/app.js DEPENDS ${installed} ${scripts}
  WORKING_DIRECTORY ${folder} VERBATIM
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${folder}/node_modules node_modules/.bin/esbuild
          viewer=${web}/src/viewer/main.ts app=${web}/src/app/main.ts --outdir=. --bundle --minify
          --target=es2022 --legal-comments=eof --log-level=warning)
shapeseek_embed(shapeseek_report kViewer ${folder}/viewer.js)
shapeseek_embed(shapeseek_report kApp ${folder}/app.js)
