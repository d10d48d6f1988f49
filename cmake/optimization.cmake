# The variable of the same name in the environment gives the default, so that it also reaches a build that a script starts.
set(optimization "$ENV{KITH_OPTIMIZATION}")
if(NOT optimization)
  set(optimization -O2)
endif()
set(KITH_OPTIMIZATION ${optimization} CACHE STRING "The optimization flag of a build without sanitizers")
