# Compiles with zig for KITH_TARGET, and finds only the libraries that were built for it. scripts/package uses this.
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES KITH_TARGET KITH_CROSS)

if(NOT KITH_TARGET MATCHES "^(linux|darwin)-(x64|arm64)$")
  message(FATAL_ERROR "\"${KITH_TARGET}\" is not a target")
endif()
string(REPLACE x64 x86_64 processor ${CMAKE_MATCH_2})
string(REPLACE arm64 aarch64 CMAKE_SYSTEM_PROCESSOR ${processor})
# These are the oldest systems that Node 24 runs on.
if(CMAKE_MATCH_1 STREQUAL linux)
  set(CMAKE_SYSTEM_NAME Linux)
  set(zig_target ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu.2.28)
else()
  set(CMAKE_SYSTEM_NAME Darwin)
  set(CMAKE_USER_MAKE_RULES_OVERRIDE ${CMAKE_CURRENT_LIST_DIR}/darwin_rules.cmake)
  set(zig_target ${CMAKE_SYSTEM_PROCESSOR}-macos.13.5)
  # CMake insists on this program, but never runs it where a build already has its final search path.
  set(CMAKE_INSTALL_NAME_TOOL false)
endif()

set(target_folder ${KITH_CROSS}/targets/${KITH_TARGET})

# CMake and ccache want each tool as one program. A script is rewritten only when it changes.
function(zig_tool variable command)
  set(script ${target_folder}/bin/${command})
  list(JOIN ARGN " " flags)
  file(CONFIGURE OUTPUT ${script} @ONLY CONTENT [[#!/bin/sh
export ZIG_GLOBAL_CACHE_DIR="@KITH_CROSS@/tools/cache" ZIG_LOCAL_CACHE_DIR="@KITH_CROSS@/tools/cache"
exec "@KITH_CROSS@/tools/ziglang/zig" @command@ @flags@ "$@"
]])
  file(CHMOD ${script} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  set(${variable} ${script} PARENT_SCOPE)
endfunction()

# With -O2 and -s on every command, zig builds its C++ library once, optimized and without debugging information. A plain
# char is unsigned on Linux for Arm, which breaks mimetic's decoder.
set(zig_flags -target ${zig_target} -O2 -s -fno-sanitize=all -fsigned-char -fvisibility=hidden -ffunction-sections
              -fdata-sections)
zig_tool(CMAKE_C_COMPILER cc ${zig_flags})
zig_tool(CMAKE_CXX_COMPILER c++ ${zig_flags})
zig_tool(CMAKE_AR ar)
zig_tool(CMAKE_RANLIB ranlib)
set(CMAKE_AR ${CMAKE_AR} CACHE FILEPATH "")
set(CMAKE_RANLIB ${CMAKE_RANLIB} CACHE FILEPATH "")

# mimetic's headers use std::unary_function, and fmt 9's checks of formats fail in a newer clang.
set(CMAKE_CXX_FLAGS_INIT "-D_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION -DFMT_CONSTEVAL=")

set(CMAKE_INSTALL_PREFIX ${target_folder}/prefix CACHE PATH "")
set(CMAKE_FIND_ROOT_PATH ${target_folder}/prefix)
# For macOS, -liconv has to find the description of that library which is installed there.
set(CMAKE_SHARED_LINKER_FLAGS_INIT -L${target_folder}/prefix/lib)
set(CMAKE_PREFIX_PATH ${target_folder}/prefix)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} ${target_folder}/prefix/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
