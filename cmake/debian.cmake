# Run by CPack on the staged files: moves them to where Debian looks for them.
set(share "${CPACK_TEMPORARY_INSTALL_DIRECTORY}/usr/share")
file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
execute_process(COMMAND gzip -9n "${share}/man/man1/sayso.1" COMMAND_ERROR_IS_FATAL ANY)
