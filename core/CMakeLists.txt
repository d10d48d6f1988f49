# Each folder is one subject and one library. A subject links only to those above it here.
function(kith_subject folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_library(kith_${folder} STATIC ${sources})
  target_link_libraries(kith_${folder} PUBLIC ${ARGN})
endfunction()

kith_subject(base nlohmann_json::nlohmann_json tl::expected date::date-tz PkgConfig::RE2 ${UTF8PROC})
kith_subject(store kith_base SQLite::SQLite3)
kith_subject(language kith_base ${STEMMER})
kith_subject(settings kith_store kith_language)
kith_subject(followup kith_settings)
kith_subject(outreach kith_settings)
kith_subject(engine kith_followup kith_outreach)

# A part's rules, with the code of engine/parts/ that joins them to the engine. No part's rules see another's.
function(kith_part folder)
  file(GLOB rules CONFIGURE_DEPENDS *.cc)
  file(GLOB joints CONFIGURE_DEPENDS ../engine/parts/${folder}/*.cc)
  add_library(kith_${folder} STATIC ${rules} ${joints})
  target_link_libraries(kith_${folder} PUBLIC kith_engine ${ARGN})
endfunction()

foreach(part companion memory claworld style import)
  add_subdirectory(${part})
  target_link_libraries(kith_engine PUBLIC kith_${part})
endforeach()

target_compile_definitions(kith_base PRIVATE VALIJSON_USE_EXCEPTIONS=1)
target_compile_definitions(kith_engine PUBLIC KITH_VERSION="${PROJECT_VERSION}")
# Apart from the rest, so that a program which checks no schema links none of it.
set_source_files_properties(base/schema.cc base/resources.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
