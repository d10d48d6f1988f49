# Converts a file of Simplified Chinese to Taiwan's characters, words and quotation marks.
# CONVERSION names one of OpenCC's conversions. What it gets wrong is mended from data/traditional-corrections.tsv.
execute_process(COMMAND ${OPENCC} -c ${CONVERSION}.json -i ${FROM} OUTPUT_VARIABLE text ENCODING UTF-8
                COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "“" "「" text "${text}")
string(REPLACE "”" "」" text "${text}")

if(NOT DEFINED CORRECTIONS)
  set(CORRECTIONS ${CMAKE_CURRENT_LIST_DIR}/../data/traditional-corrections.tsv)
endif()
file(STRINGS ${CORRECTIONS} rows ENCODING UTF-8 REGEX "^[^#]")
foreach(row IN LISTS rows)
  if(NOT row MATCHES "^([^\t]+)\t([^\t]+)$")
    message(FATAL_ERROR "${CORRECTIONS}: \"${row}\" is not a wrong form, one tab and a right form")
  endif()
  string(REPLACE "${CMAKE_MATCH_1}" "${CMAKE_MATCH_2}" text "${text}")
endforeach()
file(WRITE ${TO} "${text}")
