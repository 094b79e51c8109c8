# A project of its own that uses the installed library.
cmake_minimum_required(VERSION 3.20)
project(speakers LANGUAGES C)

find_package(sayso REQUIRED)
add_executable(speakers speakers.c)
target_link_libraries(speakers PRIVATE sayso::sayso)
