# The auditor links nothing of Kith's, so it cannot share a mistake with it.
file(GLOB audit CONFIGURE_DEPENDS audit/*.cc)
add_library(simulation_audit STATIC ${audit})
target_link_libraries(simulation_audit PUBLIC date::date-tz)

file(GLOB world CONFIGURE_DEPENDS world/*.cc)
add_library(simulation_world STATIC ${world})
target_link_libraries(simulation_world PUBLIC simulation_audit kith_client)
target_compile_definitions(simulation_world PRIVATE KITH_SOURCE="${PROJECT_SOURCE_DIR}")
if(NOT KITH_SANITIZE)
  target_compile_options(simulation_world PRIVATE -O1)
endif()

add_executable(simulate program/main.cc program/workers.cc)
target_link_libraries(simulate simulation_world)
add_dependencies(tests simulate)

target_link_libraries(test_simulation simulation_world)
