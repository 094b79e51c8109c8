"""Fine-tunes the transformer that finds accusations and weighs replies."""
