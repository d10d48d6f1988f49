# Parsing the JSON and standard headers is most of the cost of a small file, so targets share a precompiled copy.
option(KITH_PRECOMPILE "Precompile the headers that nearly every file includes" OFF)

set(KITH_COMMON_HEADERS <algorithm> <chrono> <filesystem> <functional> <map> <optional> <nlohmann/json.hpp>
                        <tl/expected.hpp>)

# Makes the target NAME, which precompiles the common headers and any others that are given.
function(kith_precompiled_headers name)
  file(CONFIGURE OUTPUT ${name}.cc CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/${name}.cc)
  target_link_libraries(${name} PRIVATE nlohmann_json::nlohmann_json tl::expected)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
  if(KITH_PRECOMPILE)
    target_precompile_headers(${name} PRIVATE ${KITH_COMMON_HEADERS} ${ARGN})
  endif()
endfunction()

# TARGET has to be compiled with the same options as HEADERS.
function(kith_use_precompiled target headers)
  if(KITH_PRECOMPILE)
    # A program would otherwise get -fPIE where the headers got -fPIC.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_compile_options(${target} PRIVATE -fPIC)
    target_precompile_headers(${target} REUSE_FROM ${headers})
  endif()
endfunction()

if(KITH_PRECOMPILE)
  # Some libraries bring -pthread, and the headers have to agree with every target that uses them.
  add_compile_options(-pthread)
  # Without these, ccache cannot cache a file that uses a precompiled header.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess> "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()
