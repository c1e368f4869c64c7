"""Computer players: a battle in, orders and a reason out."""
