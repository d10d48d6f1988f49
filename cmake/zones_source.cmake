# Writes the zone files under the folder FROM as the C++ source TO, which defines what core/base/built_in_zones.h declares.
cmake_minimum_required(VERSION 3.22)

set(version "")
foreach(file tzdata.zi +VERSION)
  if(NOT version AND EXISTS ${FROM}/${file})
    file(STRINGS ${FROM}/${file} line LIMIT_COUNT 1)
    string(REGEX MATCH "[0-9][0-9][0-9][0-9][a-z]+" version "${line}")
  endif()
endforeach()

file(GLOB_RECURSE names RELATIVE ${FROM} ${FROM}/*)
# A zone's name begins with a capital letter, unlike posix/, right/ and localtime.
list(FILTER names INCLUDE REGEX "^[A-Z]")
list(REMOVE_ITEM names Factory)

set(files "")
set(entries "")
foreach(name IN LISTS names)
  file(READ ${FROM}/${name} bytes HEX)
  # "TZif"
  if(NOT bytes MATCHES "^545a6966")
    continue()
  endif()
  # Many names share one file.
  string(SHA1 id ${bytes})
  if(NOT seen_${id})
    set(seen_${id} ON)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes ${bytes})
    string(APPEND files "constexpr char file_${id}[] = \"${bytes}\";\n")
  endif()
  string(APPEND entries "    {\"${name}\", {file_${id}, sizeof file_${id} - 1}},\n")
endforeach()

file(WRITE ${TO} "#include \"core/base/built_in_zones.h\"\n\n${files}
constexpr kith::ZoneFile files[] = {\n${entries}};

std::span<const kith::ZoneFile> kith::built_in_zones() { return files; }
std::string_view kith::built_in_zones_version() { return \"${version}\"; }\n")
