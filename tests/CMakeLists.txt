# Each unit/test_*.c is a cmocka program; the other files there serve all of them.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

file(GLOB tests CONFIGURE_DEPENDS unit/test_*.c)
file(GLOB support CONFIGURE_DEPENDS unit/*.c)
list(REMOVE_ITEM support ${tests})

add_library(test_support OBJECT ${support})
target_link_libraries(test_support PUBLIC sayso_static PkgConfig::LIBRARIES PkgConfig::CMOCKA)
target_link_options(test_support PUBLIC -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc)

foreach(source IN LISTS tests)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(${name} "${source}")
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()

# These run the networks again for each allocation that they make fail.
foreach(name test_archive test_check test_editor)
  sayso_uninstrumented_kernels(${name})
endforeach()
