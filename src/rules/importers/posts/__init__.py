"""Bolt Action results as players post them."""
