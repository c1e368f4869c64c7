"""Battles made to order: armies, generated tables and deployment zones."""
