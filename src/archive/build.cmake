sayso_embed(sayso_objects sy_sql_tables ${CMAKE_CURRENT_LIST_DIR}/sql/tables.sql)
sayso_embed(sayso_objects sy_sql_views ${CMAKE_CURRENT_LIST_DIR}/sql/views.sql)
sayso_embed(sayso_objects sy_sql_upgrade_1 ${CMAKE_CURRENT_LIST_DIR}/sql/upgrade-1.sql)
sayso_embed(sayso_objects sy_sql_read_1 ${CMAKE_CURRENT_LIST_DIR}/sql/read-1.sql)
