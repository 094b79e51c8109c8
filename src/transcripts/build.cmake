sayso_embed(sayso_objects sy_full_forms "${PROJECT_SOURCE_DIR}/lang/en/transcripts/full-forms.tsv")
sayso_embed(sayso_objects sy_sounds "${PROJECT_SOURCE_DIR}/lang/en/transcripts/sounds.tsv")
