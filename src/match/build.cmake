# A tool for those who write patterns: see docs/patterns.md.
add_executable(show-patterns EXCLUDE_FROM_ALL "${PROJECT_SOURCE_DIR}/lang/show_patterns.c")
target_link_libraries(show-patterns PRIVATE sayso_static PkgConfig::LIBRARIES)
