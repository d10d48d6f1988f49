# The libFuzzer program, for scripts/fuzz. It has the C interface built in, since clang links its sanitizers only
# into a program.
find_package(GTest REQUIRED)
set(plugin ${PROJECT_SOURCE_DIR}/plugin)
add_executable(kith_fuzz libfuzzer/main.cc mutate.cc targets.cc
               ${plugin}/abi/kith.cc ${plugin}/abi/callback_host.cc ${plugin}/cli/client.cc
               ${plugin}/cli/simulated_host.cc)
target_include_directories(kith_fuzz PRIVATE ${plugin}/include)
target_link_libraries(kith_fuzz kith_app kith_resources GTest::gtest)
target_link_options(kith_fuzz PRIVATE -fsanitize=fuzzer)
set_target_properties(kith_fuzz PROPERTIES CXX_VISIBILITY_PRESET default)
target_compile_definitions(kith_fuzz PRIVATE KITH_SOURCE="${PROJECT_SOURCE_DIR}")
