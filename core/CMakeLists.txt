kith_precompiled_headers(kith_headers)

# Each folder is one library. It links only to those above it here, and the features do not link to one another.
function(kith_library name folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_library(kith_${name} STATIC ${sources})
  target_link_libraries(kith_${name} PUBLIC ${ARGN})
  kith_use_precompiled(kith_${name} kith_headers)
endfunction()

kith_library(base base nlohmann_json::nlohmann_json tl::expected date::date kith_zones PkgConfig::RE2 ${UTF8PROC})
kith_library(store store kith_base SQLite::SQLite3)
kith_library(language language kith_base ${STEMMER})
kith_library(person person kith_store kith_language)
kith_library(outreach outreach kith_person)
kith_library(runtime runtime kith_outreach)

pkg_check_modules(LIBICAL REQUIRED libical)
find_library(ICAL ical HINTS ${LIBICAL_LIBRARY_DIRS} REQUIRED)
kith_library(followup features/followup kith_runtime ${ICAL})
foreach(part items plans events rules)
  file(GLOB sources CONFIGURE_DEPENDS features/followup/${part}/*.cc)
  target_sources(kith_followup PRIVATE ${sources})
endforeach()
target_include_directories(kith_followup SYSTEM PRIVATE ${LIBICAL_INCLUDE_DIRS})
kith_library(calendar features/followup/calendar kith_followup)
target_include_directories(kith_calendar SYSTEM PRIVATE ${LIBICAL_INCLUDE_DIRS})
kith_library(companion features/companion kith_runtime)
kith_library(memory features/memory kith_runtime)
kith_library(claworld features/claworld kith_runtime)
# mimetic needs nothing but the C++ library and has no start-up work, which matters inside the host's process.
find_library(MIMETIC mimetic REQUIRED)
kith_library(style features/style kith_runtime ${MIMETIC})
# Its headers use std::unary_function, which libc++ otherwise leaves out.
target_compile_definitions(kith_style PRIVATE $<$<PLATFORM_ID:Darwin>:_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION>)
# mail.cc also uses iconv, which macOS keeps in a library of its own.
target_link_libraries(kith_style PRIVATE $<$<PLATFORM_ID:Darwin>:iconv>)

kith_library(reading app/reading kith_runtime)
kith_library(history app/history kith_reading kith_followup)
kith_library(import app/import kith_followup kith_companion)
kith_library(app app kith_reading kith_history kith_import kith_calendar kith_memory kith_claworld kith_style)

# The largest are compiled in parts, so that no small change costs more than half a minute.
set_target_properties(kith_followup kith_memory kith_app PROPERTIES UNITY_BUILD_BATCH_SIZE 18)

# spdlog is compiled into the one file that uses it, so that the plugin needs no further shared library.
target_compile_definitions(kith_base PRIVATE VALIJSON_USE_EXCEPTIONS=1 FMT_HEADER_ONLY=1)
target_compile_definitions(kith_runtime PUBLIC KITH_VERSION="${PROJECT_VERSION}")
# These stand apart from the rest, so that a program which needs none of them links none of them.
set_source_files_properties(base/schema.cc base/resources.cc base/log.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# GCC wrongly finds an uninitialised variable in the date library's parser.
target_compile_options(kith_base PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
