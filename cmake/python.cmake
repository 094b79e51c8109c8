# The Python package's native files. Its library holds the program too, so that the weights are in
# the package once; the target `sayso_python` builds that and a launcher.
option(SAYSO_WHEEL "Link as the self-contained wheel does" OFF)

get_target_property(program_files sayso SOURCES)
add_library(sayso_python_library SHARED EXCLUDE_FROM_ALL ${program_files})
target_compile_definitions(sayso_python_library PRIVATE main=sayso_main)
target_include_directories(sayso_python_library SYSTEM PRIVATE "${CIVETWEB_INCLUDE_DIR}")
set_target_properties(sayso_python_library PROPERTIES
                      OUTPUT_NAME sayso-python C_VISIBILITY_PRESET default)
if(SAYSO_WHEEL)
  # The shared libarchive needs libxml2 and ICU, 14 MB for formats that sayso does not read. The
  # others are smaller without their unused parts. packaging/build_wheel.py credits them.
  target_link_options(sayso_python_library PRIVATE
                      LINKER:--as-needed,--gc-sections,--exclude-libs,ALL,--no-undefined)
  target_link_libraries(sayso_python_library PRIVATE
                        -l:libarchive.a -l:liblzma.a -l:libzstd.a -l:libsqlite3.a nettle lz4 bz2)
endif()
target_link_libraries(sayso_python_library PRIVATE sayso_objects "${CIVETWEB_LIBRARY}")

add_executable(sayso_python EXCLUDE_FROM_ALL packaging/launcher.c)
target_link_libraries(sayso_python PRIVATE sayso_python_library)
set_target_properties(sayso_python PROPERTIES OUTPUT_NAME sayso INSTALL_RPATH "$ORIGIN/.."
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/launcher")

install(TARGETS sayso_python_library DESTINATION sayso COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS sayso_python DESTINATION sayso/bin COMPONENT python EXCLUDE_FROM_ALL)
