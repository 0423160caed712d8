"""Distributing a course: as a student's copy, a static site with slide decks, and the report."""
