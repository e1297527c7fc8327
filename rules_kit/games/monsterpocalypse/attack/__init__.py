"""Attacks: who may make them, their dice and odds, and the twelve steps that resolve them."""
