# Headers that the manual of 0.1.0 showed in use, and that are now in another module. Each still
# answers to its old path.
set(moved_headers
  recognition:identification/detection.h
  recognition:identification/identification.h
  recognition:indexing/model_filter.h
  recognition:search/classifier.h
  recognition:search/duplicate_finder.h
  recognition:search/labels.h
  recognition:search/learned_metric_encoding.h
  recognition:search/matcher.h
  recognition:search/method.h
  recognition:search/paper_methods.h
  recognition:search/search.h
  recognition:search/searcher.h
  verification:decision/evidence.h
  verification:matching/congruence.h)

foreach(entry IN LISTS moved_headers)
  string(REGEX MATCH "(.+):(.+/(.+))" _ ${entry})
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/include/shapeseek/${CMAKE_MATCH_1}/${CMAKE_MATCH_3}
       CONTENT "#include <shapeseek/${CMAKE_MATCH_2}>\n")
endforeach()
target_include_directories(shapeseek INTERFACE $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include/shapeseek TYPE INCLUDE)
