cmake_minimum_required(VERSION 3.20)
file(STRINGS include/sayso.h version_line REGEX "define SAYSO_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(sayso VERSION ${version} LANGUAGES C)

option(SAYSO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SAYSO_TESTS "Build the C tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# Multiply-adds fused at the compiler's choice would make the output depend on the processor.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wshadow -Wvla -ffp-contract=off)
add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
if(SAYSO_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
include_directories(include src "${PROJECT_BINARY_DIR}/generated")

include(cmake/embed.cmake)
include(cmake/uninstrumented.cmake)
find_package(Threads REQUIRED)
find_package(PkgConfig)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(LIBRARIES IMPORTED_TARGET
                    jansson libutf8proc expat libcmark-gfm libqpdf libarchive zlib libzstd
                    sqlite3>=3.35)
endif()
if(NOT LIBRARIES_FOUND)
  message(FATAL_ERROR
          "sayso needs libraries that this system lacks. On Debian and Ubuntu:\n"
          "  sudo apt-get install build-essential pkg-config libjansson-dev libutf8proc-dev "
          "libexpat1-dev libgumbo-dev libbrotli-dev libcmark-gfm-dev libcmark-gfm-extensions-dev "
          "libqpdf-dev libarchive-dev zlib1g-dev libzstd-dev libsqlite3-dev libcivetweb-dev "
          "libmxml-dev\n"
          "SQLite must be 3.35 or later. "
          "docs/installation.md gives the names on other systems.")
endif()

# The library is everything under src/ but the program's own folders.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE program_sources CONFIGURE_DEPENDS src/cli/*.c src/serve/*.c)
list(FILTER library_sources EXCLUDE REGEX "/src/(cli|serve)/[^/]*$")

add_library(sayso_objects OBJECT ${library_sources})
target_link_libraries(sayso_objects PUBLIC PkgConfig::LIBRARIES Threads::Threads m)
sayso_embed_lexicons(sayso_objects)

add_library(sayso_static STATIC)
add_library(sayso_shared SHARED)
foreach(library sayso_static sayso_shared)
  target_link_libraries(${library} PRIVATE sayso_objects)
  set_target_properties(${library} PROPERTIES OUTPUT_NAME sayso)
endforeach()
set_target_properties(sayso_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)

set(commands "${PROJECT_BINARY_DIR}/generated/commands.c")
add_custom_command(
  OUTPUT "${commands}"
  COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${PROJECT_SOURCE_DIR}/src/cli" "-DOUTPUT=${commands}"
          -P "${PROJECT_SOURCE_DIR}/cmake/commands.cmake"
  DEPENDS ${program_sources} cmake/commands.cmake VERBATIM)
add_executable(sayso ${program_sources} "${commands}")
target_link_libraries(sayso PRIVATE sayso_static PkgConfig::LIBRARIES)
sayso_uninstrumented_kernels(sayso)

# A folder under src/ that embeds files or needs a library says so in its own build.cmake.
file(GLOB_RECURSE parts CONFIGURE_DEPENDS src/build.cmake)
foreach(part IN LISTS parts)
  include("${part}")
endforeach()

include(cmake/install.cmake)

if(SAYSO_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
