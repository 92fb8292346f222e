"""Local models and the optional LLM, behind small Protocols."""
