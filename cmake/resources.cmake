# Builds the phrase, wording, model, schema and persona files into `kith_resources`.

find_program(OPENCC opencc REQUIRED)
find_program(OPENCC_DICT opencc_dict REQUIRED)
find_path(OPENCC_DATA TSCharacters.ocd2 PATHS ${CMAKE_SYSTEM_PREFIX_PATH} PATH_SUFFIXES share/opencc REQUIRED)

set(generated ${PROJECT_BINARY_DIR}/resources)
set(resource_files "")
set(resource_assembly "")
set(resource_entries "")

macro(add_resource name file)
  list(LENGTH resource_files index)
  list(APPEND resource_files ${file})
  string(APPEND resource_assembly "KITH_EMBED(${index}, \"${file}\")\n")
  string(APPEND resource_entries "      {\"${name}\", {kith_begin_${index}, kith_end_${index}}},\n")
endmacro()

macro(add_traditional name source conversion)
  add_custom_command(
    OUTPUT ${generated}/${name}
    COMMAND ${CMAKE_COMMAND} -DOPENCC=${OPENCC} -DFROM=${PROJECT_SOURCE_DIR}/${source} -DTO=${generated}/${name}
            -DCONVERSION=${conversion} -P ${PROJECT_SOURCE_DIR}/cmake/traditional.cmake
    DEPENDS ${source} cmake/traditional.cmake data/traditional-corrections.tsv)
  add_resource(${name} ${generated}/${name})
endmacro()

foreach(table TSCharacters STCharacters)
  file(MAKE_DIRECTORY ${generated}/opencc)
  add_custom_command(
    OUTPUT ${generated}/opencc/${table}.txt
    COMMAND ${OPENCC_DICT} -i ${OPENCC_DATA}/${table}.ocd2 -f ocd2 -o ${generated}/opencc/${table}.txt -t text)
  add_resource(opencc/${table}.txt ${generated}/opencc/${table}.txt)
endforeach()

# Sorted by name, so migrations come in order and data/wording/zh-TW/ overrides what was converted for it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     core/*.sql data/*.txt data/*.bin manifest/*.json personas/*.txt)
# s2twp also translates computing terms, which suits the wording. Personas speak of everyday things, where it would
# make a restaurant's menu a program's, so they get s2tw.
foreach(source IN LISTS sources)
  add_resource(${source} ${PROJECT_SOURCE_DIR}/${source})
  if(source MATCHES "^data/wording/zh-CN/(.*)")
    add_traditional(data/wording/zh-TW/converted/${CMAKE_MATCH_1} ${source} s2twp)
  elseif(source MATCHES "^personas/(.*)")
    add_traditional(personas-zh-TW/${CMAKE_MATCH_1} ${source} s2tw)
  endif()
endforeach()

configure_file(cmake/resources.cc.in ${generated}/resources.cc @ONLY)
set_source_files_properties(${generated}/resources.cc PROPERTIES OBJECT_DEPENDS "${resource_files}")
add_library(kith_resources OBJECT ${generated}/resources.cc ${resource_files})
set_source_files_properties(${resource_files} PROPERTIES HEADER_FILE_ONLY ON)
set_target_properties(kith_resources PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
