sayso_embed(sayso_objects sy_archive_schema ${CMAKE_CURRENT_LIST_DIR}/schema.sql)
