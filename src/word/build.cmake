# Mini-XML edits and writes the parts of a Word document.
pkg_check_modules(MXML REQUIRED IMPORTED_TARGET mxml)
target_link_libraries(sayso_objects PUBLIC PkgConfig::MXML)
