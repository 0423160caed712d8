"""Panels (titled images and charts), and static figures composed of them."""
