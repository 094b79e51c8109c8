sayso_embed(sayso_objects sy_claim_weights "${PROJECT_SOURCE_DIR}/models/claims.weights")
