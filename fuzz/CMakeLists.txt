# The fuzzer: the library again, built by clang with coverage feedback and the sanitizers.
cmake_minimum_required(VERSION 3.20)
project(sayso_fuzz LANGUAGES C)

set(SAYSO_SANITIZE ON CACHE BOOL "")
add_compile_options(-fsanitize=fuzzer-no-link)
add_subdirectory(.. sayso EXCLUDE_FROM_ALL)

# Coverage of the network's arithmetic guides nothing, and recording it takes most of the time.
get_filename_component(root .. ABSOLUTE)
file(GLOB arithmetic "${root}/src/nn/*.c")
list(FILTER arithmetic EXCLUDE REGEX "/model[.]c$")
set_property(SOURCE ${arithmetic} DIRECTORY .. APPEND
             PROPERTY COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link -O2)
set_property(SOURCE "${root}/src/nn/model.c" DIRECTORY .. APPEND
             PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(fuzzer ${sources})
get_directory_property(includes DIRECTORY .. INCLUDE_DIRECTORIES)
get_directory_property(definitions DIRECTORY .. COMPILE_DEFINITIONS)
target_include_directories(fuzzer PRIVATE ${includes})
target_compile_definitions(fuzzer PRIVATE ${definitions})
target_compile_options(fuzzer PRIVATE -O1 -g1 -fsanitize=address,undefined)
target_link_options(fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
target_link_libraries(fuzzer PRIVATE sayso_static)
