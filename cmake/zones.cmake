# Builds the zone database into `kith_zones`, so that Kith needs none on the machine where it runs.
set(KITH_ZONEINFO /usr/share/zoneinfo CACHE PATH "The folder of compiled zone files to build in")
if(NOT EXISTS ${KITH_ZONEINFO}/Europe/Lisbon)
  message(FATAL_ERROR "${KITH_ZONEINFO} holds no zones. Install tzdata, or set KITH_ZONEINFO.")
endif()

add_custom_command(
  OUTPUT zones.cc
  COMMAND ${CMAKE_COMMAND} -DFROM=${KITH_ZONEINFO} -DTO=zones.cc -P ${CMAKE_CURRENT_LIST_DIR}/zones_source.cmake
  DEPENDS ${KITH_ZONEINFO}/Europe/Lisbon ${CMAKE_CURRENT_LIST_DIR}/zones_source.cmake)
add_library(kith_zones STATIC zones.cc)
set_target_properties(kith_zones PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
