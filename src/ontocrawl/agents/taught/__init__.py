"""Applies what right answers have taught: the templates of sites, and the layer that carries over to others."""
