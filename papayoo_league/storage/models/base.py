"""What all tables share."""

import datetime as dt
from typing import Any, ClassVar

from sqlalchemy import JSON, DateTime, Dialect, Double, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase

MAX_ID = 2**31 - 1
# Without this SQLite hands a deleted row's id to the next row, and old links would lead to it.
IDS_ARE_NOT_REUSED = {"sqlite_autoincrement": True}


class Moment(TypeDecorator[dt.datetime]):
    """A moment, stored in UTC, since SQLite keeps no time zones."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: dt.datetime | None, dialect: Dialect) -> dt.datetime | None:
        return value and value.astimezone(dt.UTC).replace(tzinfo=None)

    def process_result_value(
        self, value: dt.datetime | None, dialect: Dialect
    ) -> dt.datetime | None:
        return value and value.replace(tzinfo=dt.UTC)


Json = JSON(none_as_null=True)
Row = dict[str, Any]
Rows = dict[str, list[Row]]
"""By the name of their table."""


class Base(DeclarativeBase):
    # SQLite alters a table by copying it, which drops any constraint that has no name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {str: Text, float: Double, dt.datetime: Moment}

    def values(self) -> Row:
        return {column.name: getattr(self, column.name) for column in self.__table__.columns}
