find_package(GTest REQUIRED)
include(GoogleTest)

# A change to the core links every program here again, which mold does ten times as quickly as the usual linker.
include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=mold HAS_MOLD)
add_link_options($<$<BOOL:${HAS_MOLD}>:-fuse-ld=mold>)

kith_precompiled_headers(test_headers <gtest/gtest.h>)
target_link_libraries(test_headers PRIVATE GTest::gtest)
target_compile_options(test_headers PRIVATE -O0)

# Each folder of *_test.cc files is one program, build/test_FOLDER. It may test core/ directly or through kith.h.
# The programs of these folders take long, or cannot run under the sanitizers. The others are the quick ones.
set(long_folders faults limits long simulation)
add_custom_target(quick_tests)
add_custom_target(long_tests)
add_custom_target(tests)
add_dependencies(tests quick_tests long_tests)
file(GLOB all_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cc)
list(TRANSFORM all_tests REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} kith_client kith_app kith_resources GTest::gtest_main)
  target_compile_options(test_${folder} PRIVATE -O0)
  target_compile_definitions(test_${folder} PRIVATE KITH_SOURCE="${PROJECT_SOURCE_DIR}")
  kith_use_precompiled(test_${folder} test_headers)
  if(folder IN_LIST long_folders)
    set(length long)
  else()
    set(length quick)
  endif()
  if(folder MATCHES "^(limits|faults)$")
    # These change the state of their process, so each test gets its own.
    gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${length})
  else()
    # One process runs them all, since compiling the phrases costs more than most tests do.
    add_test(NAME ${folder} COMMAND test_${folder} --gtest_brief=1)
    set_tests_properties(${folder} PROPERTIES LABELS ${length})
  endif()
  add_dependencies(${length}_tests test_${folder})
endforeach()

add_executable(test_abi abi/abi_test.c)
target_link_libraries(test_abi kith)
set_target_properties(test_abi PROPERTIES C_STANDARD 99 UNITY_BUILD OFF LINKER_LANGUAGE CXX)
add_test(NAME Abi.FromPlainC COMMAND test_abi)

add_test(NAME Models.AreCurrent COMMAND kith_train --check WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(Abi.FromPlainC Models.AreCurrent PROPERTIES LABELS long)
add_dependencies(long_tests test_abi kith_train)

# Each bench/NAME.cc is a program, build/bench_NAME, which scripts/bench runs.
add_custom_target(benchmarks)
file(GLOB benchmarks CONFIGURE_DEPENDS bench/*.cc)
foreach(source IN LISTS benchmarks)
  cmake_path(GET source STEM name)
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} kith_client kith_app kith_resources)
  add_dependencies(benchmarks bench_${name})
endforeach()

add_subdirectory(simulation)
