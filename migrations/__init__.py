"""Alembic migrations, installed as the package `papayoo_migrations`."""
