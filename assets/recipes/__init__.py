"""How each texture and model is made."""
