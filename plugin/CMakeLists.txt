add_library(kith SHARED abi/kith.cc abi/callback_host.cc)
target_include_directories(kith PUBLIC include)
target_link_libraries(kith PRIVATE kith_app kith_resources)
if(APPLE)
  # zig's linker does not take this option. There, every other symbol is compiled as hidden.
  if(NOT KITH_CROSS)
    target_link_options(kith PRIVATE "LINKER:-exported_symbol,_kith_*")
  endif()
  set(addon_options LINKER:-undefined,dynamic_lookup)
else()
  # Never unloaded, since a worker thread may still be on its way out of a call.
  set(addon_options LINKER:-z,nodelete)
  # A sanitizer's functions come from the program that loads the library.
  if(NOT KITH_SANITIZE)
    set(no_undefined LINKER:--no-undefined)
  endif()
  target_link_options(kith PRIVATE ${addon_options} ${no_undefined}
                      LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/abi/exports.map)
endif()

# Of core/, clients use only base's JSON, time and file helpers. The engine they reach through kith.h.
add_library(kith_client STATIC cli/client.cc cli/simulated_host.cc cli/replay.cc cli/external_model.cc cli/shell.cc)
target_link_libraries(kith_client PUBLIC kith kith_base)

file(GLOB commands CONFIGURE_DEPENDS cli/*_commands.cc)
add_executable(kith_cli cli/main.cc ${commands})
target_link_libraries(kith_cli kith_client)
target_compile_options(kith_cli PRIVATE -O0)
set_target_properties(kith_cli PROPERTIES OUTPUT_NAME kith)

if(NOT KITH_SANITIZE)
  set(modules ${PROJECT_SOURCE_DIR}/node_modules)
  add_library(kith_node MODULE node/addon.cc)
  target_include_directories(kith_node SYSTEM PRIVATE ${modules}/node-addon-api ${modules}/node-api-headers/include)
  target_compile_definitions(kith_node PRIVATE NAPI_VERSION=8 NAPI_CPP_EXCEPTIONS NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS)
  target_link_libraries(kith_node PRIVATE kith)
  target_link_options(kith_node PRIVATE ${addon_options})
  if(NOT APPLE)
    target_link_options(kith_node PRIVATE LINKER:--version-script,${CMAKE_CURRENT_SOURCE_DIR}/node/exports.map)
  endif()
  set_target_properties(kith_node PROPERTIES PREFIX "" OUTPUT_NAME kith SUFFIX .node)
endif()
