# Builds the libraries that Kith uses as static ones for one target, and installs them where Kith's own build finds them.
cmake_minimum_required(VERSION 3.22)
project(kith_libraries LANGUAGES C CXX)
include(ExternalProject)

set(sources ${KITH_CROSS}/sources)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_INSTALL_MESSAGE NEVER)
add_compile_options(${KITH_OPTIMIZATION} -w)

# static_library(NAME FOLDER PATTERN...)
function(static_library name folder)
  list(TRANSFORM ARGN PREPEND ${sources}/${folder}/)
  file(GLOB files ${ARGN})
  # mimetic's mapped files do not compile with clang, and are not used without HAVE_MMAP.
  list(FILTER files EXCLUDE REGEX /mmfile\\.cxx$)
  add_library(${name} STATIC ${files})
  target_include_directories(${name} PRIVATE ${sources}/${folder})
  install(TARGETS ${name} DESTINATION lib)
endfunction()

function(install_text path text)
  file(CONFIGURE OUTPUT files/${path} CONTENT "${text}" @ONLY)
endfunction()
install(DIRECTORY ${PROJECT_BINARY_DIR}/files/ DESTINATION .)

function(describe_for_pkg_config name library)
  install_text(lib/pkgconfig/${name}.pc
               "Name: ${name}\nDescription: ${name}\nVersion: 0\nLibs: -L\${pcfiledir}/.. -l${library}\n")
endfunction()

# As in Debian's build, what is deleted is overwritten, and a statement can have many parameters.
static_library(sqlite3 sqlite sqlite3.c)
target_compile_definitions(
  sqlite3 PRIVATE SQLITE_SECURE_DELETE SQLITE_MAX_VARIABLE_NUMBER=250000 SQLITE_LIKE_DOESNT_MATCH_BLOBS SQLITE_ENABLE_FTS5
                  SQLITE_ENABLE_MATH_FUNCTIONS SQLITE_OMIT_LOAD_EXTENSION SQLITE_ENABLE_LOCKING_STYLE=0 HAVE_USLEEP
                  $<$<PLATFORM_ID:Linux>:HAVE_FDATASYNC>)
install(FILES ${sources}/sqlite/sqlite3.h DESTINATION include)

static_library(re2 re2 re2/*.cc util/rune.cc util/strutil.cc)
set_target_properties(re2 PROPERTIES CXX_STANDARD 17)
target_compile_definitions(re2 PRIVATE NDEBUG)
install(DIRECTORY ${sources}/re2/re2 DESTINATION include FILES_MATCHING PATTERN *.h)
describe_for_pkg_config(re2 re2)

static_library(utf8proc utf8proc utf8proc.c)
target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)
install(FILES ${sources}/utf8proc/utf8proc.h DESTINATION include)

static_library(stemmer snowball libstemmer/libstemmer_utf8.c runtime/*.c src_c/*.c)
install(FILES ${sources}/snowball/include/libstemmer.h DESTINATION include)

static_library(mimetic mimetic mimetic/*.cxx mimetic/*/*.cxx)
set_target_properties(mimetic PROPERTIES CXX_STANDARD 11 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(mimetic PRIVATE VERSION="0.9.8" HAVE_STDINT_H HAVE_UNISTD_H HAVE_DIRENT_H HAVE_SYS_STAT_H
                                           HAVE_SYS_TIME_H HAVE_SYS_TYPES_H HAVE_GETPAGESIZE)
install(DIRECTORY ${sources}/mimetic/mimetic DESTINATION include FILES_MATCHING PATTERN *.h)

# Without ICU, libical still reads a rule with RSCALE, which Kith expands by itself. Kith asks it for no zone.
set(ical ${PROJECT_BINARY_DIR}/libical)
set(ical_flags "${KITH_OPTIMIZATION} -w -DNDEBUG")
# On Linux it is the linker that hides libical's functions.
if(APPLE)
  string(APPEND ical_flags " -DLIBICAL_ICAL_STATIC_DEFINE")
endif()
ExternalProject_Add(
  libical
  SOURCE_DIR ${sources}/libical
  BINARY_DIR ${ical}
  CMAKE_ARGS --log-level=ERROR -Wno-dev -DCMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE} -DKITH_TARGET=${KITH_TARGET}
             -DKITH_CROSS=${KITH_CROSS} "-DCMAKE_C_FLAGS=${ical_flags}" -DCMAKE_POSITION_INDEPENDENT_CODE=ON
             -DSTATIC_ONLY=ON -DWITH_CXX_BINDINGS=OFF -DICAL_GLIB=OFF -DICAL_BUILD_DOCS=OFF -DLIBICAL_BUILD_TESTING=OFF
             -DCMAKE_DISABLE_FIND_PACKAGE_ICU=ON -DCMAKE_DISABLE_FIND_PACKAGE_BerkeleyDB=ON
  BUILD_COMMAND ${CMAKE_COMMAND} --build . --target ical
  INSTALL_COMMAND "")
install(FILES ${ical}/lib/libical.a DESTINATION lib)
install(DIRECTORY ${sources}/libical/src/libical ${ical}/src/libical DESTINATION include FILES_MATCHING PATTERN *.h)
describe_for_pkg_config(libical ical)

foreach(name cli11 date expected fmt json spdlog valijson)
  install(DIRECTORY ${sources}/${name}/usr/include DESTINATION .)
endforeach()
install(DIRECTORY ${sources}/expected/usr/share/cmake ${sources}/json/usr/share/cmake DESTINATION share)
install_text(share/cmake/date/dateConfig.cmake [[
add_library(date::date INTERFACE IMPORTED)
target_compile_definitions(date::date INTERFACE ONLY_C_LOCALE=1 HAS_STRING_VIEW=1)
]])

# macOS keeps iconv in a library of its own, and zig describes only the C library.
if(APPLE)
  install(FILES libiconv.tbd DESTINATION lib)
endif()
