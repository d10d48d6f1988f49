# mimetic needs nothing but the C++ library and has no start-up work, which matters inside the host's process.
find_library(MIMETIC mimetic REQUIRED)
kith_part(style ${MIMETIC})
